package org.trefoil.incremental.endpoint;

/** A reader that tells nothing. */
record ComparedSource() implements Source {
    @Override
    public boolean isDeclared() {
        return false;
    }
}
