package org.trefoil.verify;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files of a writer, or the tables of a database. */
interface Target {
    /** What of a target's order is promised. */
    record Order(boolean exact, List<String> sortKey) {
        static final Order NONE = new Order(false, List.of());
        static final Order EXACT = new Order(true, List.of());
    }

    Order order();

    /** Before a run of the rewritten graphs, makes room for what only they write. */
    default void prepare(Sandbox rewritten) throws IOException {}

    /** Before a run of the originals, removes what a declaration says is to be replaced. */
    void clear(Sandbox original) throws IOException;

    /** What the originals wrote, by the name of the file or table. */
    Map<String, TargetContent> expected(Sandbox original) throws IOException;

    /**
     * What the rewritten graphs wrote.
     *
     * @param previous what the originals wrote in the last round that was compared
     */
    Map<String, TargetContent> actual(
            Sandbox rewritten, Map<String, TargetContent> expected, Optional<Map<String, TargetContent>> previous)
            throws IOException;
}
