package org.trefoil.runner.core;

/** Something that makes the engine fail the graph too. The message is the cause. */
public final class Failure extends RuntimeException {
    public Failure(String cause) {
        super(cause);
    }

    public Failure(String cause, Throwable behind) {
        super(cause, behind);
    }
}
