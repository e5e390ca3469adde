package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.testing.Clover;

/** Files that come sorted: steps that rely on it see only changed groups, and all rows while the order does not hold. */
class PresortedTest {
    private static final String BOTH =
            JobGraph.code("$out.0.* = $in.0.*; $out.0.t = $in.0.t + \"+\" + $in.1.t; return ALL;");
    private static final String TOTALS = "$k:=$k;$v:=sum($v);$t:=last($t);$x:=avg($v);";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"total", "median", "dedup", "merge join", "full join", "intersection"})
    void eachNightEqualsTheOriginalOrFailsAsItDoes(String kind) {
        check(kind, new BuiltinEngine(), 40);
    }

    @Test
    @Tag("slow")
    void soItDoesOnTheRealEngine() {
        check("merge join", new CloverEngine(Clover.home()), 4);
    }

    private void check(String kind, Engine engine, int nights) {
        JobGraph job = new JobGraph();
        job.target("result", step(job, kind));
        Trial trial = new Trial(job, folder, engine);
        assertThat(RunConstantsTest.sliced(trial)).contains("a", "result");
        Random random = new Random(kind.length());
        Map<String, List<String>> sorted = new HashMap<>();
        for (int night = 0; night < nights; night++) {
            for (String source : List.of("a", "b")) {
                List<String> rows =
                        new ArrayList<>(edited(sorted.computeIfAbsent(source, name -> new ArrayList<>()), random));
                if (night % 4 == 2 && random.nextInt(4) >= (source.equals("a") ? 0 : 3)) {
                    // Rows that stay meet the one that moves only where their layers take turns.
                    rows.add(random.nextInt(rows.size() / 2), rows.remove(rows.size() - 1));
                }
                trial.set(source, rows);
            }
            assertThat(outcome(() -> trial.run("derived")))
                    .as("night %d", night)
                    .isEqualTo(outcome(trial::full));
            if (night % 4 == 1) {
                assertThat(trial.log()).doesNotContain("full load");
            }
        }
    }

    private static List<String> edited(List<String> rows, Random random) {
        rows.removeIf(row -> random.nextInt(12) == 0);
        for (int i = rows.isEmpty() ? 20 : 2; i > 0; i--) {
            rows.add(random.nextInt(10) + "|j|" + random.nextInt(9) + "|t" + random.nextInt(99) + "|0");
        }
        rows.sort(Comparator.comparing(row -> row.charAt(0)));
        return rows;
    }

    private static Object outcome(Supplier<Map<String, List<String>>> run) {
        try {
            return run.get();
        } catch (TrefoilException e) {
            return "fails";
        }
    }

    private static JobGraph.Port step(JobGraph job, String kind) {
        List<JobGraph.Port> one = List.of(job.source("a"));
        Supplier<List<JobGraph.Port>> two = () -> List.of(one.get(0), job.source("b"));
        return switch (kind) {
            case "total" -> job.node("AGGREGATE", one, "aggregateKey", "k", "mapping", TOTALS);
            case "median" -> job.node("AGGREGATE", one, "aggregateKey", "k", "mapping", "$k:=$k;$v:=median($v);");
            case "dedup" -> job.node("DEDUP", one, "dedupKey", "k", "keep", "last");
            case "intersection" ->
                new JobGraph.Port(
                        job.node("DATA_INTERSECTION", two.get(), "joinKey", "$k=$k", "transform", BOTH)
                                .node(),
                        1);
            default ->
                job.node(
                        "EXT_MERGE_JOIN",
                        two.get(),
                        "joinKey",
                        "k",
                        "transform",
                        BOTH,
                        "joinType",
                        kind.equals("full join") ? "fullOuter" : "inner");
        };
    }
}
