package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.graph;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.EmbeddedClover;

/** A reader with an error port parses only its changed and its bad records, and all targets get the original's bytes. */
class ErrorPortTest {
    private static final int RECORDS = 40;
    private static final int MOST_ERRORS = 30;
    private static final String CONTROLLED = "dataPolicy='controlled' maxErrorCount='" + MOST_ERRORS + "' ";
    private static final String CSV = "type='delimited' fieldDelimiter=',' recordDelimiter='\\n'";
    private static final String CODE = "//#CTL2\nfunction integer transform() { $out.0.* = $in.0.*; %s return ALL; }";

    /** The quoted one has five error fields. The plain one joins its error rows to its good ones. */
    enum Shape {
        QUOTED(CSV, "quotedStrings='true' skipSourceRows='1'", "\n"),
        PLAIN(CSV.replace("\\n", "\\r\\n"), "skipRows='2'", "\r\n"),
        FIXED("type='fixed' recordDelimiter='\\n'", "skipFirstLine='true'", "\n");

        final String record;
        final String reader;
        final String lineBreak;

        Shape(String record, String reader, String lineBreak) {
            this.record = record;
            this.reader = reader;
            this.lineBreak = lineBreak;
        }
    }

    @TempDir
    Path folder;

    private final Random random = new Random(Long.getLong("seed", 1));
    private final List<List<String>> files = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private Shape shape = Shape.QUOTED;
    private Engine engine = new BuiltinEngine();
    private int serial;

