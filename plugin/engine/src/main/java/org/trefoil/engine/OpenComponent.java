package org.trefoil.engine;

import java.io.IOException;
import org.jetel.exception.AttributeNotFoundException;
import org.jetel.exception.JetelRuntimeException;
import org.jetel.graph.Node;
import org.jetel.graph.Result;
import org.jetel.graph.TransformationGraph;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.clover.OpenState;
import org.w3c.dom.Element;

/** Opens the state, and commits or abandons it when the engine says how the graph has ended. */
public final class OpenComponent extends TaskComponent {
    private volatile @Nullable OpenState state;

    private OpenComponent(String id) {
        super(id);
    }

    public static Node fromXML(TransformationGraph graph, Element element) throws AttributeNotFoundException {
        return new OpenComponent(idOf(graph, element));
    }

    @Override
    protected Result execute() throws IOException {
        abandon();
        state = new OpenState(this, PluginHost.transformOf(this));
        return Result.FINISHED_OK;
    }

    @Override
    public void commit() {
        super.commit();
        OpenState open = state;
        try {
            if (open != null) {
                open.commit();
            }
        } catch (IOException e) {
            throw new JetelRuntimeException("The state could not be committed. The last run's stays in force.", e);
        }
    }

    @Override
    public void rollback() {
        super.rollback();
        abandon();
    }

    @Override
    public synchronized void free() {
        super.free();
        abandon();
    }

    private void abandon() {
        OpenState open = state;
        state = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            throw new JetelRuntimeException(e);
        }
    }
}
