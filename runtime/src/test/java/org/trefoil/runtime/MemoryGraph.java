package org.trefoil.runtime;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.dispatch.Tasks;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.state.State;

/** One run of some tasks over lists of rows. The test carries rows from task to task. */
final class MemoryGraph {
    final Path folder;
    final List<Host> nodes = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final Map<String, String> dictionary = new HashMap<>();
    String environment = "memory";

    @Nullable
    String doubt;

    MemoryGraph(Path folder) {
        this.folder = folder;
    }

    /** {@code attributes} are names and values in turn. */
    MemoryNode node(Task task, String... attributes) {
        MemoryNode node = new MemoryNode(this, task);
        for (int i = 0; i < attributes.length; i += 2) {
            node.attributes.put(attributes[i], attributes[i + 1]);
        }
        nodes.add(node);
        return node;
    }

    State open() throws IOException {
        return new State(node(Task.OPEN, "stateDir", "state"));
    }

    /** Runs tasks that have their inputs already, and commits. */
    void run(MemoryNode... tasks) throws IOException, InterruptedException {
        try (State state = open()) {
            for (MemoryNode task : tasks) {
                Tasks.run(task, state);
            }
            state.commit();
        }
    }
}
