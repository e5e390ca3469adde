package org.trefoil.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.node;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Projects;
import org.trefoil.testing.Clover;

/** Runs many small random jobs, as one graph, on both engines. {@code -Dtrefoil.seed} picks other ones. */
@Tag("slow")
class AgainstCloverTest {
    private static final String KEYED =
            "<Field name='k' type='%s'/><Field name='j' type='string'/><Field name='v' type='decimal' length='9' scale='1'/>";
    private static final String PAIR =
            "transform='function integer transform() { $out.0.k = nvl($in.0.k, $in.1.k); if ($in.1.j != \"b\") { $out.0.j = \"\" + $in.0.v + $in.1.v; } return %s; }'";

    private final Random random = new Random(Long.getLong("trefoil.seed", 1));
    private final StringBuilder global = new StringBuilder();
    private final StringBuilder nodes = new StringBuilder();
    private final Map<String, String> files = new TreeMap<>();

    @TempDir
    Path folder;

    @Test
    void flatFilesAreReadAndWrittenAlike() throws IOException {
        for (int job = 0; job < 120; job++) {
            String id = "J" + job;
            String type = pick("delimited", "delimited", "delimited", "fixed", "mixed");
            String fieldDelimiter = type.equals("mixed") ? ";" : pick(";", ";", ",;", ";\\\\|,");
            String recordDelimiter = pick("\\n", "\\n", "\\r\\n", "\\r\\n\\\\|\\n\\\\|\\r");
            String[] types = {"string", pick("string", "integer"), "string"};
            StringBuilder fields = new StringBuilder();
            StringBuilder plain = new StringBuilder();
            for (int i = 0; i < types.length; i++) {
                String field = "<Field name='f" + i + "' type='" + types[i] + "' ";
                String size = type.equals("delimited")
                        ? ""
                        : type.equals("fixed") || random.nextBoolean() ? "size='2'" : "delimiter=';'";
                fields.append(field + size + maybe("trim='true'", "trim='false'", "eofAsDelimiter='true'") + "/>");
                plain.append(field + "/>");
            }
            record(
                    id,
                    "type='" + type + "' fieldDelimiter='" + fieldDelimiter + "' recordDelimiter='" + recordDelimiter
                            + "'" + maybe("eofAsDelimiter='true'"),
                    fields);
            record(id + "V", "type='delimited' fieldDelimiter='#' recordDelimiter='#\\n' nullValue='NULL'", plain);
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 75; i++) {
                text.append(pick("1", "12", "12", "12", "", " 1", "a ", "  ", "\"1\"", "'a;\"'", "\"a\"\"", " \"2\""));
                String end = i % 3 == 2
                        ? pick("\n", "\r\n", recordDelimiter.contains("r") ? "\r\n" : "\n")
                        : type.equals("fixed") ? "" : fieldDelimiter.replace("\\\\|,", "");
                text.append(
                        random.nextInt(12) == 0 || (i == 74 && random.nextBoolean()) ? pick("", ";;", "\n", ",") : end);
            }
            files.put(id + ".txt", text.toString());
            nodes.append(node(
                    id,
                    "FLAT_FILE_READER",
                    "fileURL='" + id + ".txt" + pick("", ";" + id + ".txt") + "' dataPolicy='lenient'",
                    maybe("quotedStrings='true'", "quotedStrings='true' quoteCharacter='\"'"),
                    maybe("trim='true'", "skipLeadingBlanks='true'", "trim='false'"),
                    maybe(
                            "skipRows='2'",
                            "skipSourceRows='1'",
                            "numRecords='3'",
                            "numSourceRecords='2' verbose='true'",
                            "verbose='true'"),
                    maybe("treatMultipleDelimitersAsOne='true'")));
            nodes.append(node(id + "C", "SIMPLE_COPY") + edges(id + ":0>" + id + "C:0 " + id));
            write(id + "C", 0, id + "V", "");
            write(
                    id + "C",
                    1,
                    id,
                    maybe("quotedStrings='true'")
                            + maybe("outputFieldNames='true'")
                            + maybe(
                                    "excludeFields='f1'",
                                    type.equals("mixed") ? "" : "excludeFields='f2'",
                                    "skipLastRecordDelimiter='true'"));
        }
        compare();
    }

    @Test
    void keyedComponentsAgree() throws IOException {
        for (int job = 0; job < 90; job++) {
            String id = "J" + job;
            record(
                    id,
                    "type='delimited' fieldDelimiter='|' recordDelimiter='\\n' nullValue='NULL'",
                    KEYED.formatted(pick("integer", "long", "string", "number", "decimal")));
            String key = pick("k", "k;j", "j;k");
            String nulls = maybe("equalNULL='true'", "equalNULL='false'");
            String pair = PAIR.formatted(pick("ALL", "OK", "($in.1.j == \"a\" ? -1 : 0)"));
            String duplicates = maybe("slaveDuplicates='true'", "slaveDuplicates='false'");
            String sorted = maybe("sorted='false'", "sorted='false'");
            switch (job % 9) {
                case 0 ->
                    job(
                            id,
                            "EXT_HASH_JOIN",
                            key,
                            2 + random.nextInt(2),
                            2,
                            "joinKey='" + key + "'" + duplicates + maybe("joinType='leftOuter'") + " " + pair);
                case 1, 2 ->
                    job(
                            id,
                            "EXT_MERGE_JOIN",
                            key,
                            2 + random.nextInt(2),
                            2,
                            "joinKey='" + key + "'" + duplicates + " joinType='"
                                    + pick("inner", "leftOuter", "fullOuter") + "' " + pair);
                case 3 ->
                    job(
                            id,
                            "DATA_INTERSECTION",
                            key,
                            2,
                            3,
                            "joinKey='" + key + "'" + nulls + maybe("keyDuplicates='false'") + " " + pair);
                case 4 ->
                    job(
                            id,
                            "DEDUP",
                            sorted.isEmpty() ? key : "v",
                            1,
                            2,
                            "dedupKey='" + key + "' keep='" + pick("first", "last", "unique") + "'" + nulls + sorted
                                    + maybe("noDupRecord='2'"));
                case 5 ->
                    job(
                            id,
                            "AGGREGATE",
                            sorted.isEmpty() ? key : "v",
                            1,
                            1,
                            "aggregateKey='" + key + "' mapping='$k:=$k;$j:="
                                    + pick("min", "first", "lastnonnull", "modus", "md5") + "($j);$v:="
                                    + pick("sum", "avg", "median", "stddev", "countunique", "max") + "($v)'" + nulls
                                    + sorted);
                case 6 ->
                    job(
                            id,
                            "PARTITION",
                            "v",
                            1,
                            3,
                            pick(
                                    "partitionKey='" + key + "'",
                                    "partitionKey='v'",
                                    "partitionKey='v' ranges='" + pick("2;5", "(,2);(1,5)", "&lt;1,3>;&lt;3,6>")
                                            + "'"));
                case 7 -> job(id, "MERGE", pick(key, "v"), 3, 1, "mergeKey='" + key + "'");
                default -> job(id, "CROSS_JOIN", key, 2, 1, pair);
            }
        }
        compare();
    }

    @Test
    void nullsOnStrictEdgesAndLongDecimalsAgree() throws IOException {
        String format = "type='delimited' fieldDelimiter='|' recordDelimiter='\\n' nullValue='NULL'";
        String fields = KEYED.formatted("decimal' length='20' scale='1");
        record("loose", format, fields);
        record("strict", format, fields.replace("name='j'", "name='j' nullable='false' default='none'"));
        files.put("in.txt", "1|a|1\n1.0|NULL|2\n1.09|b|3\n1|NULL|4\n1.09|a|5\n");
        List<String> steps = List.of(
                node("N0", "SIMPLE_COPY"),
                node("N1", "EXT_FILTER", "filterExpression='//#CTL2&#10;$in.0.j != null'"),
                node("N2", "EXT_SORT", "sortKey='j(a)'"),
                node("N3", "DEDUP", "dedupKey='k' sorted='false'"),
                node("N4", "AGGREGATE", "aggregateKey='j' sorted='false' mapping='$j:=$j;$k:=avg($k);$v:=sum($k);'"));
        nodes.append(node("R", "FLAT_FILE_READER", "fileURL='in.txt'") + node("C", "SIMPLE_COPY"));
        nodes.append(edges("R:0>C:0 loose"));
        for (int i = 0; i < steps.size(); i++) {
            nodes.append(steps.get(i)).append(edges("C:" + i + ">N" + i + ":0 strict"));
            write("N" + i, 0, "loose", "");
        }
        compare();
    }

    private void job(String id, String type, String sortKey, int inputs, int outputs, String attributes) {
        nodes.append(node(id, type, attributes));
        for (int port = 0; port < inputs; port++) {
            String in = id + "I" + port;
            files.put(
                    in + ".txt",
                    Stream.generate(() -> pick("1", "2", "-3", "NULL") + "|" + pick("a", "b", "NULL") + "|"
                                    + pick("1", "2", "3", "-2.5", "5", "7.1", "NULL") + "\n")
                            .limit(random.nextInt(14))
                            .collect(Collectors.joining()));
            nodes.append(node(in, "FLAT_FILE_READER", "fileURL='" + in + ".txt'")
                    + node(in + "S", "EXT_SORT", "bufferCapacity='50' sortKey='" + sortKey + "'"));
            nodes.append(edges(in + ":0>" + in + "S:0 " + id, in + "S:0>" + id + ":" + port + " " + id));
        }
        IntStream.range(0, outputs).forEach(port -> write(id, port, id, ""));
    }

    private void write(String from, int port, String metadata, String attributes) {
        String id = from + "W" + port;
        nodes.append(node(id, "FLAT_FILE_WRITER", "makeDirs='true' fileURL='out/" + id + "'", attributes));
        nodes.append(edges(from + ":" + port + ">" + id + ":0 " + metadata));
    }

    private void record(String id, String attributes, CharSequence fields) {
        global.append("<Metadata id='" + id + "'><Record name='" + id + "' " + attributes + ">" + fields
                + "</Record></Metadata>\n");
    }

    private void compare() throws IOException {
        Map<String, List<String>> expected = run(new CloverEngine(Clover.home()), "clover");
        Map<String, List<String>> actual = run(new BuiltinEngine(), "builtin");

        assertThat(expected.values().stream().mapToInt(List::size).sum()).isGreaterThan(3 * expected.size());
        assertThat(actual.keySet()).isEqualTo(expected.keySet());
        expected.forEach((name, lines) -> assertThat(actual.get(name)).as(name).isEqualTo(lines));
    }

    private Map<String, List<String>> run(Engine engine, String name) throws IOException {
        Path project = folder.resolve(name);
        files.forEach((file, text) -> Projects.write(project, file, text));
        Path graph = Projects.write(project, "job.grf", Projects.graph(global.toString(), nodes.toString()));
        List<String> log = new ArrayList<>();
        try {
            engine.run(new Job(graph, project), log::add);
        } catch (TrefoilException e) {
            throw new AssertionError(String.join("\n", log.subList(Math.max(0, log.size() - 12), log.size())), e);
        }
        return Targets.in(project.resolve("out"), true);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** One of the attributes, about as often as none. */
    private String maybe(String... attributes) {
        return random.nextInt(5) < 3 ? "" : " " + pick(attributes);
    }
}
