package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.trefoil.emit.TaskNodes;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.JobGraph.Port;
import org.trefoil.runner.BuiltinEngine;

/** The errata of the paper's section 4, and faults that other incremental systems have shipped. */
class KnownFaultsTest {
    @TempDir
    Path folder;

    /** Rows are written {@code k,j,v}, and parted by blanks. Each state is "rows of q / rows of r". */
    record Story(String name, Shape shape, String before, String after, String expected) {
        @Override
        public String toString() {
            return name;
        }
    }

    interface Shape {
        Port of(JobGraph job, Port q, Port r);
    }

    static Stream<Story> errata() {
        return Stream.of(
                new Story(
                        "an update does not delete what a projection still gives",
                        (job, q, r) -> distinct(job, firstColumn(job, q)),
                        "1,a,0 /",
                        "1,b,0 /",
                        "1,NULL,1"),
                new Story(
                        "nor does it insert a row into a difference above it",
                        (job, q, r) -> intersection(job, r, firstColumn(job, q)),
                        "1,a,0 / 1,r,0",
                        "1,b,0 / 1,r,0",
                        ""),
                new Story(
                        "a row that switches inputs of a union still meets a deleted partner",
                        (job, q, r) -> job.join(
                                job.node(
                                        "CONCATENATE",
                                        List.of(job.filter(q, "$in.0.v == 0"), job.filter(q, "$in.0.v == 1"))),
                                r,
                                "$k=$k",
                                "inner",
                                true),
                        "1,a,0 / 1,r,0",
                        "1,a,1 /",
                        ""),
                new Story(
                        "a row in neither state of a difference meets no partner",
                        (job, q, r) -> job.join(
                                intersection(job, q, job.filter(r, "$in.0.j == \"cut\"")),
                                job.filter(r, "$in.0.j == \"new\""),
                                "$k=$k",
                                "inner",
                                true),
                        "1,a,0 / 1,cut,1",
                        "1,a,0 / 1,cut,2 1,new,0",
                        ""),
                new Story(
                        "an intersection is no union",
                        (job, q, r) -> intersection(job, q, r).port(1),
                        "/ 1,r,0",
                        "1,a,0 2,a,0 / 1,r,0",
                        "1,a,0"),
                new Story(
                        "an intersection is no difference",
                        (job, q, r) -> intersection(job, q, r).port(1),
                        "/ 2,r,0",
                        "1,a,0 2,a,0 / 2,r,0",
                        "2,a,0"));
    }

    static Stream<Story> shipped() {
        Shape sums = (job, q, r) -> aggregate(job, q, "$v:=sum($v);");
        return Stream.of(
                new Story(
                        "null in a group's key",
                        sums,
                        "NULL,a,1 NULL,b,2 /",
                        "NULL,a,1 NULL,b,2 NULL,c,4 /",
                        "NULL,NULL,7"),
                new Story(
                        "null in a deleted row",
                        (job, q, r) -> job.cleanse(q),
                        "NULL,NULL,1 1,a,NULL /",
                        "1,a,NULL /",
                        "1,a,NULL"),
                new Story(
                        "null in a join key",
                        (job, q, r) -> job.join(q, r, "$k=$k", "inner", true),
                        "NULL,a,1 /",
                        "NULL,a,1 / NULL,r,1",
                        ""),
                new Story(
                        "a real null is no padding",
                        (job, q, r) -> slaveValue(job, q, r),
                        "1,a,0 / 1,r,NULL",
                        "1,a,0 / 1,r,NULL 1,s,5",
                        "1,a,NULL 1,a,5"),
                new Story(
                        "padding comes back",
                        (job, q, r) -> slaveValue(job, q, r),
                        "1,a,0 / 1,r,5",
                        "1,a,0 /",
                        "1,a,NULL"),
                new Story(
                        "the cross term of a self-join",
                        (job, q, r) -> job.join(q, q, "$v=$k", "inner", true),
                        "1,a,1 /",
                        "1,a,1 2,b,3 3,c,2 /",
                        "1,a,1 2,b,3 3,c,2"),
                new Story(
                        "several sources change at once",
                        (job, q, r) -> slaveValue(job, q, r),
                        "1,a,0 2,b,0 / 1,r,5 2,r,6",
                        "2,b,0 3,c,0 / 2,r,7 3,r,8",
                        "2,b,7 3,c,8"),
                new Story("a sum of 0 is no empty group", sums, "1,a,2 /", "1,a,2 1,b,-2 /", "1,NULL,0"),
                new Story(
                        "groups cross a later filter",
                        (job, q, r) -> job.filter(sums.of(job, q, r), "$in.0.v > 5"),
                        "1,a,6 2,a,5 /",
                        "1,a,6 1,b,-1 2,a,5 2,b,1 /",
                        "2,NULL,6"),
                new Story(
                        "the minimum is deleted",
                        (job, q, r) -> aggregate(job, q, "$v:=min($v);"),
                        "1,a,1 1,b,2 1,c,3 /",
                        "1,b,2 1,c,3 /",
                        "1,NULL,2"),
                new Story(
                        "nothing changes",
                        (job, q, r) -> slaveValue(job, q, r),
                        "1,a,0 / 1,r,5",
                        "1,a,0 / 1,r,5",
                        "1,a,5"));
    }

