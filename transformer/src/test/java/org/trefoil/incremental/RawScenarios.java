package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.node;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.trefoil.document.Graph;
import org.trefoil.document.Projects;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.pipeline.Derivation;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.settings.Settings;
import org.trefoil.testing.Lib;

/** Joins and writers on raw bytes must write the original's bytes on every engine, also after linked files change. So must patches. */
public record RawScenarios(Engine engine, TaskNodes.Form form, Path folder, Strategy strategy) {
    private static final String DELIMITED = "type='delimited' fieldDelimiter='|' recordDelimiter='\\n'";
    private static final String FIELDS = """
            <Field name='k' type='integer'/><Field name='t' type='string' label='Text "t"'/><Field name='l' type='long'/>
            <Field name='f' type='integer' format='0000'/><Field name='m' type='decimal' length='20' scale='3'/>
            <Field name='d' type='date' format='yyyy-MM-dd'/><Field name='b' type='boolean'/><Field name='n' type='number'/>
            """;
    private static final String ROWS = """
            1|plain|-9223372036854775807|7|1.5|2020-01-05|true|0.1
            -2147483647|a "quote", it's|9223372036854775807|12345|-0.001|1960-12-31|false|1.0E-5
            0|%s|0|0|0|2020-01-05|true|0
            2||10|-3||||
            |%s||||||
            """;
    private static final List<String> WRITERS = List.of(
            "charset='UTF-8'",
            "outputFieldNames='true' quotedStrings='true'",
            "charset='UTF-8' quotedStrings='true' quoteCharacter='&apos;' append='true'");

    public RawScenarios(Engine engine, TaskNodes.Form form, Path folder) {
        this(engine, form, folder, Strategy.CACHED);
    }

    /** Every kind of field, under formats that are edited after the derivation. */
    public void printsAsTheWriterWould() throws IOException {
        List<String> formats = List.of(
                DELIMITED,
                "type='delimited' fieldDelimiter=';;' recordDelimiter='\\r\\n' nullValue='NULL' locale='de.DE'",
                "type='mixed' fieldDelimiter=',' recordDelimiter='\\n' quotedStrings='true'");
        Projects.write(folder, "in.fmt", record("in", formats.get(0), FIELDS));
        Projects.write(folder, "out.fmt", record("out", formats.get(0), FIELDS));
        Projects.write(folder, "in.txt", ROWS.formatted("\u017elu\u0165 \u20ac \ud83d\ude00", "x".repeat(70_000)));
        StringBuilder nodes = new StringBuilder(reader("R", "in.txt") + cleansing() + node("C", "SIMPLE_COPY"));
        nodes.append(edges("R:0>T:0 in", "T:0>C:0 in"));
        for (int i = 0; i < WRITERS.size(); i++) {
            nodes.append(node("W" + i, "FLAT_FILE_WRITER", "fileURL='out/" + i + "' " + WRITERS.get(i)));
            nodes.append(edges("C:" + i + ">W" + i + ":0 out"));
        }
        String task = strategy == Strategy.CACHED ? "PRINT" : "PATCH";
        assertThat(derive(nodes.toString(), "in", "out")).contains(task + "_W0", task + "_W1", "PRINT_W2");

        assertSameTargets();
        Projects.write(folder, "out.fmt", record("out", formats.get(1), FIELDS));
        assertSameTargets();
        String someFixed = FIELDS.replace("name='t'", "name='t' size='9'").replace("name='l'", "name='l' size='4'");
        Projects.write(folder, "out.fmt", record("out", formats.get(2), someFixed));
        assertSameTargets();
    }

