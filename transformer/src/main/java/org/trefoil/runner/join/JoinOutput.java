package org.trefoil.runner.join;

import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.trefoil.runner.code.ErrorActions;
import org.trefoil.runner.code.NodeCode;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Setup;
import org.trefoil.schema.Schema;

/** The output side of the joins: a transform into port 0, and the unmatched drivers of an inner join into port 1. */
final class JoinOutput {
    /** The attribute {@code joinType}. */
    enum JoinType {
        INNER,
        LEFTOUTER,
        FULLOUTER
    }

    /** The rows of a side that has no match. */
    static final List<Object[]> MISSING = Collections.singletonList(null);

    private final NodeCode script;
    private final ErrorActions errors;

    JoinOutput(Setup setup, List<Schema> inputs) {
        script = NodeCode.required(setup, "transform", "transformURL", inputs, List.of(setup.output(0)));
        errors = ErrorActions.of(setup.attributes());
        setup.requireSameRecord(0, 1);
    }

    /** Calls {@code action} for each choice of one row from each side. The last side varies fastest. */
    static void combinations(List<List<Object[]>> sides, Consumer<Object[][]> action) {
        combine(sides, new Object[sides.size()][], 0, action);
    }

    private static void combine(List<List<Object[]>> sides, Object[][] chosen, int side, Consumer<Object[][]> action) {
        if (side == chosen.length) {
            action.accept(chosen);
            return;
        }
        for (Object[] row : sides.get(side)) {
            chosen[side] = row;
            combine(sides, chosen, side + 1, action);
        }
    }

    void write(List<List<Object[]>> sides, Ports ports) {
        combinations(sides, rows -> {
            script.resetOutputs();
            writeWithoutReset(rows, ports);
        });
    }

    /** Fields that the transform does not assign keep the values of its last call. */
    void writeWithoutReset(Object[][] rows, Ports ports) {
        script.inputs(rows);
        if (errors.accepts(script.code("transform"))) {
            ports.write(0, script.output(0));
        }
    }
}