    @ParameterizedTest
    @MethodSource({"errata", "shipped"})
    void everyStrategyGivesTheRightRows(Story story) {
        JobGraph job = new JobGraph();
        Port q = job.source("q");
        Port r = job.source("r");
        job.target("p", story.shape().of(job, q, r));
        job.target("both", job.node("CONCATENATE", List.of(q, r)));
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        for (Strategy strategy : Strategy.values()) {
            trial.derive(strategy.text(), strategy, Form.STOCK, false);
        }
        trial.derive("changes", Strategy.MAGIC, Form.STOCK, true);
        for (String state : List.of(story.before(), story.after())) {
            String[] sources = state.split("/", -1);
            trial.set("q", rows(sources[0]));
            trial.set("r", rows(sources[1]));
            Map<String, List<String>> expected = Trial.asBags(trial.full());
            assertThat(Trial.asBags(trial.apply("changes"))).isEqualTo(expected);
            for (Strategy strategy : Strategy.values()) {
                assertThat(Trial.asBags(trial.run(strategy.text())))
                        .as(strategy.text())
                        .isEqualTo(expected);
            }
        }
        assertThat(trial.run("magic").get("p"))
                .map(row -> String.join(",", List.of(row.split("\\|")).subList(0, 3)))
                .containsExactlyInAnyOrderElementsOf(Stream.of(story.expected().split(" "))
                        .filter(row -> !row.isEmpty())
                        .toList());
    }

    @Test
    void floatingPointSumsDoNotDrift() {
        Trial trial = trial((job, q) -> aggregate(job, q, "$x:=sum($x);"), Strategy.MAGIC, false);
        trial.set("q", List.of("1|a|0|t|0.1", "1|a|0|t|1.0E16"));
        trial.run("derived");
        trial.set("q", List.of("1|a|0|t|0.1"));
        assertThat(trial.run("derived").get("p")).containsExactly("1|NULL|NULL|NULL|0.1");
    }

    @Test
    void aRowThatIsInsertedAndUpdatedInOneBatchAppearsOnce() {
        Trial trial = trial((job, q) -> aggregate(job, q, "$v:=sum($v);"), Strategy.MAGIC, true);
        trial.set("q", rows("1,a,2"), rows("1,a,1 1,a,2"), rows("1,a,1"));
        assertThat(trial.apply("derived").get("p")).containsExactly("1|NULL|2|NULL|NULL");
    }

