package org.trefoil.runtime;

import org.jspecify.annotations.Nullable;

/** A failure whose message tells the user the cause and the remedy. */
public final class TaskException extends RuntimeException {
    private final @Nullable String attribute;

    public TaskException(String message) {
        super(message);
        attribute = null;
    }

    public TaskException(String attribute, String problem) {
        super("Attribute " + attribute + ": " + problem);
        this.attribute = attribute;
    }

    /** The attribute that is wrong, if one is. */
    public @Nullable String attribute() {
        return attribute;
    }
}
