package org.trefoil.incremental.operator;

import java.util.List;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Provenance;

/**
 * Lets rows into the derived steps of a unit while the files and parameters that they rely on are unchanged.
 *
 * @param original the flow that the unit's original steps read
 */
public record Guard(StateUnit unit, Flow original) implements Operator.Own {
    /** The rows themselves, if nothing can change under the unit. */
    public static Flow on(Steps steps, StateUnit unit, Flow rows) {
        return unit.mayBeBypassed()
                ? steps.because(
                                Provenance.Role.STATE,
                                "gate",
                                "It turns to the original steps if their code has changed.")
                        .logical(
                                new Guard(unit, rows),
                                "Check code: " + rows.step().name(),
                                List.of(rows),
                                rows.outlet())
                : rows;
    }

    @Override
    public String text() {
        return "guard";
    }
}
