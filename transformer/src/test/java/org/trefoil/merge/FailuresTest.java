package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.MergeResult;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.merge.Drawing.Rows;

/** When one graph fails on the real engine, each target of the others is whole or as it was. */
class FailuresTest {
    private static final String OLD = "0|old|0\n";

    /** Fails on the source d, which has a row without v. */
    private static final String DOUBLE = "$out.0.v = $in.0.v * 2;";

    private final Batch batch;

    FailuresTest(@TempDir Path folder) {
        batch = new Batch(folder);
        batch.useEngine();
        batch.settings("<merge><significant type='REFORMAT'/></merge>");
    }

    /** The other graph writes the target "kept". */
    private MergeResult assertKeeps(int other) {
        batch.clearTargets();
        batch.file("out/kept", OLD);
        batch.run(batch.files().get(other), Map.of());
        String whole = batch.targets().get("kept");
        assertThat(whole).isNotEqualTo(OLD).isNotEmpty();

        MergeResult result = batch.merge();
        batch.file("out/kept", OLD);
        assertThatThrownBy(() -> result.toRun().forEach(file -> batch.run(file, Map.of())))
                .isInstanceOf(TrefoilException.class);
        assertThat(batch.targets().get("kept")).isIn(OLD, whole);
        return result;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void behindACommonBeginning(int other) {
        for (int graph = 0; graph < 2; graph++) {
            Rows rows = batch.graph().read("d").cleanse();
            (graph == other ? rows.sort("k(a)") : rows.map(DOUBLE)).write(graph == other ? "kept" : "broken");
        }
        assertThat(assertKeeps(other).matches()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"d", "missing"})
    void inACommonMiddle(String source) {
        batch.graph().read("a").map(DOUBLE).write("kept");
        batch.graph().read(source).map(DOUBLE).write("broken");
        assertThat(Batch.pools(assertKeeps(0))).hasSize(1);
    }

    @Test
    void inAStageThatARuleHasGivenMoreRows() {
        batch.file("in/e", "1|u|\n2|w|4\n");
        batch.graph().read("e").filter("$in.0.k == 2").map(DOUBLE).write("kept");
        batch.graph().read("e").map(DOUBLE).write("broken");
        assertThat(Batch.rules(assertKeeps(0))).containsExactly("Move filter");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void betweenTwoWritesOfOneTarget(boolean pooled) {
        batch.file("in/e", "1|u|\n2|w|4\n");
        Drawing twice = batch.graph();
        twice.read("c").write("kept");
        twice.nextPhase().read("c").write("staged");
        twice.nextPhase();
        Rows rows = pooled ? twice.readUrl("${OUT}/staged") : twice.read("e").filter("$in.0.k == 2");
        rows.map(DOUBLE).write("kept", "append", "true");
        batch.graph().read("e").map(DOUBLE).write("broken");
        assertKeeps(0);
    }

    @Test
    void inACheckThatWritesNothing() {
        batch.graph().read("d").sort("k(a)").write("kept");
        batch.graph().read("d").map(DOUBLE).then("TRASH");
        assertKeeps(0);
    }

    @Test
    void afterALoadThatCommitsAtItsEnd() {
        Drawing load = batch.withDatabase(batch.graph())
                .execute("create table t (k int, s varchar(9), v int)")
                .nextPhase();
        load.read("a").then("DB_OUTPUT_TABLE", "dbConnection", "DB", "dbTable", "t", "commit", "2147483647");
        batch.graph().read("d").map(DOUBLE).write("broken");
        MergeResult result = batch.merge();
        assertThatThrownBy(() -> batch.run(result.toRun(), Map.of())).isInstanceOf(TrefoilException.class);

        batch.withDatabase(batch.graph()).query("t").write("loaded");
        assertThat(batch.run(batch.files().subList(2, 3), Map.of()).get("loaded"))
                .hasLineCount(5);
    }
}
