package org.trefoil.runtime.clover;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.dispatch.Tasks;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.state.State;

/**
 * The state during one run of a graph, which the other tasks' nodes find in the dictionary. The inline code of a stock
 * node has a class loader of its own, and so knows this class only by the JDK's interfaces.
 */
public final class OpenState implements Consumer<Object>, Closeable {
    private final CloverHost opener;
    private final State state;

    /** Runs the task {@code open}. The loader in a stock graph calls this, with the arguments of a {@link CloverHost}. */
    public OpenState(Object node, Object transform) throws IOException {
        opener = new CloverHost(node, transform);
        if (opener.entry(Attributes.STATE_ENTRY) != null) {
            throw new TaskException("The graph has a state open already. Commit it in an earlier phase.");
        }
        // No writer has emptied its file yet.
        for (Host task : opener.tasks()) {
            Print.check(task);
        }
        state = new State(opener);
        opener.putEntry(Attributes.STATE_ENTRY, this);
    }

    /** Runs the task of a stock node. */
    @Override
    public void accept(Object node) {
        CloverHost host = new CloverHost(node, opener.transform);
        try {
            if (host.task() == Task.PRINT) {
                new Print(host).run();
            } else {
                run(host);
            }
        } catch (IOException | InterruptedException e) {
            throw Api.unchecked(e);
        }
    }

    public void run(Host host) throws IOException, InterruptedException {
        Tasks.run(host, state);
        if (!state.isOpen()) {
            close();
        }
    }

    /** Commits, unless a node has done so. */
    public void commit() throws IOException {
        try {
            if (state.isOpen()) {
                state.commit();
            }
        } finally {
            close();
        }
    }

    /** Abandons what is not committed. */
    @Override
    public void close() throws IOException {
        try (state) {
            if (equals(opener.entry(Attributes.STATE_ENTRY))) {
                opener.putEntry(Attributes.STATE_ENTRY, null);
            }
        }
    }
}
