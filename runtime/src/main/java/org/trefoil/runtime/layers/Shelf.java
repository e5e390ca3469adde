package org.trefoil.runtime.layers;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Scratch;
import org.trefoil.runtime.store.StoredFile;

/** The files of one task, by name: those of the last run, and those that it keeps for the next. */
public record Shelf(Unit unit, Host task) {
    Scratch scratch() {
        return unit.scratch;
    }

    @Nullable
    Blocks old(String name) throws IOException {
        StoredFile file = unit.oldFile(task, name);
        return file == null ? null : Blocks.stored(this, file);
    }

    void keep(String name, Blocks file) throws IOException {
        unit.keep(task, name, file.seal());
    }

    /** The run cannot go back to rows that it has passed over, so the next one starts anew. */
    RuntimeException damaged(String fileName) {
        unit.discredit();
        return new TaskException(
                "The state file " + fileName + " is damaged. Run the graph again: that will be a full load.");
    }
}
