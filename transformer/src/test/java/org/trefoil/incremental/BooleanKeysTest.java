package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.JobGraph.Port;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.testing.EmbeddedClover;

/** Null booleans match in a hash table, and not in sorted rows. */
class BooleanKeysTest {
    private static final List<String> FIRST = List.of("1|a|1|a|NULL");
    private static final List<String> BOTH = List.of("1|a|1|a|NULL", "2|b|1|b|NULL");

    @TempDir
    Path folder;

    private final JobGraph job = new JobGraph(Field.of("x", FieldType.BOOLEAN));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHashJoinMatchesThem(boolean onTheEngine) {
        job.target("p", job.join(job.source("r"), job.source("q"), "x", "inner", true));
        Trial trial = trial(onTheEngine);
        trial.set("r", FIRST);

        assertThat(afterAnInsert(trial)).containsExactly("1|a|1|a+a|NULL", "1|a|1|a+b|NULL");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSortedAggregateKeepsThemApart(boolean onTheEngine) {
        List<Port> sorted = List.of(job.sort(job.source("q"), "x(a)"));
        job.target("p", job.node("AGGREGATE", sorted, "aggregateKey", "x", "mapping", "$k:=sum($k);"));

        assertThat(afterAnInsert(trial(onTheEngine))).containsExactly("1|NULL|NULL|NULL|NULL", "2|NULL|NULL|NULL|NULL");
    }

    private Trial trial(boolean onTheEngine) {
        return new Trial(job, folder, onTheEngine ? new EmbeddedClover() : new BuiltinEngine());
    }

    private static List<String> afterAnInsert(Trial trial) {
        trial.derive("derived", Strategy.AUTO, Form.STOCK, true);
        trial.set("q", FIRST);
        trial.apply("derived");
        trial.set("q", BOTH);
        trial.set("r", trial.rows("r"));
        List<String> applied = Objects.requireNonNull(trial.apply("derived").get("p"));
        assertThat(trial.full()).containsEntry("p", applied);
        return applied;
    }
}
