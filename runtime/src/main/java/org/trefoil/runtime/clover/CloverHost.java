package org.trefoil.runtime.clover;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Printer;
import org.trefoil.runtime.host.Row;

/** A node of the Clover engine as a task sees it. */
public class CloverHost implements Host {
    final Object transform;
    private final Object node;
    private final Object graph;
    private final Properties attributes;
    private final Task task;

    // Filled on first use: most hosts are made only to look at their attributes.
    private final SortedMap<Integer, Layout> inputs = new TreeMap<>();
    private final SortedMap<Integer, Layout> outputs = new TreeMap<>();
    private final @Nullable Port[] inPorts;
    private final @Nullable Port[] outPorts;

    /** @param transform any AbstractGenericTransform of the node's graph, which is the public way to its files */
    public CloverHost(Object node, Object transform) {
        Api.findEngineOf(node);
        this.node = node;
        this.transform = transform;
        graph = Api.get(node, "getGraph");
        task = requireNonNull(taskOf(node), "Attribute " + Attributes.TASK + " names no task.");
        attributes = (Properties) Api.get(node, "getAttributes");
        inPorts = new Port[(int) Api.get(node, "getInputPortsMaxIndex") + 1];
        outPorts = new Port[(int) Api.get(node, "getOutputPortsMaxIndex") + 1];
    }

    /** A node that the engine added itself has no attributes. */
    private static @Nullable Task taskOf(Object node) {
        return Api.call(node, "getAttributes") instanceof Properties all
                ? Task.of((String) Api.get(node, "getType"), all.getProperty(Attributes.TASK))
                : null;
    }

    @Override
    public Task task() {
        return task;
    }

    @Override
    public @Nullable String attribute(String name) {
        return attributes.getProperty(name);
    }

    @Override
    public SortedMap<Integer, Layout> inputs() {
        return layouts(inputs, "getInputPorts");
    }

    @Override
    public SortedMap<Integer, Layout> outputs() {
        return layouts(outputs, "getOutputPorts");
    }

    private synchronized SortedMap<Integer, Layout> layouts(SortedMap<Integer, Layout> known, String getter) {
        if (known.isEmpty()) {
            for (Map.Entry<?, ?> port : ((Map<?, ?>) Api.get(node, getter)).entrySet()) {
                known.put((Integer) port.getKey(), new CloverLayout(Api.get(port.getValue(), "getMetadata")));
            }
        }
        return known;
    }

    @Override
    public boolean read(int port, Row row) throws IOException, InterruptedException {
        Port input = inPorts[port];
        return (input == null ? connectInput(port) : input).read(row);
    }

    @Override
    public void write(int port, Row row) throws IOException, InterruptedException {
        output(port).write(row);
    }

    @Override
    public void close(int port) throws IOException, InterruptedException {
        output(port).end();
    }

    private Port connectInput(int port) {
        CloverLayout layout = (CloverLayout) requireNonNull(inputs().get(port));
        Port input = new Port(node, Api.get(node, "getInputPort", port), layout, !task.onlyRoutes());
        inPorts[port] = input;
        return input;
    }

    private Port output(int port) {
        Port output = outPorts[port];
        if (output == null) {
            CloverLayout layout = (CloverLayout) requireNonNull(outputs().get(port));
            output = new Port(node, Api.get(node, "getOutputPort", port), layout, false);
            outPorts[port] = output;
        }
        return output;
    }

    @Override
    public List<Host> tasks() {
        List<Host> tasks = new ArrayList<>();
        for (Object other : nodes()) {
            if (taskOf(other) != null) {
                tasks.add(new CloverHost(other, transform));
            }
        }
        return tasks;
    }

    private Collection<Object> nodes() {
        return new TreeMap<Object, Object>((Map<?, ?>) Api.get(graph, "getNodes")).values();
    }

    @Override
    public Path path(String url) {
        return ((File) Api.ofTransform(transform, "getFile", url)).toPath();
    }

    @Override
    public InputStream open(String url) throws IOException {
        try {
            return (InputStream) Api.ofTransform(transform, "getInputStream", url);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    @Override
    public OutputStream create(String url) throws IOException {
        try {
            return (OutputStream) Api.ofTransform(transform, "getOutputStream", url, false);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    @Override
    public Printer printer(Layout record) {
        return new CloverPrinter(this, (CloverLayout) record);
    }

    @Override
    public void setEntry(String name, String value) {
        try {
            putEntry(name, value);
        } catch (IllegalStateException e) {
            throw new IllegalStateException("Declare the dictionary entry " + name + " as a string.", e);
        }
    }

    void putEntry(String name, @Nullable Object value) {
        Api.call(Api.get(graph, "getDictionary"), "setValue", name, value);
    }

    @Nullable
    Object entry(String name) {
        return Api.call(Api.get(graph, "getDictionary"), "getValue", name);
    }

    @Override
    public void warn(String message) {
        Api.call(Api.get(node, "getLog"), "warn", message);
    }

    @Override
    public @Nullable String doubt() {
        return RunSettings.doubt(graph);
    }

    @Override
    public String readerCharset() {
        return RunSettings.readerCharset();
    }

    @Override
    public String formats() {
        return RunSettings.formats();
    }

    @Override
    public List<Path> classPath(String type) {
        List<URL> urls = new ArrayList<>(RunSettings.of(graph).classPath());
        for (Object other : nodes()) {
            if (type.equals(Api.call(other, "getType"))
                    && other.getClass().getClassLoader() instanceof URLClassLoader plugin) {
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
        Class<?> ofEngine = Api.type("graph.Node");
        String jar =
                ofEngine.getProtectionDomain().getCodeSource().getLocation().getPath();
        RunSettings settings = RunSettings.of(graph);
        return String.join(
                " ",
                "clover",
                ofEngine.getPackage().getImplementationVersion(),
                String.valueOf(new File(URLDecoder.decode(jar, StandardCharsets.UTF_8)).length()),
                settings.locale(),
                settings.timeZone());
    }
}
