package org.trefoil.incremental.operator;

import org.trefoil.component.Dependencies;
import org.trefoil.plan.Operator;

/** Stops a run if a file or parameter has changed that no state watches. */
public record Check(Dependencies dependencies) implements Operator.Own {
    @Override
    public String text() {
        return "check";
    }
}
