package org.trefoil.incremental.operator;

import org.trefoil.plan.Operator;

/** @param oneProject whether the state says what targets have been given, and so is no mere short cut */
public record OpenState(String directory, String owner, boolean oneProject) implements Operator.Own {
    @Override
    public String text() {
        return "open state";
    }
}