    public void failsOnACharacterThatTheCharsetLacks() throws IOException {
        Projects.write(folder, "in.fmt", keyAndText("in", ""));
        derive(
                reader("R", "in.txt")
                        + cleansing()
                        + node("W", "FLAT_FILE_WRITER", "fileURL='out/0' charset='ISO-8859-2'")
                        + edges("R:0>T:0 in", "T:0>W:0 in"),
                "in");
        Projects.write(folder, "in.txt", "1|\u017elu\u0165\n");
        assertSameTargets();

        Projects.write(folder, "in.txt", "1|\u20ac\n");
        List<String> log = new ArrayList<>();
        assertThatThrownBy(() -> run("derived", log))
                .satisfies(failure -> assertThat(failure.getMessage() + log).contains("ISO-8859-2 lacks"));
    }

    /** A star of two joins behind a cache, then an edit of each linked file that they rely on. */
    public void joinsFollowLinkedFiles() throws IOException {
        Projects.write(folder, "in.fmt", keyAndText("in", ""));
        Projects.write(folder, "out.fmt", keyAndText("out", "<Field name='a' type='string'/>"));
        Projects.write(folder, "first.ctl", code("$out.0.* = $in.0.*; $out.0.a = $in.1.t;"));
        Projects.write(folder, "second.ctl", code("$out.0.* = $in.0.*; $out.0.t = $in.1.t;"));
        Projects.write(
                folder, "clean.ctl", JobGraph.code("$out.0.* = $in.0.*; $out.0.t = clean($in.0.t); return ALL;"));
        Projects.write(folder, "in.txt", "1|A\n2|B\n|C\n3|\n1|A\n");
        Projects.write(folder, "slaves.txt", "1|x\n3|y\n|n\n1|z\n");
        String join = "joinKey='k' joinType='leftOuter' slaveDuplicates='true' transformURL=";
        String derived = derive(
                reader("R", "in.txt")
                        + reader("S", "slaves.txt")
                        + reader("U", "in.txt")
                        + node("T", "REFORMAT", "transformURL='clean.ctl'")
                        + node("J", "EXT_HASH_JOIN", join + "'first.ctl'")
                        + node("K", "EXT_HASH_JOIN", join + "'second.ctl'")
                        + node("W", "FLAT_FILE_WRITER", "fileURL='out/0'")
                        + edges("R:0>J:0 in", "S:0>J:1 in", "U:0>T:0 in", "J:0>K:0 out", "T:0>K:1 in", "K:0>W:0 out"),
                "in",
                "out");
        assertThat(derived).contains("k=0.k;t=2.t;a=1.t", "clean_once");
        assertThat(assertSameTargets()).doesNotContain("has changed");

        Projects.write(folder, "first.ctl", code("$out.0.* = $in.0.*; $out.0.a = $in.1.t + \"!\";"));
        Projects.write(folder, "clean.ctl", code("$out.0.k = $in.0.k; $out.0.t = \"edited\";"));
        assertThat(assertSameTargets()).contains("the original join runs", "the original steps run");

        Projects.write(folder, "first.ctl", code("$out.0.* = $in.0.*; $out.0.a = $in.1.t;"));
        Projects.write(
                folder, "out.fmt", keyAndText("out", "<Field name='b' type='long'/><Field name='a' type='string'/>"));
        assertThat(assertSameTargets()).contains("the original join runs");
    }

    /** A filter lets nulls onto an edge that allows none. The engine's components then see the defaults. */
    public void seesDefaultsInPlaceOfNulls() throws IOException {
        Projects.write(
                folder, "in.fmt", keyAndText("in", "<Field name='m' type='decimal'/><Field name='d' type='date'/>"));
        String strict = """
                <Field name='k' type='integer' nullable='false' default='0'/>
                <Field name='t' type='string' nullable='false' default='none'/>
                <Field name='m' type='decimal' nullable='false' default='1.5'/>
                <Field name='d' type='date' nullable='false' default='2020-01-05'/>""";
        Projects.write(folder, "strict.fmt", record("strict", DELIMITED, strict));
        Projects.write(folder, "join.ctl", code("$out.0.* = $in.0.*; $out.0.t = $in.1.t;"));
        Projects.write(folder, "in.txt", "1||2|2021-01-01\n|B|2|2021-01-01\n2|C||2021-01-01\n3|D|2|\n");
        String derived = derive(
                reader("R", "in.txt")
                        + node("C", "SIMPLE_COPY")
                        + cleansing()
                        + node("J", "EXT_HASH_JOIN", "joinKey='k' transformURL='join.ctl'")
                        + node("V", "FLAT_FILE_WRITER", "fileURL='out/cached'")
                        + node("W", "FLAT_FILE_WRITER", "fileURL='out/joined'")
                        + edges("R:0>C:0 in", "C:0>T:0 strict", "C:1>J:0 strict", "C:2>J:1 strict")
                        + edges("T:0>V:0 in", "J:0>W:0 in"),
                "in",
                "strict");
        assertThat(derived).contains("t=1.t", "t=t");

        assertSameTargets();
        assertThat(folder.resolve("out/joined")).content().contains("1|none|", "0|B|", "|1.50|", "|2020-01-05");
    }