    @Test
    void aReportedDeleteOfARowThatWasNotThereIsAnError() {
        Trial trial = trial(JobGraph::cleanse, Strategy.CACHED, true);
        trial.set("q", rows("1,a,1"));
        trial.apply("derived");
        trial.set("q", rows("1,a,1 2,b,2"), rows("2,b,2"), rows("9,z,9"));
        assertThatThrownBy(() -> trial.apply("derived")).hasMessageContaining("delete");
        trial.set("q", rows("1,a,1 2,b,2"), rows("2,b,2"), List.of());
        assertThat(trial.apply("derived").get("p")).hasSize(2);
    }

    @Test
    void changeFilesThatHideTheOldWinnerStopTheRun() {
        Trial trial = trial((job, q) -> job.join(q, q, "$k=$k", "inner", false), Strategy.MAGIC, true);
        trial.set("q", rows("1,a,1 1,b,2"));
        trial.apply("derived");
        trial.set("q", rows("1,b,2"));
        assertThatThrownBy(() -> trial.apply("derived")).hasMessageContaining("the result depends on their order");
    }

    private Trial trial(BiFunction<JobGraph, Port, Port> shape, Strategy strategy, boolean changeFiles) {
        JobGraph job = new JobGraph();
        job.target("p", shape.apply(job, job.source("q")));
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        trial.derive("derived", strategy, Form.STOCK, changeFiles);
        return trial;
    }

    private static List<String> rows(String text) {
        return Stream.of(text.split(" "))
                .filter(row -> !row.isEmpty())
                .map(row -> row.replace(',', '|') + "|t|0.5")
                .toList();
    }

    private static Port firstColumn(JobGraph job, Port rows) {
        return job.map(rows, "$out.0.k = $in.0.k;");
    }

    private static Port distinct(JobGraph job, Port rows) {
        return aggregate(job, rows, "$v:=countunique($k);");
    }

    private static Port aggregate(JobGraph job, Port rows, String mapping) {
        return job.node(
                "AGGREGATE",
                List.of(rows),
                "aggregateKey",
                "k",
                "mapping",
                "$k:=$k;" + mapping,
                "sorted",
                "false",
                "equalNULL",
                "true");
    }

    /** Port 0 is the difference. */
    private static Port intersection(JobGraph job, Port left, Port right) {
        Port ports = job.node(
                "DATA_INTERSECTION",
                List.of(job.sort(left, "k(a)"), job.sort(right, "k(a)")),
                "joinKey",
                "$k=$k",
                "transform",
                JobGraph.code("$out.0.* = $in.0.*; return ALL;"));
        job.target("parts", job.node("CONCATENATE", List.of(ports, ports.port(1), ports.port(2))));
        return ports;
    }

    private static Port slaveValue(JobGraph job, Port driver, Port slave) {
        return job.node(
                "EXT_HASH_JOIN",
                List.of(driver, slave),
                "joinKey",
                "$k=$k",
                "joinType",
                "leftOuter",
                "slaveDuplicates",
                "true",
                "transform",
                JobGraph.code("$out.0.* = $in.0.*; $out.0.v = $in.1.v; return ALL;"));
    }

    @Test
    void aGatherKeepsTheOrderWithinEachInput() {
        JobGraph job = new JobGraph();
        Port gathered = job.node("SIMPLE_GATHER", List.of(job.cleanse(job.source("q")), job.source("r")));
        String counting =
                "//#CTL2\ninteger n;\nfunction integer transform() { $out.0.* = $in.0.*; $out.0.v = ++n; return OK; }";
        job.target("numbered", job.node("REFORMAT", List.of(gathered), "transform", counting));
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        trial.derive("magic", Strategy.MAGIC, TaskNodes.Form.STOCK, false);
        trial.set("r", List.of());
        for (String first : List.of("old", "new")) {
            trial.set("q", List.of("1|x|0|" + first + "|0", "2|x|0|same|0"));
            assertThat(trial.run("magic")).isEqualTo(trial.full());
        }
    }
}
