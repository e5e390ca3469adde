package org.trefoil.incremental.endpoint;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.metadata;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.component.Lifter;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Graph;
import org.trefoil.document.Projects;
import org.trefoil.plan.Step;
import org.trefoil.runner.Engine;
import org.trefoil.runtime.file.SourceFiles;
import org.trefoil.settings.Settings;
import org.trefoil.testing.EmbeddedClover;

class FlatFilesTest {
    private static final String CSV = "type='delimited' fieldDelimiter=',' recordDelimiter='\\n' eofAsDelimiter='true'";
    private static final String ANY_BREAK = CSV.replace("\\n", "\\n\\\\|\\r\\n\\\\|\\r");
    private static final String QUOTED = "quotedStrings='true'";

    @TempDir
    Path folder;

    private static String record(String attributes, String more) {
        return "<Record name='r' " + attributes + "><Field name='a' type='string'/><Field name='b' type='string'/>"
                + more + "</Record>";
    }

    private Map<String, String> format(String global, String nodes) {
        Graph graph = Projects.read(folder, global, nodes + node("T", "TRASH") + edges("R:0>T:0 m"));
        Step reader = new Lifter(graph, Settings.NONE)
                .plan().steps().stream()
                        .filter(step -> step.node().id().equals("R"))
                        .findFirst()
                        .orElseThrow();
        return FlatFiles.format(graph, reader);
    }

    private SourceFiles open(String attributes, String settings, String url) {
        return requireNonNull(SourceFiles.open(new FlatJob(folder, record(attributes, ""), settings, url).host()));
    }

    private static List<Long> hashes(SourceFiles files) throws IOException {
        List<Long> hashes = new ArrayList<>();
        assertThat(files.digest(1, hashes::add)).isTrue();
        return hashes;
    }

    private @Nullable String extract(SourceFiles files, int... ordinals) throws IOException {
        BitSet chosen = new BitSet();
        IntStream.of(ordinals).forEach(chosen::set);
        Path to = folder.resolve("extract");
        return files.extract(chosen, to) ? Files.readString(to) : null;
    }

    /** The second record of a file, or null if it is irregular. */
    private @Nullable String second(String attributes, String settings, String content) throws IOException {
        write(folder, "in.txt", content);
        SourceFiles files = open(attributes, settings, "in.txt");
        return files.digest(1, hash -> {}) ? extract(files, 1) : null;
    }

    @Test
    void parametersStayParameters() {
        assertThat(format(
                        Projects.parameters("IN=in.txt", "N=1") + metadata("m", "s"),
                        node("R", "DATA_READER", "fileURL='${IN}' skipRows='${N}'")))
                .containsEntry("file", "${IN}")
                .containsEntry("readerSkipRows", "${N}");
    }

    @Test
    void whatIsNotKnownToGiveOneRowForEachRecordIsRefused() {
        Map.of(
                        "numRecords='5'", "has the attribute numRecords",
                        "incrementalFile='f'", "has the attribute incrementalFile",
                        "dataPolicy='Lenient'", "passes over bad rows",
                        "treatMultipleDelimitersAsOne='true'", "several delimiters as one",
                        "charset='UTF-16'", "charset",
                        "charset='Shift_JIS'", "charset",
                        "quotedStrings='true' quoteCharacter=','", "quote character in a delimiter")
                .forEach((settings, reason) -> assertThatThrownBy(() -> open(CSV, settings, "in.txt"))
                        .isInstanceOf(NotUnderstood.class)
                        .hasMessageContaining(reason));
        for (String field : List.of(
                "type='byte'",
                "type='string' shift='1'",
                "type='string' custom='x'",
                "type='date' format='dd.MM.yy'",
                "type='date' auto_filling='row_timestamp'",
                "type='decimal' auto_filling='global_row_count'")) {
            FlatJob job = new FlatJob(folder, record(CSV, "<Field name='c' " + field + "/>"), "", "in.txt");
            assertThatThrownBy(job::host).isInstanceOf(NotUnderstood.class).hasMessageContaining("field c");
        }
        assertThatThrownBy(() -> open(CSV, "", "in.txt;dict:more")).hasMessageContaining("the dictionary");
        String errorPort = node("R", "FLAT_FILE_READER", "fileURL='in.txt'") + node("E", "TRASH") + edges("R:1>E:0 m");
        assertThatThrownBy(() -> format(metadata("m", "s"), errorPort)).hasMessageContaining("error port");
    }

    @Test
    void ordinaryFilesAreRegular() throws IOException {
        assertThat(second(CSV, "", "a,b\nc,d")).isEqualTo("c,d");
        assertThat(second(CSV, "skipSourceRows='1'", "\ufeffhead\na,b\nc,d\n")).isEqualTo("0\nc,d\n");
        assertThat(second(CSV, "", "a,b\nc,d, and more\n")).isEqualTo("c,d, and more\n");
        assertThat(second(ANY_BREAK, "", "a,b\rc,d\r\ne,f\n")).isEqualTo("c,d\r\n");
        assertThat(second(CSV, QUOTED, "O'Brien,5\" nail\n\"x,\n\"\"y\",'\n'\n"))
                .isEqualTo("\"x,\n\"\"y\",'\n'\n");
    }

    @Test
    void shortRowsAndBadQuotesAreIrregular() throws IOException {
        assertThat(second(CSV, "", "a,b\nshort\nc,d\n")).isNull();
        assertThat(second(CSV, QUOTED, "a,b\n\"c\"x,d\n")).isNull();
        assertThat(second(CSV, QUOTED, "a,b\nc,\"d\n")).isNull();
    }

