package org.trefoil.engine;

import java.io.File;
import java.io.IOException;
import java.util.Objects;
import org.jetel.component.MetadataProvider;
import org.jetel.exception.AttributeNotFoundException;
import org.jetel.exception.ComponentNotReadyException;
import org.jetel.exception.ConfigurationStatus;
import org.jetel.exception.JetelRuntimeException;
import org.jetel.exception.TempFileCreationException;
import org.jetel.graph.Node;
import org.jetel.graph.Result;
import org.jetel.graph.TransformationGraph;
import org.jetel.graph.modelview.MVMetadata;
import org.jetel.graph.modelview.impl.MetadataPropagationResolver;
import org.jetel.util.property.ComponentXMLAttributes;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.clover.OpenState;
import org.trefoil.runtime.clover.Print;
import org.trefoil.runtime.dispatch.Tasks;
import org.trefoil.runtime.host.Host;
import org.w3c.dom.Element;

/** A component that runs the task that its type names. */
public class TaskComponent extends Node implements MetadataProvider {
    private @Nullable File temporaryFolder;

    TaskComponent(String id) {
        super(id);
    }

    /** The engine's way to make a component. It hands over the other attributes itself. */
    public static Node fromXML(TransformationGraph graph, Element element) throws AttributeNotFoundException {
        return new TaskComponent(idOf(graph, element));
    }

    static String idOf(TransformationGraph graph, Element element) throws AttributeNotFoundException {
        return new ComponentXMLAttributes(element, graph).getString(XML_ID_ATTRIBUTE);
    }

    @Override
    public ConfigurationStatus checkConfig(ConfigurationStatus status) {
        super.checkConfig(status);
        // The engine reports an edge without metadata itself.
        if (getGraph().getEdges().values().stream().allMatch(edge -> edge.getMetadata() != null)) {
            try {
                Host host = new PluginHost(this);
                Tasks.check(host);
                Print.check(host);
            } catch (TaskException e) {
                status.addError(this, e.attribute(), e.getMessage());
            }
        }
        return status;
    }

    @Override
    protected Result execute()
            throws IOException, InterruptedException, ComponentNotReadyException, TempFileCreationException {
        PluginHost host = new PluginHost(this);
        if (host.task() == Task.PRINT) {
            new Print(host).run();
        } else if (!host.task().usesState()) {
            temporaryFolder = getAuthorityProxy().newTempDir("trefoil", -1);
            Tasks.run(host, temporaryFolder.toPath());
        } else if (getGraph().getDictionary().getValue(Attributes.STATE_ENTRY) instanceof OpenState state) {
            state.run(host);
        } else {
            throw new JetelRuntimeException("No state is open. Put a TREFOIL_OPEN in an earlier phase.");
        }
        return runIt ? Result.FINISHED_OK : Result.ABORTED;
    }

    /** A task may leave a file for another node of its phase. */
    @Override
    public void postExecute() throws ComponentNotReadyException {
        super.postExecute();
        if (temporaryFolder != null) {
            for (File file : Objects.requireNonNullElse(temporaryFolder.listFiles(), new File[0])) {
                file.delete();
            }
            temporaryFolder.delete();
        }
    }

    @Override
    public @Nullable MVMetadata getInputMetadata(int port, MetadataPropagationResolver resolver) {
        return new PortRecords(this, resolver).input(port);
    }

    @Override
    public @Nullable MVMetadata getOutputMetadata(int port, MetadataPropagationResolver resolver) {
        return new PortRecords(this, resolver).output(port);
    }
}
