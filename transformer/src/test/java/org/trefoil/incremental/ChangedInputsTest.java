package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.document.Graph;
import org.trefoil.document.Projects;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.JobGraph.Port;
import org.trefoil.incremental.pipeline.Derivation;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Settings;
import org.trefoil.testing.Clover;

/** What a derived graph does when state, code or parameters are not as they were. */
class ChangedInputsTest {
    private static final List<String> ROWS = List.of("1|a|1|One|0.5", "2|b|2|Two|0.5", "2|c|3|Two|0.5");
    private static final String STEP = "$out.0.k = $in.0.k; $out.0.v = $in.0.v + ${ADD}; $out.0.t = clean($in.0.t);";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "MAGIC"})
    void lostOrDamagedStateMeansAFullLoad(Strategy strategy) throws IOException {
        Trial trial = loaded(strategy, false, new BuiltinEngine());
        try (Stream<Path> files = Files.walk(folder.resolve("data-state"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.writeString(file, "damaged");
            }
        }
        assertLoadsInFullOnce(trial);
        PathUtils.deleteDirectory(folder.resolve("data-state"));
        assertLoadsInFullOnce(trial);
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "MAGIC"})
    void anotherParameterValueMeansAFullLoad(Strategy strategy) {
        Trial trial = loaded(strategy, false, new BuiltinEngine());
        trial.parameters(Map.of("ADD", "7"));
        assertLoadsInFullOnce(trial);
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "MAGIC"})
    void changedCodeRunsAsItNowIs(Strategy strategy) {
        Trial trial = loaded(strategy, false, new BuiltinEngine());
        changeCodeTwice(trial);
        trial.derive("derived", strategy, Form.STOCK, false);
        assertThat(trial.run("derived")).isEqualTo(trial.full());
    }

    @Test
    @Tag("slow")
    void changedCodeRunsAsItNowIsOnTheRealEngine() {
        changeCodeTwice(loaded(Strategy.MAGIC, false, new CloverEngine(Clover.home())));
    }

    @Test
    void changedCodeStopsAGraphWithoutState() {
        stopsAfterAChange(new BuiltinEngine());
    }

    @Test
    @Tag("slow")
    void changedCodeStopsAGraphWithoutStateOnTheRealEngine() {
        stopsAfterAChange(new CloverEngine(Clover.home()));
    }

    @Test
    void aNewFieldStopsATargetThatTakesChangeFiles() throws IOException {
        String record = "<Record name='m' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'>"
                + "<Field name='s' type='string'/>%s</Record>";
        Projects.write(folder, "m.fmt", record.formatted(""));
        Graph graph = GraphReader.read(Projects.write(
                folder,
                "job.grf",
                Projects.graph(
                        "<Metadata id='m' fileURL='m.fmt'/>",
                        Projects.node("R", "FLAT_FILE_READER", "fileURL='in'")
                                + Projects.node("W", "FLAT_FILE_WRITER", "fileURL='out'")
                                + Projects.edges("R:0>W:0 m"))));
        Settings settings =
                Settings.of(graph.project()).withChangeFiles(graph, "W", new Changes.Files("plus", "minus"));
        Path output = folder.resolve("derived.grf");
        Derivation.Options options = new Derivation.Options(Strategy.AUTO, Form.STOCK, output);
        Job job = new Job(
                Files.write(
                        output,
                        Derivation.derive(graph, settings, options).graph().toBytes()),
                folder);
        Projects.write(folder, "in", "a\n");
        new BuiltinEngine().run(job, line -> {});

        Projects.write(folder, "m.fmt", record.formatted("<Field name='t' type='string'/>"));
        Projects.write(folder, "in", "a|new\n");
        assertThatThrownBy(() -> new BuiltinEngine().run(job, line -> {})).hasMessageContaining("m.fmt has changed");
        assertThat(folder.resolve("plus")).hasContent("a");
    }

    @Test
    void aDeclaredBlackBoxIsCached() {
        JobGraph job = new JobGraph();
        Port box = job.node(
                "REFORMAT",
                List.of(job.source("q")),
                "errorActions",
                "MIN_INT=STOP",
                "transform",
                JobGraph.code("$out.0.* = $in.0.*; $out.0.t = clean($in.0.t); return ALL;"));
        job.target("p", box);
        Projects.write(
                folder,
                "trefoil.xml",
                "<trefoil><stage node=\"" + box.node() + "\" reads=\"t\" writes=\"t\" mayFilter=\"false\"/></trefoil>");
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        trial.derive("derived", Strategy.AUTO, Form.STOCK, false);
        trial.set("q", ROWS);
        Map<String, List<String>> expected = trial.full();
        assertThat(trial.run("derived")).isEqualTo(expected);
        assertThat(trial.cleansed()).isEqualTo(2);
    }

    private void stopsAfterAChange(Engine engine) {
        Trial trial = loaded(Strategy.MAGIC, true, engine);
        List<String> inserts = trial.read("out/p.plus");
        Projects.write(folder, "clean.ctl", "//#CTL2\nfunction string clean(string raw) { return raw; }");
        assertThatThrownBy(() -> trial.apply("derived"))
                .satisfies(failure ->
                        assertThat(failure.getMessage() + trial.log()).contains("clean.ctl has changed"));
        assertThat(trial.read("out/p.plus")).isNotEmpty().isEqualTo(inserts);
    }

    /** The new code reads another field and keeps a counter, so nothing that was known of it holds. */
    private void changeCodeTwice(Trial trial) {
        writeStep("integer n;", "n++; $out.0.k = n; $out.0.t = clean($in.0.j);");
        for (int round = 0; round < 2; round++) {
            trial.set("q", ROWS.subList(round, ROWS.size()));
            Map<String, List<String>> expected = trial.full();
            assertThat(trial.run("derived")).isEqualTo(expected);
            assertThat(trial.log()).containsIgnoringCase("derive");
        }
    }

    private static void assertLoadsInFullOnce(Trial trial) {
        Map<String, List<String>> expected = Trial.asBags(trial.full());
        assertThat(Trial.asBags(trial.run("derived"))).isEqualTo(expected);
        assertThat(trial.log()).contains("full load");
        assertThat(Trial.asBags(trial.run("derived"))).isEqualTo(expected);
        assertThat(trial.cleansed()).isZero();
    }

    /** A step from a file that may skip rows, then one that calls today(), after a first run. */
    private Trial loaded(Strategy strategy, boolean changeFiles, Engine engine) {
        Projects.write(folder, "clean.ctl", "//#CTL2\r\n" + JobGraph.CLEAN);
        writeStep("", STEP + " if ($in.0.k == 9) return SKIP;");
        JobGraph job = new JobGraph();
        job.parameter("ADD", "1");
        Port rows = job.node("REFORMAT", List.of(job.source("q")), "transformURL", "step.ctl");
        job.target("p", rows);
        if (!changeFiles) {
            job.target(
                    "dated",
                    job.node(
                            "REFORMAT",
                            List.of(job.source("r")),
                            "transform",
                            CtlText.program(
                                    "import \"clean.ctl\";",
                                    CtlText.transform(STEP, "$out.0.j = date2str(today(), \"G\"); return ALL;"))));
        }
        Trial trial = new Trial(job, folder, engine);
        trial.derive("derived", strategy, Form.STOCK, changeFiles);
        trial.set("q", ROWS);
        trial.set("r", ROWS);
        trial.run("derived");
        return trial;
    }

    private void writeStep(String globals, String statements) {
        Projects.write(
                folder,
                "step.ctl",
                CtlText.program("import \"clean.ctl\";", globals, CtlText.transform(statements, "return ALL;")));
    }
}
