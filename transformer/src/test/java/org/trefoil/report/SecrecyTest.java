package org.trefoil.report;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.graph;
import static org.trefoil.document.Projects.metadata;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.parameters;
import static org.trefoil.document.Projects.record;
import static org.trefoil.document.Projects.refusal;
import static org.trefoil.document.Projects.write;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.ExplainRequest;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.Inputs;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.cli.Main;
import org.trefoil.document.read.GraphReader;
import org.trefoil.incremental.Strategy;
import org.trefoil.testing.Jobs;

/** Every secret here starts with "hush", and stands where a report might quote it. */
class SecrecyTest {
    private static final String GLOBAL = metadata("m", "s") + """
            <GraphParameters>
              <GraphParameter name='VAULT' secure='true' value='hushVault'/>
              <GraphParameter name='GIVEN' secure='true' value=''/>
              <GraphParameter name='API_TOKEN' value='hushToken'/>
              <GraphParameter name='SEALED' value='enc#hushSealed=='/>
            </GraphParameters>
            <Connection id='C' type='JDBC' dbURL='jdbc:h2:mem:x;PASSWORD=hushUrl' password='hushConnection'/>
            """;

    private static final String PHASE = node(
                    "R",
                    "FLAT_FILE_READER",
                    "fileURL='zip:(ftp://me:hush@Ftp@files.invalid/hushPath.zip)#a'",
                    "guiName='From https://me:hushName@files.invalid/a?sig=hushQuery'")
            + node("F", "EXT_FILTER", "filterExpression='//#CTL2&#10;$in.0.s != \"${VAULT}\" /* hushComment */'")
            + node("G", "EXT_FILTER", "filterExpression='//#CTL2&#10;$in.0.s != \"password: hushLiteral\"'")
            + node("S", "EXT_SORT", "sortKey='${API_TOKEN}(a)'")
            + node("K", "EXT_SORT", "sortKey='${GIVEN}(a)'")
            + node("H", "HTTP_CONNECTOR", "password='hushNode'", "guiName='enc#hushSealed=='")
            + Jobs.costlyStep(100).replace("id='T'", "id='T' guiName='Ask ftp://me:hushStep@host.invalid'")
            + node("W", "FLAT_FILE_WRITER", "fileURL='s3://hushKey:hushS3@bucket.invalid/x'")
            + edges("R:0>F:0 m", "F:0>G:0 m", "G:0>T:0 m", "T:0>S:0 m", "S:0>K:0 m", "K:0>H:0 m", "H:0>W:0 m");