    @Test
    void aDelimiterThatRunsOnOverTheFixedFieldsOfAHeaderIsIrregular() throws IOException {
        String mixed = "<Record name='r' type='mixed'><Field name='a' type='string' size='2'/>"
                + "<Field name='b' type='string' delimiter='##'/></Record>";
        write(folder, "in.txt", "abc##de##fgh##");
        FlatJob job = new FlatJob(folder, mixed, "skipRows='2'", "in.txt");
        assertThat(requireNonNull(SourceFiles.open(job.host())).digest(1, hash -> {}))
                .isFalse();
    }

    @Test
    void theLastRecordOfAFileGetsADelimiterIfOthersFollow() throws IOException {
        write(folder, "in1.txt", "a,b");
        write(folder, "in2.txt", "c,d ");
        write(folder, "in3.txt", "e,f");
        SourceFiles files = open(CSV, "", "in?.txt");
        assertThat(hashes(files)).hasSize(3);
        assertThat(extract(files, 0, 2)).isEqualTo("a,b\ne,f");
        assertThat(extract(files, 1, 2)).isNull();
    }

    @Test
    void recordsAreFoundAcrossBuffersAndBlocks() throws IOException {
        Random random = new Random(1);
        List<String> records = IntStream.range(0, 20_000)
                .mapToObj(i -> i + ",\"" + "x\r\n".repeat(i == 9_000 ? 300_000 : random.nextInt(9)) + "\"\r\n")
                .toList();
        write(folder, "in.txt", String.join("", records));
        SourceFiles files = open(ANY_BREAK, QUOTED, "in.txt");
        assertThat(hashes(files).stream().distinct().count()).isEqualTo(records.size());
        for (int step : new int[] {1, 2, 1_000}) {
            int[] chosen = IntStream.range(0, records.size())
                    .filter(i -> i % step == 0)
                    .toArray();
            String expected =
                    String.join("", IntStream.of(chosen).mapToObj(records::get).toList());
            assertThat(expected.equals(extract(files, chosen))).isTrue();
        }
    }

    @Test
    void aFileMayGrowAfterItsDigestButNotChange() throws IOException {
        Path file = write(folder, "in.txt", "a,b\nc,d");
        SourceFiles files = open(CSV, "", "in.txt");
        List<Long> before = hashes(files);
        Files.writeString(file, "e\nf,g\n", StandardOpenOption.APPEND);
        assertThat(extract(files, 1)).isEqualTo("c,d");
        for (String changed : List.of("a,b\nc,x", "a,b\n", "a,bb\nc,d")) {
            Files.writeString(file, changed);
            assertThat(extract(files, 1)).isNull();
        }
        Files.delete(file);
        assertThat(extract(files, 1)).isNull();
        Files.writeString(file, "x,y\na,b\n");
        assertThat(hashes(files).get(1)).isEqualTo(before.get(0));
        assertThat(hashes(open(CSV, "trim='true'", "in.txt"))).doesNotContainAnyElementsOf(before);
    }

    @Test
    void onlyPlainLocalFilesAreOpened() throws IOException {
        write(folder, "sub/in.txt", "a,b\n");
        for (String url : List.of("missing", "sub", "zip:(z.zip)#in", "-", "sub/in.txt; sub/in.txt", "sub/%69n.txt")) {
            assertThat(SourceFiles.open(new FlatJob(folder, record(CSV, ""), "", url).host()))
                    .as(url)
                    .isNull();
        }
        assertThat(hashes(open(CSV, "", "missing/*.txt;sub/none*"))).isEmpty();
        assertThat(hashes(open(CSV, "", "s*/*.txt;sub/in.txt;"))).hasSize(2);
    }

    @Test
    @Tag("slow")
    void theRealEngineReadsTheSameByPort() throws IOException {
        Engine engine = new EmbeddedClover();
        for (String name : List.of("d2/b+(1).txt", "d2/B.txt", "d2/a.txt", "d10/a.txt", "e f/g h.txt")) {
            write(folder, name, "head\n1," + name + "\n2,x\n");
        }
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("z.zip")));
                OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.gz")))) {
            for (String name : List.of("d2/a.txt", "d10/a.txt")) {
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(folder.resolve(name), zip);
            }
            Files.copy(folder.resolve("d2/a.txt"), gzip);
        }
        String named = record(CSV, "<Field name='c' type='string' auto_filling='source_name'/>");
        Map<String, Integer> counts = Map.of(
                "d*/*.txt", 7,
                "none*;d2/a.txt;d2/a.txt;", 3,
                "e f/*", 1,
                "none/*", 0,
                "zip:(z.zip)#*a.txt", 3,
                "gzip:(a.gz)", 1,
                "d2/a.txt;missing", -1);
        for (Map.Entry<String, Integer> url : counts.entrySet()) {
            FlatJob job = new FlatJob(folder, named, "skipSourceRows='1' skipRows='1'", url.getKey());
            Optional<List<List<String>>> rows = job.run(engine, "");
            assertThat(rows.map(all -> all.get(0).size()).orElse(-1)).isEqualTo(url.getValue());
            assertThat(job.run(engine, SourceFiles.urls(job.host()).get(0))).isEqualTo(rows);
        }
        FlatJob headed = new FlatJob(folder, named, "skipSourceRows='1'", "d*/*.txt");
        SourceFiles files = requireNonNull(SourceFiles.open(headed.host()));
        BitSet all = new BitSet();
        all.set(0, hashes(files).size());
        assertThat(files.extract(all, folder.resolve("all"))).isTrue();
        List<List<String>> rows = headed.run(engine, "", "all").orElseThrow();
        assertThat(headed.completed(files, all, rows.get(1))).isEqualTo(rows.get(0));
    }
}
