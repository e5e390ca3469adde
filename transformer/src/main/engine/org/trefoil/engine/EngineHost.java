package org.trefoil.engine;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jetel.component.AbstractGenericTransform;
import org.jetel.exception.ComponentNotReadyException;
import org.jetel.graph.InputPort;
import org.jetel.graph.InputPortDirect;
import org.jetel.graph.Node;
import org.jetel.graph.OutputPort;
import org.jetel.graph.OutputPortDirect;
import org.jetel.util.bytes.CloverBuffer;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Host;
import org.trefoil.runtime.Layout;
import org.trefoil.runtime.Row;
import org.trefoil.runtime.Task;

/** A node of the Clover engine as a task sees it. The superclass is the engine's public way to files and the log. */
public class EngineHost extends AbstractGenericTransform implements Host {
    private final Node node;

    // Filled on first use: most hosts are made only to look at their attributes.
    private final SortedMap<Integer, Layout> inputs = new TreeMap<>();
    private final SortedMap<Integer, Layout> outputs = new TreeMap<>();

    private final InputPortDirect[] inPorts;
    private final OutputPortDirect[] outPorts;
    private final CloverBuffer[] inBuffers;
    private final CloverBuffer[] outBuffers;
    private final NotNullFields[] notNull;
    private final boolean onlyRoutes;

    public EngineHost(Node node) {
        this.node = node;
        setNode(node);
        inPorts = new InputPortDirect[node.getInputPortsMaxIndex() + 1];
        inBuffers = new CloverBuffer[inPorts.length];
        notNull = new NotNullFields[inPorts.length];
        Task task = taskOf(node);
        onlyRoutes = task != null && task.onlyRoutes();
        for (int port = 0; port < inPorts.length; port++) {
            inPorts[port] = node.getInputPortDirect(port);
            inBuffers[port] = CloverBuffer.allocate(256, Integer.MAX_VALUE);
        }
        outPorts = new OutputPortDirect[node.getOutputPortsMaxIndex() + 1];
        outBuffers = new CloverBuffer[outPorts.length];
        for (int port = 0; port < outPorts.length; port++) {
            outPorts[port] = node.getOutputPortDirect(port);
            outBuffers[port] = CloverBuffer.allocate(256, Integer.MAX_VALUE);
        }
    }

    private static @Nullable Task taskOf(Node node) {
        boolean fromXml = node.getAttributes() != null;
        return fromXml ? Task.of(node.getType(), node.getAttributes().getProperty(Attributes.TASK)) : null;
    }

    @Override
    public void execute() {
        throw new IllegalStateException("A host is not a transform.");
    }

    @Override
    public Task task() {
        return Objects.requireNonNull(taskOf(node), "Attribute " + Attributes.TASK + " names no task.");
    }

    @Override
    public @Nullable String attribute(String name) {
        return node.getAttributes().getProperty(name);
    }

    @Override
    public SortedMap<Integer, Layout> inputs() {
        if (inputs.isEmpty()) {
            for (InputPort port : node.getInPorts()) {
                inputs.put(port.getInputPortNumber(), new EngineLayout(port.getMetadata()));
            }
        }
        return inputs;
    }

    @Override
    public SortedMap<Integer, Layout> outputs() {
        if (outputs.isEmpty()) {
            for (OutputPort port : node.getOutPorts()) {
                outputs.put(port.getOutputPortNumber(), new EngineLayout(port.getMetadata()));
            }
        }
        return outputs;
    }

    @Override
    public boolean read(int port, Row row) throws IOException, InterruptedException {
        if (!node.runIt()) {
            throw new InterruptedException();
        }
        boolean found = inPorts[port].readRecordDirect(inBuffers[port]);
        if (found) {
            EngineLayout.append(inBuffers[port], row.clear());
        }
        if (found && !onlyRoutes) {
            if (notNull[port] == null) {
                notNull[port] =
                        new NotNullFields(inPorts[port].getMetadata(), Objects.requireNonNull(inputs().get(port)));
            }
            notNull[port].fill(row);
        }
        return found;
    }

    @Override
    public void write(int port, Row row) throws IOException, InterruptedException {
        outPorts[port].writeRecordDirect(
                outBuffers[port].clear().put(row.data, 0, row.length).flip());
    }

    @Override
    public void close(int port) throws IOException, InterruptedException {
        outPorts[port].eof();
    }

    @Override
    public List<Host> tasks() {
        List<Host> tasks = new ArrayList<>();
        for (Node other : new TreeMap<>(getGraph().getNodes()).values()) {
            if (taskOf(other) != null) {
                tasks.add(new EngineHost(other));
            }
        }
        return tasks;
    }

    @Override
    public Path path(String url) {
        return getFile(url).toPath();
    }

    @Override
    public InputStream open(String url) throws IOException {
        return getInputStream(url);
    }

    @Override
    public void setEntry(String name, String value) {
        try {
            getGraph().getDictionary().setValue(name, value);
        } catch (ComponentNotReadyException e) {
            throw new IllegalStateException("Declare the dictionary entry " + name + " as a string.", e);
        }
    }

    @Override
    public void warn(String message) {
        getLogger().warn(message);
    }

    @Override
    public List<Path> classPath(String type) {
        List<URL> urls = new ArrayList<>(List.of(getGraph().getRuntimeContext().getRuntimeClassPath()));
        urls.addAll(List.of(getGraph().getRuntimeContext().getCompileClassPath()));
        for (Node other : new TreeMap<>(getGraph().getNodes()).values()) {
            if (type.equals(other.getType()) && other.getClass().getClassLoader() instanceof URLClassLoader plugin) {
                urls.addAll(List.of(plugin.getURLs()));
            }
        }
        List<Path> entries = new ArrayList<>();
        for (URL url : urls) {
            entries.add(path(url.toString()));
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            entries.add(Path.of(entry).toAbsolutePath());
        }
        return entries;
    }

    /** A build of the open engine has no version, so the size of its jar tells builds apart. */
    @Override
    public String engine() {
        String jar =
                Node.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        return String.join(
                " ",
                "clover",
                Node.class.getPackage().getImplementationVersion(),
                String.valueOf(new File(URLDecoder.decode(jar, StandardCharsets.UTF_8)).length()),
                getGraph().getRuntimeContext().getLocale(),
                getGraph().getRuntimeContext().getTimeZone());
    }
}