    @ParameterizedTest
    @EnumSource(Format.class)
    void noSecretAppears(Format format, @TempDir Path project) {
        Path graph = write(project, "job.grf", graph(GLOBAL, PHASE));
        write(project, "twin.grf", graph(GLOBAL, PHASE.replace("invalid/x", "invalid/y")));
        Inputs inputs = Inputs.DEFAULT.withParameters(Map.of("GIVEN", "hushGiven", "DB_PASSWORD", "hushOption"));
        IncrementalRequest request =
                IncrementalRequest.of(graph).withInputs(inputs).withStrategy(Strategy.MAGIC);

        String reports = Stream.of(
                        Trefoil.explain(new ExplainRequest(List.of(graph), inputs), Monitor.SILENT),
                        Trefoil.explain(new ExplainRequest(List.of(project), inputs), Monitor.SILENT),
                        Trefoil.merge(MergeRequest.of(List.of(project)).withInputs(inputs), Monitor.SILENT)
                                .report(),
                        Trefoil.incremental(request, Monitor.SILENT).report())
                .map(format::render)
                .collect(Collectors.joining());

        assertThat(reports).contains("me:***@host.invalid").doesNotContainIgnoringCase("hush");
        assertThat(request.toString()).doesNotContain("hush");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "out.txt?password=hush&amp;hush",
                "https://host.invalid/a?password=sun&amp;hush",
                "sftp:\\\\bob:hush@host.invalid",
                "sftp:/bob:hush@host.invalid/a",
                "sftp//bob:hush@host.invalid/a",
                "bob:hush@host.invalid",
                "zip:(ftp:\\\\bob:a@hush@host.invalid/a.zip)#b"
            })
    void aMistypedUrlIsNotShown(String url, @TempDir Path project) {
        String job = Jobs.costly();
        write(project, "job.grf", job.replace("out.txt", url).replace("id='W'", "id='W' guiName='To " + url + "'"));
        write(project, "linked.grf", job.replace("<Global>", "<Global><Metadata id='x' fileURL='" + url + "'/>"));

        assertThat(everything(project)).contains("job.grf", "linked.grf").doesNotContain("hush");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "Tom&hush2024|&amp;",
                "Tom&hush;|&amp;",
                "a&#hush;|&amp;",
                "a<hush|&lt;",
                "a'hush|&quot;",
                "a' hush|&quot;",
                "a'></hush>|end tag"
            })
    void brokenXmlIsNotQuoted(String password, String hint, @TempDir Path project) {
        write(project, "db.prm", parameters("DB_PASSWORD=" + password));
        Path graph = write(project, "job.grf", Jobs.costly().replace("<Global>", "<Global>" + parameters("db.prm")));

        assertThat(refusal(() -> GraphReader.read(graph)).message())
                .contains("db.prm:1", hint, "column")
                .doesNotContain("hush");
    }

    @Test
    void aPasswordThatIsAnOrdinaryWordChangesNoReport(@TempDir Path project) {
        String job = Jobs.costly()
                .replace("id='T'", "id='T' guiName='Clean customer'")
                .replace("in.txt", "customer.txt")
                .replace(
                        "<Global>",
                        "<Global>" + parameters("db.prm")
                                + "<Connection id='C' type='JDBC' password='${DB_PASSWORD}'/>");
        write(project, "0_stg_customer.grf", job);
        write(project, "1_dim_customer.grf", job.replace("out.txt", "other.txt"));
        write(project, "db.prm", parameters("DB_PASSWORD=Xq7-hush"));
        String expected = everything(project);

        write(project, "db.prm", parameters("DB_PASSWORD=customer"));
        assertThat(everything(project))
                .isEqualTo(expected)
                .contains("0_stg_customer.grf")
                .doesNotContain("***");
    }

    /** The parameter stands in turn in each value of a graph that merges with a twin. */
    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"hush", "a\" hush"})
    void aSecretParameterIsQuotedFromNowhere(String secret, @TempDir Path project) {
        String job = graph(
                "<Metadata id='l' fileURL='l.fmt'/>"
                        + metadata("m", "s").replace("type='string'", "type='string' default='x'")
                        + "<LookupTable id='L' type='simpleLookup' metadata='m' key='s' fileURL='l.txt'/>",
                node("R", "FLAT_FILE_READER", "fileURL='in.txt'", "charset='UTF-8'")
                        + node("S", "EXT_SORT", "sortKey='s(a)'")
                        + node("A", "AGGREGATE", "aggregateKey='s'", "mapping='$s:=$s;'")
                        + node(
                                "J",
                                "LOOKUP_JOIN",
                                "lookupTable='L'",
                                "joinKey='s'",
                                "transformURL='j.ctl'",
                                "charset='UTF-8'")
                        + node("F", "EXT_FILTER", "filterExpression='//#CTL2&#10;$in.0.s != \"a\"'")
                        + Jobs.costlyStep(100)
                        + node("W", "FLAT_FILE_WRITER", "fileURL='out.txt'")
                        + edges("R:0>S:0 m", "S:0>A:0 m", "A:0>J:0 m", "J:0>F:0 m", "F:0>T:0 m", "T:0>W:0 m"));
        write(project, "l.fmt", record("l", "s"));
        write(project, "j.ctl", "//#CTL2\nfunction integer transform() { $out.0.s = $in.1.s; return ALL; }");
        String declared = "<Global>" + parameters("API_TOKEN=" + secret);
        write(project, "twin.grf", job.replace("<Global>", declared).replace("out.txt", "other.txt"));
        List<MatchResult> values = Pattern.compile("(?<==')[^']*|(?<=\")[ab](?=\")|(?<=i < )100")
                .matcher(job)
                .results()
                .toList();

        assertThat(values).hasSizeGreaterThan(60).allSatisfy(value -> {
            String edited = job.substring(0, value.start()) + "${API_TOKEN}" + job.substring(value.end());
            write(project, "job.grf", edited.replace("<Global>", declared));
            assertThat(everything(project).lines().filter(line -> line.contains("hush")))
                    .as(job.substring(Math.max(0, value.start() - 30), value.end()))
                    .isEmpty();
        });
    }

    /** All that the commands say about a project, failures included. */
    private static String everything(Path project) {
        StringWriter said = new StringWriter();
        List<List<String>> commands = new ArrayList<>(List.of(List.of("explain", project.toString())));
        List<String> graphs = Stream.of(requireNonNull(project.toFile().list()))
                .filter(name -> name.endsWith(".grf"))
                .sorted()
                .map(name -> project.resolve(name).toString())
                .toList();
        graphs.forEach(graph -> commands.add(List.of("explain", graph, "--format", "json")));
        commands.add(Stream.concat(
                        Stream.of(
                                "merge",
                                "--format",
                                "json",
                                "-o",
                                project.resolve("out/all.xml").toString()),
                        graphs.stream())
                .toList());
        commands.forEach(
                command -> Main.run(new PrintWriter(said), new PrintWriter(said), command.toArray(String[]::new)));
        return said.toString();
    }

    @Test
    void aCommandShowsNoValueThatReachesAPassword(@TempDir Path project) {
        write(
                project,
                "job.grf",
                Jobs.costly().replace("<Global>", "<Global><Connection id='C' type='JDBC' password='${WORD}'/>"));
        StringWriter said = new StringWriter();
        Main.run(
                new PrintWriter(said),
                new PrintWriter(said),
                "explain",
                project.toString(),
                "-P",
                "WORD=hush",
                "-P",
                "DAY=7");
        Main.run(new PrintWriter(said), new PrintWriter(said), "explain", project.toString(), "-P", "PASSWORD:hush");

        assertThat(said.toString()).contains("WORD=***", "DAY=7", "NAME=VALUE").doesNotContain("hush");
    }
}
