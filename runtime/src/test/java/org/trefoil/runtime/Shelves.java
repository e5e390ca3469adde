package org.trefoil.runtime;

import java.io.IOException;
import java.nio.file.Path;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.state.State;

/** Runs of one task whose files a test handles itself. */
public final class Shelves {
    private Shelves() {}

    public interface Work {
        void on(Shelf shelf) throws IOException, InterruptedException;
    }

    /** One run, which finds what the last run in the folder has kept. */
    public static void run(Path folder, Work work) throws IOException, InterruptedException {
        MemoryGraph graph = new MemoryGraph(folder);
        MemoryNode task = graph.node(Task.REPLAY, Attributes.UNIT, "unit", Attributes.SLOT, "slot");
        try (State state = graph.open()) {
            Shelf shelf = new Shelf(state.unitOf(task), task);
            work.on(shelf);
            shelf.unit().finish(task);
            state.commit();
        }
    }
}
