package org.trefoil.incremental.operator;

import java.util.List;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Tag;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Provenance;

/**
 * Applies changes to a stored result, and gives all of it.
 *
 * @param original the flow of the unit's original steps that it equals
 */
public record Maintain(StateUnit unit, String slot, Tag tag, Flow original) implements Operator.Own {
    public Flow on(Steps steps, Flow changes) {
        String name = original.step().name();
        return steps.because(Provenance.Role.STATE, "maintain", "It keeps the result of " + name + ".")
                .logical(this, "Maintain: " + name, List.of(changes), original.outlet());
    }

    @Override
    public String text() {
        return "maintain";
    }
}