    @ParameterizedTest
    @EnumSource(names = {"QUOTED", "PLAIN"})
    void nightsGiveTheSameBytes(Shape chosen) throws IOException {
        shape = chosen;
        nights(3);
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void soTheyDoOnTheRealEngine(Shape chosen) throws IOException {
        shape = chosen;
        engine = new EmbeddedClover();
        nights(2);
    }

    private void nights(int count) throws IOException {
        start(CONTROLLED);
        for (int night = 0; night < count; night++) {
            for (int edit = 0; edit < 2; edit++) {
                insert(bad());
                insert(good());
                insert(remove());
                remove();
            }
            assertThat(night()).as("good records parsed").isBetween(1L, 8L);
        }
        assertThat(folder.resolve("out/errors.txt")).content().contains(" in record ");
        if (shape == Shape.QUOTED) {
            tooManyErrors();
            irregularFile();
        }
        write(folder, "step.ctl", CODE.formatted("$out.0.n = 7;"));
        assertThat(night()).as("the bypass parses all").isGreaterThan(2 * RECORDS);
    }

    /** No night has too many new errors, but all together are too many. */
    private void tooManyErrors() throws IOException {
        List<String> last = files.get(2);
        int size = last.size();
        String written = Files.readString(folder.resolve("out/errors.txt"));
        long errors = written.chars().filter(c -> c == '~').count();
        for (; errors < MOST_ERRORS; errors++) {
            last.add(line("x", "a", "1"));
        }
        night();
        last.addAll(List.of(line("y", "a", "1"), good()));
        writeFiles();
        for (String graph : List.of("job.grf", "job.incremental.grf")) {
            assertThatThrownBy(() -> run(graph)).hasMessageFindingMatch("Max error count exceeded|rows are bad");
        }
        last.subList(size, last.size()).clear();
        assertThat(night()).isZero();
    }

    private void irregularFile() throws IOException {
        files.get(1).add(5, "1,\"stray\"quote,2\n");
        assertThat(night()).as("an irregular file is parsed whole").isGreaterThan(2 * RECORDS);
        files.get(1).remove(5);
        night();
    }

    @Test
    @Tag("slow")
    void oddRecordsGiveTheSameErrorRows() throws IOException {
        engine = new EmbeddedClover();
        start(CONTROLLED);
        files.get(1).add(9, line("a@b ftp://c:d", "a", "1"));
        files.get(2).add("1,no line break,x");
        assertThat(night()).isZero();
        files.get(0).add("2,nor here,y");
        night();
    }

    @Test
    void aMessageThatCannotBeRenumberedFailsTheRun() throws IOException {
        start(CONTROLLED);
        files.get(0).removeIf(line -> !line.matches("(?s)\\d+,[^,]*,\\d+\n"));
        files.get(0).add(line("x in record 1, field 1 (", "a", "1").replaceFirst("x.*\\(", "\"$0\""));
        writeFiles();

        assertThatThrownBy(() -> run("job.incremental.grf")).hasMessageContaining("cannot be renumbered");
    }

    @Test
    @Tag("slow")
    void theErrorOfAStrictReaderIsTheOneReported() throws IOException {
        engine = new EmbeddedClover();
        String job = job("").replaceAll("<Node id='E'.*\n|<Edge id='R_1'.*\n", "");
        assertThat(derive(job)).doesNotContain("parsed and compared");
        files.get(0).addAll(List.of(good(), good(), line("oops", "a", "1"), good()));
        writeFiles();

        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> run("job.incremental.grf"))
                    .hasMessageContaining("oops")
                    .hasMessageNotContaining("one row for each record");
        }
    }

    @Test
    void whatMayDependOnOtherRecordsIsRefused() {
        String job = job(CONTROLLED);
        Map.of(
                        job("dataPolicy='lenient' "),
                        "passes over bad rows",
                        job.replaceAll("<Node id='E'.*\n|<Edge id='R_1'.*\n", ""),
                        "passes over bad rows",
                        job.replace("name='n' type='integer'", "name='n' type='long' auto_filling='global_row_count'"),
                        "counts its good rows",
                        job.replace("recordDelimiter='\\n'", "recordDelimiter='\\r\\n\\\\|\\r'"),
                        "a delimiter that begins another",
                        job.replace("name='id'", "name='id' delimiter=';'"),
                        "a delimiter other than its record's",
                        job.replace("name='text' type='string'", "name='text' type='byte'"),
                        "other fields on its error port")
                .forEach((text, reason) -> assertThat(derive(text)).contains(reason));
    }

    private String job(String policy) {
        boolean fixed = shape == Shape.FIXED;
        String rows = "<Metadata id='m'><Record name='m' " + shape.record + ">"
                + "<Field name='id' type='integer'#/><Field name='s' type='string'#/><Field name='n' type='integer'#/>"
                        .replace("#", fixed ? " size='6'" : "")
                + "</Record></Metadata>";
        String errors = "<Metadata id='e'><Record name='e' type='delimited' fieldDelimiter='|' recordDelimiter='~\\n'>"
                + "<Field name='record' type='" + (fixed ? "long" : "integer") + "'/>"
                + "<Field name='field' type='integer'/><Field name='text' type='string'/>"
                + "<Field name='message' type='string'/>"
                + (shape == Shape.QUOTED ? "<Field name='file' type='string'/>" : "") + "</Record></Metadata>";
        String steps = node("R", "FLAT_FILE_READER", "fileURL='in/*.txt'", policy + shape.reader)
                + node("T", "REFORMAT", "transformURL='step.ctl'")
                + node("S", "EXT_SORT", "sortKey='n(a)'")
                + node("W", "FLAT_FILE_WRITER", "fileURL='out/rows.txt' makeDirs='true'")
                + node("E", "FLAT_FILE_WRITER", "fileURL='out/errors.txt' makeDirs='true'")
                + edges("R:0>T:0 m", "T:0>S:0 m");
        if (shape != Shape.PLAIN) {
            return graph(rows + errors, steps + edges("S:0>W:0 m", "R:1>E:0 e"));
        }
        String join = "<Node id='J' type='EXT_HASH_JOIN' joinKey='$n=$record' joinType='leftOuter'>"
                + "<attr name='transform'>" + CODE.formatted("$out.0.s = $in.1.message;") + "</attr></Node>\n";
        return graph(
                rows + errors,
                steps
                        + node("C", "SIMPLE_COPY")
                        + join
                        + edges("R:1>C:0 e", "C:0>E:0 e", "S:0>J:0 m", "C:1>J:1 e", "J:0>W:0 m"));
    }

    private String derive(String job) {
        write(folder, "step.ctl", CODE.formatted("$out.0.s = upperCase($in.0.s);"));
        return SmallJob.reasons(new SmallJob(folder).derive(job));
    }

    /** Puts a step behind the derived graph's reader that logs each row, and runs the first night. */
    private void start(String policy) throws IOException {
        assertThat(derive(job(policy))).doesNotContain("parsed and compared");
        String counter = "<Node id='COUNT' type='REFORMAT'><attr name='transform'>"
                + CODE.formatted("printLog(warn, \"was parsed\");") + "</attr></Node>"
                + "<Edge id='COUNTED' fromNode='R:0' toNode='COUNT:0' metadata='m'/>";
        String derived = Files.readString(new SmallJob(folder).derived());
        write(
                folder,
                "job.incremental.grf",
                derived.replaceFirst("(<Edge [^>]*fromNode=.)R:0", counter.replace("$", "\\$") + "$1COUNT:0"));
        for (List<String> file : files) {
            Stream.generate(this::good).limit(RECORDS).forEach(file::add);
        }
        for (int i = 0; i < 6; i++) {
            insert(bad());
        }
        assertThat(night()).isGreaterThan(2 * RECORDS);
    }

    private String good() {
        String text = shape == Shape.QUOTED && random.nextBoolean() ? "\"two\nlines\"" : "a";
        return line(String.valueOf(serial++), text, String.valueOf(random.nextInt(RECORDS)));
    }

    private String bad() {
        String id = String.valueOf(serial++);
        return switch (serial % (shape == Shape.FIXED ? 3 : 6)) {
            case 0 -> line("x" + id, "a", "1");
            case 1 -> line(id, shape == Shape.QUOTED ? "\"bad\nlines\"" : "b", "y");
            case 2 -> line("both", "a", "bad");
            case 3 -> id + ",short" + shape.lineBreak;
            case 4 -> line(id, "long", "1,2");
            default -> shape.lineBreak;
        };
    }

    private String line(String id, String text, String number) {
        return (shape == Shape.FIXED ? "%-6s%-6s%-6s" : "%s,%s,%s").formatted(id, text, number) + shape.lineBreak;
    }

    private void insert(String record) {
        List<String> file = files.get(random.nextInt(files.size()));
        file.add(random.nextInt(file.size() + 1), record);
    }

    /** Takes a record away, every other time a bad one if the file has any. */
    private String remove() {
        List<String> file = files.get(random.nextInt(files.size()));
        String record = file.stream()
                .filter(line -> line.matches("(?s).*(x|y|bad|short|long).*") && random.nextBoolean())
                .findFirst()
                .orElse(file.get(random.nextInt(file.size())));
        file.remove(record);
        return record;
    }

    private void writeFiles() {
        for (int i = 0; i < files.size(); i++) {
            write(folder, "in/" + i + ".txt", line("id", "s", "n") + String.join("", files.get(i)));
        }
    }

    /** Runs both graphs, compares their targets, and returns how many good records the derived one has parsed. */
    private long night() throws IOException {
        writeFiles();
        run("job.grf");
        Map<String, String> expected = targets();
        expected.keySet().forEach(name -> write(folder, "out/" + name, "stale"));
        List<String> log = run("job.incremental.grf");
        assertThat(targets()).isEqualTo(expected);
        return log.stream().filter(line -> line.contains("was parsed")).count();
    }

    private List<String> run(String graph) {
        List<String> log = new ArrayList<>();
        engine.run(new Job(folder.resolve(graph), folder), log::add);
        return log;
    }

    private Map<String, String> targets() throws IOException {
        Map<String, String> targets = new TreeMap<>();
        for (String name : List.of("rows.txt", "errors.txt")) {
            targets.put(name, Files.readString(folder.resolve("out").resolve(name)));
        }
        return targets;
    }
}
