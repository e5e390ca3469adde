package org.trefoil.incremental.operator;

import org.trefoil.plan.Operator;

/** Replaces the state in one step, once all else has succeeded. */
public record CommitState() implements Operator.Own {
    @Override
    public String text() {
        return "commit state";
    }
}
