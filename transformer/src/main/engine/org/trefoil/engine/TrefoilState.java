package org.trefoil.engine;

import java.io.IOException;
import java.util.function.Consumer;
import org.jetel.component.AbstractGenericTransform;
import org.jetel.exception.ComponentNotReadyException;
import org.jetel.exception.JetelRuntimeException;
import org.jetel.graph.Node;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Host;
import org.trefoil.runtime.State;
import org.trefoil.runtime.Task;

/**
 * Holds the state for one run of a graph. Each inline class has a class loader of its own, so the other tasks' nodes
 * find this object in the dictionary and know it only as a consumer of nodes.
 */
public final class TrefoilState extends AbstractGenericTransform implements Consumer<Node> {
    private volatile @Nullable State state;

    @Override
    public void execute() throws IOException, ComponentNotReadyException {
        free();
        if (getGraph().getDictionary().getValue(Attributes.STATE_ENTRY) != null) {
            throw new JetelRuntimeException("The graph has a state open already. Commit it in an earlier phase.");
        }
        state = new State(new EngineHost(getNode()));
        getGraph().getDictionary().setValue(Attributes.STATE_ENTRY, this);
    }

    @Override
    public void accept(Node node) {
        Host host = new EngineHost(node);
        if (host.task() != Task.PRINT) {
            run(host);
            return;
        }
        try {
            new Print(host, node).run();
        } catch (IOException | InterruptedException e) {
            throw new JetelRuntimeException(e);
        }
    }

    public void run(Host host) {
        State open = state;
        if (open == null) {
            throw new JetelRuntimeException("The state is closed. Put the commit in the last phase.");
        }
        try {
            open.run(host);
        } catch (IOException | InterruptedException e) {
            throw new JetelRuntimeException(e);
        }
        if (!open.isOpen()) {
            free();
        }
    }

    /** Commits, unless a node has done so. */
    public void commit() throws IOException {
        State open = state;
        try {
            if (open != null) {
                open.commit();
            }
        } finally {
            free();
        }
    }

    /** The engine calls this after every run, also a failed one. */
    @Override
    public void free() {
        try (State open = state) {
            state = null;
            if (open != null) {
                getGraph().getDictionary().setValue(Attributes.STATE_ENTRY, null);
            }
        } catch (IOException | ComponentNotReadyException e) {
            throw new JetelRuntimeException(e);
        }
    }
}