    public void rowsWithoutBytesMakeAFile() throws IOException {
        String field = "<Field name='k' type='integer' eofAsDelimiter='true'/>";
        Projects.write(folder, "in.fmt", keyAndText("in", ""));
        Projects.write(folder, "out.fmt", record("out", "type='delimited'", field));
        Projects.write(folder, "in.txt", "|a\n");
        String writer = node("W", "FLAT_FILE_WRITER", "fileURL='out/0' createEmptyFiles='false'");
        derive(reader("R", "in.txt") + cleansing() + writer + edges("R:0>T:0 in", "T:0>W:0 out"), "in", "out");

        assertThat(run("derived", new ArrayList<>()).values()).containsExactly("");
    }

    private static String record(String name, String format, String fields) {
        return "<Record name='" + name + "' " + format + ">" + fields + "</Record>";
    }

    private static String keyAndText(String name, String more) {
        return record(name, DELIMITED, "<Field name='k' type='integer'/><Field name='t' type='string'/>" + more);
    }

    private static String code(String statements) {
        return "//#CTL2\nfunction integer transform() { " + statements + " return ALL; }";
    }

    private static String reader(String id, String file) {
        return node(id, "FLAT_FILE_READER", "fileURL='" + file + "' charset='UTF-8'");
    }

    private static String cleansing() {
        return "<Node id='T' type='REFORMAT'><attr name='transform'>"
                + code("$out.0.* = $in.0.*; printErr($in.0.k); printErr($in.0.k);") + "</attr></Node>";
    }

    private String derive(String nodes, String... records) throws IOException {
        StringBuilder metadata = new StringBuilder();
        Stream.of(records).forEach(id -> metadata.append("<Metadata id='" + id + "' fileURL='" + id + ".fmt'/>"));
        Graph graph = GraphReader.read(Projects.write(folder, "job.grf", Projects.graph(metadata.toString(), nodes)));
        Lib.install(folder);
        Path output = folder.resolve("derived.grf");
        Derivation.Options options = new Derivation.Options(strategy, form, output);
        Files.write(
                output,
                Derivation.derive(graph, Settings.of(graph.project()), options)
                        .graph()
                        .toBytes());
        return Files.readString(output);
    }

    /** Returns the derived graph's log. */
    private String assertSameTargets() throws IOException {
        List<String> log = new ArrayList<>();
        Map<String, String> expected = run("job", new ArrayList<>());
        assertThat(expected.values()).isNotEmpty().noneMatch(String::isEmpty);
        assertThat(run("derived", log)).isEqualTo(expected);
        return String.join("\n", log);
    }

    private Map<String, String> run(String graph, List<String> log) throws IOException {
        Path out = Files.createDirectories(folder.resolve("out"));
        PathUtils.cleanDirectory(out);
        engine.run(new Job(folder.resolve(graph + ".grf"), folder), log::add);
        Map<String, String> targets = new TreeMap<>();
        try (Stream<Path> files = Files.list(out)) {
            for (Path file : files.toList()) {
                targets.put(file.toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return targets;
    }
}
