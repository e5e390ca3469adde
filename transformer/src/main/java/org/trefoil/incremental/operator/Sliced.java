package org.trefoil.incremental.operator;

import java.util.Map;
import java.util.Optional;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.runtime.Task;

/**
 * One of the steps that let the user's own steps see only the stale slices of their inputs.
 *
 * @param settings its attributes, beside those of its unit
 * @param original where slices begin or end, the flow of the unit's original steps that it equals
 */
public record Sliced(Task task, StateUnit unit, String slot, Map<String, String> settings, Optional<Flow> original)
        implements Operator.Own {
    @Override
    public String text() {
        return task.text();
    }
}
