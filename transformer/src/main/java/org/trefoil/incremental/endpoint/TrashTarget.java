package org.trefoil.incremental.endpoint;

import java.util.Optional;
import org.trefoil.incremental.FullLoad;
import org.trefoil.plan.Step;

/** A TRASH that shows nothing of its rows. */
record TrashTarget(Step whole) implements Target {
    static Optional<Target> of(FullLoad load, Step writer) {
        return writer.node().type().equals("TRASH") && writer.node().settings().isEmpty()
                ? Optional.of(new TrashTarget(writer))
                : Optional.empty();
    }

    @Override
    public boolean discards() {
        return true;
    }
}
