package org.trefoil.incremental.operator;

import java.util.List;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;

/**
 * Ends what a {@link Guard} or a {@link Capture} has begun: it gives the derived rows, or else the original ones.
 *
 * @param original the flow of the unit's original steps that it equals
 */
public record Rejoin(StateUnit unit, Flow original) implements Operator.Own {
    /** The derived rows themselves, if nothing can change under the unit. */
    public static Flow on(Steps steps, StateUnit unit, String name, Flow original, Flow derived) {
        return unit.mayBeBypassed()
                ? steps.logical(new Rejoin(unit, original), name, List.of(derived), derived.outlet())
                : derived;
    }

    @Override
    public String text() {
        return "rejoin";
    }
}
