package org.trefoil.diagnostic;

/** A node or its code cannot be analysed or changed safely. The message is a phrase that follows the node's name. */
public final class NotUnderstood extends RuntimeException {
    public NotUnderstood(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
