package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.emit.TaskNodes;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.testing.Clover;

/** A load date or a batch number does not keep slices from reaching the target. */
class RunConstantsTest {
    private static final String STAMP = "$out.0.* = $in.0.*; $out.0.x = today();";
    private static final List<String> ROWS = List.of("2|a|1|p|NULL", "1|b|2|q|NULL", "3|c|3|r|NULL");

    @TempDir
    Path folder;

    private final JobGraph job = new JobGraph(Field.of("x", FieldType.DATE).with("format", "yyyy-MM-dd HH:mm:ss.SSS"));

    @Test
    void storedRowsGetTheTimeOfEachRun() {
        checkTimes(new BuiltinEngine());
    }

    @Test
    @Tag("slow")
    void soTheyDoOnTheRealEngine() {
        checkTimes(new CloverEngine(Clover.home()));
    }

    private void checkTimes(Engine engine) {
        job.target("result", job.sort(job.filter(job.map(job.source("a"), STAMP), "$in.0.v > 1"), "k(a)"));
        Trial trial = new Trial(job, folder, engine);
        assertThat(sliced(trial)).contains("a", "result");
        trial.set("a", ROWS);
        List<String> first = times(trial.run("derived"));
        trial.set("a", List.of(ROWS.get(1), "2|d|4|s|NULL", ROWS.get(2)));

        Map<String, List<String>> second = trial.run("derived");

        assertThat(trial.log()).doesNotContain("full load");
        assertThat(times(second)).hasSize(1).allMatch(time -> time.compareTo(first.get(0)) > 0);
        assertThat(second.get("result"))
                .map(row -> row.substring(0, row.lastIndexOf('|')))
                .containsExactly("1|b|2|q", "2|d|4|s", "3|c|3|r");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anotherBatchNumberIsNoFullLoad(boolean writerTakesAllRows) {
        job.parameter("BATCH", "1");
        JobGraph.Port marked = job.map(job.source("a"), "$out.0.* = $in.0.*; $out.0.j = \"batch ${BATCH}\";");
        JobGraph.Port joined = job.join(job.sort(marked, "k(d)"), job.source("b"), "k", "leftOuter", true);
        job.target("result", writerTakesAllRows ? job.node("PARTITION", List.of(joined)) : joined);
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        assertThat(sliced(trial)).contains("a", "b");
        trial.set("a", ROWS);
        trial.set("b", ROWS.subList(0, 2));
        trial.run("derived");
        trial.parameters(Map.of("BATCH", "2"));

        Map<String, List<String>> derived = trial.run("derived");

        assertThat(trial.log()).doesNotContain("full load");
        assertThat(derived).isEqualTo(trial.full());
        assertThat(derived.get("result")).allMatch(row -> row.contains("batch 2"));
    }

    @Test
    void aParameterThatDecidesIsFollowedByAFullLoad() {
        job.parameter("LAND", "a");
        JobGraph.Port marked = job.map(job.source("a"), "$out.0.* = $in.0.*; $out.0.t = \"${LAND}\";");
        job.target("result", job.filter(marked, "$in.0.t == $in.0.j"));
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        assertThat(sliced(trial)).contains("a", "result");
        trial.set("a", ROWS);
        trial.run("derived");
        trial.parameters(Map.of("LAND", "b"));

        assertThat(trial.run("derived").get("result")).containsExactly("1|b|2|b|NULL");
    }

    @Test
    void aGlobalThatHoldsTheTimeCountsToo() {
        String code =
                "//#CTL2\ndate now = today();\nfunction integer transform() { $out.0.* = $in.0.*; $out.0.x = now; return ALL; }";
        job.target("result", job.node("REFORMAT", List.of(job.source("a")), "transform", code));
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        assertThat(sliced(trial)).contains("a", "result");
        trial.set("a", ROWS);

        assertThat(times(trial.run("derived"))).singleElement().asString().isGreaterThan("2020");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if ($in.0.v > 1) $out.0.x = today();",
                "$out.0.x = today(); $out.0.t = date2str($out.0.x, \"yyyy\");",
                "if ($in.0.v > 1) return ALL; $out.0.x = today();",
                "$out.0.x = dateAdd(today(), $in.0.v, day);",
                "$out.0.x = today(); $out.0.v = randomInteger(1, 9);"
            })
    void aTimeThatIsMoreThanAColumnStopsTheSlices(String statements) {
        job.target("result", job.sort(job.map(job.source("a"), "$out.0.* = $in.0.*; " + statements), "k(a)"));

        assertThat(sliced(new Trial(job, folder, new BuiltinEngine()))).doesNotContain("result");
    }

    @Test
    void aStepThatReadsTheTimeGetsItsValue() {
        job.target("result", job.filter(job.sort(job.map(job.source("a"), STAMP), "k(a)"), "getYear($in.0.x) > 2020"));
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        assertThat(sliced(trial)).contains("a").doesNotContain("result");
        trial.set("a", ROWS);

        assertThat(trial.run("derived").get("result")).hasSize(ROWS.size());
    }

    static List<String> sliced(Trial trial) {
        return trial.derive("derived", Strategy.AUTO, TaskNodes.Form.STOCK, false).decisions().stream()
                .filter(decision -> decision.choice().equals(Decision.SLICES))
                .flatMap(decision -> decision.nodes().stream())
                .toList();
    }

    private static List<String> times(Map<String, List<String>> targets) {
        return targets.values().stream()
                .flatMap(List::stream)
                .map(row -> row.substring(row.lastIndexOf('|') + 1))
                .distinct()
                .toList();
    }
}
