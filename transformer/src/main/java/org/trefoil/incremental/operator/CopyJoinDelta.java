package org.trefoil.incremental.operator;

import java.util.Set;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/**
 * The delta of a join that only copies fields, on tagged inputs.
 *
 * @param changing the inputs that may have changes
 */
public record CopyJoinDelta(Step original, CopyJoin join, Set<Integer> changing) implements Operator.Own {
    @Override
    public String text() {
        return "join delta";
    }
}
