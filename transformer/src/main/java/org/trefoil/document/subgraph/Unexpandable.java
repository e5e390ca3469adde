package org.trefoil.document.subgraph;

/** Leaves a SUBGRAPH node as it is. */
final class Unexpandable extends RuntimeException {
    private final String reason;

    /** @param reason completes "The subgraph was not expanded because" */
    Unexpandable(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }

    static void unless(boolean condition, String reason) {
        if (!condition) {
            throw new Unexpandable(reason);
        }
    }
}
