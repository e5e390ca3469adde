package org.trefoil.incremental.operator;

import org.trefoil.plan.Operator;

/**
 * A projection whose code is checked before each run, so that it may be edited to do less.
 *
 * @param anyOrder whether the order of its rows is free
 */
public record Memo(Operator project, boolean anyOrder) implements Operator.Own {
    @Override
    public String text() {
        return "memo";
    }
}
