package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.testing.Clover;

/** A step that cannot be cached whole still cleanses only new values. */
class CachedCallsTest {
    private static final String LOOKED_UP = "row found = lookup(table).get($in.0.k); if (found == null) return SKIP;"
            + " $out.0.t = clean($in.0.t); $out.0.j = clean(found.j);";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$out.0.t = clean($in.0.t); $out.0.j = date2str(today(), \"G\");",
                "$out.0.t = clean($in.0.t); n++; $out.0.v = n;",
                "$out.0.t = clean(nvl($in.0.t, \"\") + (today() > 2000-01-01));",
                LOOKED_UP
            })
    void onlyTheNewRowIsCleansed(String statements) {
        cleansesOnlyNewValues(statements, new BuiltinEngine());
    }

    @Test
    @Tag("slow")
    void aRehearsalRunsOnTheRealEngine() {
        cleansesOnlyNewValues(LOOKED_UP, new CloverEngine(Clover.home()));
    }

    private void cleansesOnlyNewValues(String statements, Engine engine) {
        JobGraph job = new JobGraph();
        job.table("table", false);
        String code = CtlText.program(
                JobGraph.CLEAN, "integer n;", CtlText.transform(CtlText.COPY, statements, "return ALL;"));
        job.target("p", job.node("REFORMAT", List.of(job.source("q")), "transform", code));
        Trial trial = new Trial(job, folder, engine);
        trial.set("table", List.of("1|One|0|t|0.5", "2|Two|0|t|0.5"));
        trial.set("q", List.of("1|a|1|A|0.5", "2|b|2|B|0.5", "3|c|3|C|0.5"));
        trial.derive("derived", Strategy.AUTO, Form.STOCK, false);
        trial.run("derived");
        trial.set("q", List.of("2|d|4|D|0.5", "1|a|1|A|0.5", "2|b|2|B|0.5", "3|c|3|C|0.5"));
        Map<String, List<String>> expected = trial.full();
        assertThat(trial.run("derived")).isEqualTo(expected);
        assertThat(trial.cleansed()).isEqualTo(StringUtils.countMatches(statements, "clean("));
    }
}
