package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.document.Graph;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.JobGraph.Port;
import org.trefoil.incremental.pipeline.Derivation;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.testing.Golden;
import org.trefoil.testing.PassLog;

/** Each pass by its printed plan, and the plan that they end in on data. Those for tables are in {@code TablePassesTest}. */
class PassesTest {
    private static final String COSTLY = """
            $out.0.* = $in.0.*;
            for (integer i = 0; i < 90; i++) { $out.0.t = replace($out.0.t, "a+", "b"); }""";

    @TempDir
    Path folder;

    /** Cleanses the slaves of a join that only copies, and sums up. A parameter stands for the join's key. */
    private static JobGraph job() {
        JobGraph job = new JobGraph();
        job.parameter("KEY", "k");
        Port joined = job.node(
                "EXT_HASH_JOIN",
                List.of(job.source("orders"), job.map(job.source("notes"), COSTLY)),
                "joinKey",
                "${KEY}",
                "slaveDuplicates",
                "true",
                "transform",
                CtlText.program(
                        CtlText.transform("$out.0.k = $in.0.k; $out.0.v = $in.0.v; $out.0.t = $in.1.t; return OK;")));
        job.target(
                "totals",
                job.node(
                        "AGGREGATE",
                        List.of(joined),
                        "aggregateKey",
                        "k",
                        "sorted",
                        "false",
                        "mapping",
                        "$k:=$k;$v:=sum($v);$t:=max($t);"));
        return job;
    }

    @ParameterizedTest
    @CsvSource({
        "cache, CACHED, STOCK, false, FrameRun ExpandCaches ExpandState UseRawBytes",
        "region, MAGIC, STOCK, false, FrameRun ExpandJoinDeltas ExpandSemijoins ExpandState UseRawBytes",
        "changes-stock, AUTO, STOCK, true, FrameRun ExpandMemos ExpandJoinDeltas ExpandSemijoins ExpandMarks ExpandNets ExpandChecks",
        "changes-plugin, AUTO, PLUGIN, true, FrameRun ExpandMemos ExpandJoinDeltas ExpandSemijoins ExpandMarks ExpandNets ExpandChecks UseRawBytes"
    })
    void lowersALogicalPlan(String name, Strategy strategy, Form form, boolean changeFiles, String passes)
            throws IOException {
        Trial trial = new Trial(job(), folder, new BuiltinEngine());
        Graph graph = GraphReader.read(folder.resolve("job.grf"));
        String log = PassLog.of(
                graph,
                trial.settings(graph, changeFiles),
                new Derivation.Options(strategy, form, folder.resolve("derived.grf")));
        assertThat(log.lines().filter(line -> line.matches("\\w+"))).containsExactly(passes.split(" ", -1));
        Golden.check("passes-" + name + ".txt", log);

        trial.derive("derived", strategy, form, changeFiles);
        for (List<String> notes : List.of(List.of("1|x|0|aa|0", "2|x|0|ca|0"), List.of("1|x|0|da|0", "3|x|0|a|0"))) {
            trial.set("orders", List.of("1|x|5|-|0", "1|x|6|-|0", "2|x|7|-|0", "3|x|8|-|0"));
            trial.set("notes", notes);
            Map<String, List<String>> expected = Trial.asBags(trial.full());
            assertThat(expected.get("totals")).hasSize(2);
            assertThat(Trial.asBags(changeFiles ? trial.apply("derived") : trial.run("derived")))
                    .isEqualTo(expected);
        }
    }

    @Test
    void lowersAStarOnSlices() throws IOException {
        JobGraph job = new JobGraph();
        Port noted = job.join(job.source("orders"), job.source("notes"), "k", "inner", false);
        job.target("totals", job.join(noted, job.source("shops"), "k", "leftOuter", false));
        checkSlices("star", job);
    }

    @Test
    void lowersASortAndAnAggregateOnSlices() throws IOException {
        JobGraph job = new JobGraph();
        List<Port> sorted = List.of(job.sort(job.source("orders"), "k(a)"));
        job.target("totals", job.node("AGGREGATE", sorted, "aggregateKey", "k", "mapping", "$k:=$k;$v:=sum($v);"));
        checkSlices("sort-aggregate", job);
    }

    private void checkSlices(String name, JobGraph job) throws IOException {
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        Graph graph = GraphReader.read(folder.resolve("job.grf"));
        Derivation.Options options = new Derivation.Options(Strategy.AUTO, Form.STOCK, folder.resolve("derived.grf"));
        Golden.check("passes-" + name + ".txt", PassLog.of(graph, trial.settings(graph, false), options));

        trial.derive("derived", Strategy.AUTO, Form.STOCK, false);
        for (String changing : List.of("1|x|6|b|0", "2|x|8|d|0")) {
            job.sources().forEach(source -> trial.set(source, List.of("2|x|7|c|0", changing, "1|x|5|a|0")));
            Map<String, List<String>> expected = trial.full();
            assertThat(expected.get("totals")).isNotEmpty();
            assertThat(trial.run("derived")).isEqualTo(expected);
        }
    }

    @Test
    void theLogicalPlanIsTheSameForStockComponentsAndThePlugin() {
        Trial trial = new Trial(job(), folder, new BuiltinEngine());
        Graph graph = GraphReader.read(folder.resolve("job.grf"));
        for (Strategy strategy : Strategy.values()) {
            assertThat(Stream.of(Form.values())
                            .map(form -> PassLog.of(
                                    graph,
                                    trial.settings(graph, true),
                                    new Derivation.Options(strategy, form, folder.resolve("derived.grf"))))
                            .map(log -> log.substring(0, log.indexOf("\n\n")))
                            .distinct())
                    .singleElement()
                    .asString()
                    .contains("net(")
                    .doesNotContain("opaque");
        }
    }
}
