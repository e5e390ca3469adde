package org.trefoil.runner.core;

/** Something that the built-in runner cannot run as the engine would. The message names it. */
public final class Refusal extends RuntimeException {
    public Refusal(String what) {
        super(what);
    }
}
