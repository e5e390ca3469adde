package org.trefoil.engine;

import org.jetel.component.AbstractGenericTransform;
import org.jetel.graph.ContextProvider;
import org.jetel.graph.Node;
import org.trefoil.runtime.clover.CloverHost;

/** A host whose extra threads may also write: an edge that spills asks for the context of its thread. */
final class PluginHost extends CloverHost {
    private final Node node;

    PluginHost(Node node) {
        super(node, transformOf(node));
        this.node = node;
    }

    /** The engine's public way to a graph's files. */
    static AbstractGenericTransform transformOf(Node node) {
        AbstractGenericTransform transform = new AbstractGenericTransform() {
            @Override
            public void execute() {
                throw new IllegalStateException("This transform only finds files.");
            }
        };
        transform.setNode(node);
        return transform;
    }

    @Override
    public Thread thread(Runnable work) {
        return new Thread(
                () -> {
                    ContextProvider.Context context = ContextProvider.registerNode(node);
                    try {
                        work.run();
                    } finally {
                        ContextProvider.unregister(context);
                    }
                },
                Thread.currentThread().getName());
    }
}
