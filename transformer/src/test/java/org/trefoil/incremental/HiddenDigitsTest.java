package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.JobGraph.Port;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.testing.EmbeddedClover;

/** A decimal of over 18 digits keeps those past its scale, and a sum shows whether they were cut off on the way. */
class HiddenDigitsTest {
    private static final List<String> ROWS = List.of("1|a|1|One|1.59", "1|b|2|Two|1.59");
    private static final String CASES = """
            AUTO   @ copy  @ $out.0.k = $in.0.k; $out.0.x = $in.0.x; @ 3.0
            AUTO   @ copy  @ $out.0.* = $in.0.*; @ 3.1
            PUSHUP @ copy  @ $out.0.* = $in.0.*; @ 3.1
            AUTO   @ join  @ $out.0.* = $in.0.*; $out.0.t = clean($in.0.t) + $in.1.t; @ 3.1
            AUTO   @ map   @ $out.0.* = $in.0.*; $out.0.x = $in.0.x; $out.0.t = clean($in.0.t); @ 3.0
            AUTO   @ map   @ $out.0.k = 1; $out.0.x = length(clean($in.0.t)) * 0.53D; $out.0.j = toString(today() != null); @ 3.1
            """;

    @TempDir
    Path folder;

    private final JobGraph job =
            new JobGraph(Field.of("x", FieldType.DECIMAL).with("length", "20").with("scale", "1"));

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = CASES)
    void aSumGetsTheDigitsThatItGotBefore(Strategy strategy, String step, String statements, String sum) {
        assertSum(new BuiltinEngine(), strategy, step, statements, sum);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = CASES)
    @Tag("slow")
    void theEngineAgrees(Strategy strategy, String step, String statements, String sum) {
        assertSum(new EmbeddedClover(), strategy, step, statements, sum);
    }

    private void assertSum(Engine engine, Strategy strategy, String step, String statements, String sum) {
        Port rows = step.equals("copy") ? job.cleanse(job.source("q")) : job.source("q");
        String code = JobGraph.code(statements + " return ALL;");
        Port result = step.equals("map")
                ? job.map(rows, statements)
                : job.node("EXT_HASH_JOIN", List.of(rows, job.source("r")), "joinKey", "k", "transform", code);
        job.target("p", sum(result));
        Trial trial = new Trial(job, folder, engine);
        trial.set("q", ROWS);
        trial.set("r", ROWS.subList(0, 1));
        trial.derive("derived", strategy, Form.STOCK, false);

        assertThat(trial.run("derived")).isEqualTo(trial.full()).containsEntry("p", List.of("1|NULL|NULL|NULL|" + sum));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changeFilesTellRowsApartByTheirHiddenDigits(boolean onTheEngine) {
        job.target("p", sum(job.source("q")));
        Trial trial = new Trial(job, folder, onTheEngine ? new EmbeddedClover() : new BuiltinEngine());
        trial.derive("derived", Strategy.AUTO, Form.STOCK, true);
        trial.set("q", List.of("1|a|1|t|1.5"));
        trial.apply("derived");
        trial.set("q", List.of("1|a|1|t|1.5", "1|a|1|t|1.59"));

        assertThat(trial.apply("derived")).containsEntry("p", List.of("1|NULL|NULL|NULL|3.0"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAverageIsRounded(boolean onTheEngine) {
        job.target(
                "p", job.node("AGGREGATE", List.of(job.source("q")), "aggregateKey", "k", "mapping", "$x:=avg($x);"));
        Trial trial = new Trial(job, folder, onTheEngine ? new EmbeddedClover() : new BuiltinEngine());
        trial.set("q", ROWS);

        assertThat(trial.full()).containsEntry("p", List.of("NULL|NULL|NULL|NULL|1.6"));
    }

    @Test
    void aMergeJoinMeetsKeysOfAnotherScale() {
        String code = JobGraph.code("$out.0.* = $in.0.*; $out.0.t = clean($in.1.t); return ALL;");
        List<Port> inputs = List.of(job.sort(job.source("q"), "x(a)"), job.sort(job.source("r"), "x(a)"));
        job.target("p", job.node("EXT_MERGE_JOIN", inputs, "joinKey", "x", "transform", code));
        Trial trial = new Trial(job, folder, new EmbeddedClover());
        trial.derive("derived", Strategy.AUTO, Form.STOCK, true);
        trial.set("q", List.of("1|a|1|t|1"));
        trial.set("r", List.of("1|a|1|Met|1.0"));

        assertThat(trial.apply("derived")).isEqualTo(Map.of("p", List.of("1|a|1|met|1.0")));
    }

    @Test
    void aLookupMissesKeysThatDifferInHiddenDigits() {
        job.table("r", "x", false);
        String code = JobGraph.code("$out.0.* = $in.0.*; $out.0.t = clean($in.1.t) + $in.0.t; return ALL;");
        job.target(
                "p",
                job.node(
                        "LOOKUP_JOIN",
                        List.of(job.source("q")),
                        "lookupTable",
                        "r",
                        "joinKey",
                        "x",
                        "transform",
                        code));
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        trial.set("q", List.of("1|a|1|!|1.5", "2|a|1|!|1.59"));
        trial.set("r", List.of("1|a|1|Met|1.5"));
        trial.derive("derived", Strategy.AUTO, Form.STOCK, false);

        assertThat(trial.run("derived")).isEqualTo(trial.full()).containsEntry("p", List.of("1|a|1|met!|1.5"));
    }

    private Port sum(Port rows) {
        return job.node(
                "AGGREGATE", List.of(rows), "aggregateKey", "k", "sorted", "false", "mapping", "$k:=$k;$x:=sum($x);");
    }
}
