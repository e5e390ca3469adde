package org.trefoil.runner;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.trefoil.document.Graph;
import org.trefoil.runner.core.Dictionary;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.file.FlatWriter;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Printer;
import org.trefoil.runtime.host.Row;

/** A node of the built-in runner as a task sees it. */
final class TaskHost implements Host {
    private final Setup setup;
    private final Task task;
    private final List<Host> tasks;
    private final SortedMap<Integer, Layout> inputs = new TreeMap<>();
    private final SortedMap<Integer, Layout> outputs = new TreeMap<>();
    private final Map<Integer, Iterator<Object[]>> unread = new HashMap<>();
    private @Nullable Ports ports;

    /** {@code tasks} gets the graph's other task nodes before any runs. */
    TaskHost(Setup setup, Task task, List<Host> tasks) {
        this.setup = setup;
        this.task = task;
        this.tasks = tasks;
        Graph graph = setup.run().graph();
        String id = setup.node().id();
        graph.inputs(id).forEach(edge -> inputs.put(edge.toPort(), new TaskLayout(setup.input(edge.toPort()))));
        graph.outputs(id).forEach(edge -> outputs.put(edge.fromPort(), new TaskLayout(setup.output(edge.fromPort()))));
    }

    void connect(Ports rows) {
        ports = rows;
        inputs.keySet().forEach(port -> unread.put(port, rows.input(port).iterator()));
    }

    /** Lets go of the rows, since the host lives as long as the run. */
    void disconnect() {
        ports = null;
        unread.clear();
    }

    @Override
    public Task task() {
        return task;
    }

    @Override
    public @Nullable String attribute(String name) {
        return setup.node().resolved(name).orElse(null);
    }

    @Override
    public SortedMap<Integer, Layout> inputs() {
        return inputs;
    }

    @Override
    public SortedMap<Integer, Layout> outputs() {
        return outputs;
    }

    @Override
    public boolean read(int port, Row row) {
        Iterator<Object[]> rows = requireNonNull(unread.get(port));
        boolean found = rows.hasNext();
        if (found) {
            new TaskLayout(setup.input(port)).pack(rows.next(), row);
        }
        return found;
    }

    @Override
    public void write(int port, Row row) {
        requireNonNull(ports).write(port, new TaskLayout(setup.output(port)).unpack(row));
    }

    @Override
    public void close(int port) {
        // No node starts before this one has ended.
    }

    @Override
    public List<Host> tasks() {
        return tasks;
    }

    @Override
    public Path path(String url) {
        return setup.run().path(url);
    }

    @Override
    public InputStream open(String url) throws IOException {
        return Files.newInputStream(path(url));
    }

    @Override
    public OutputStream create(String url) {
        throw new Refusal("the URL " + url);
    }

    @Override
    public Printer printer(Layout record) {
        TaskLayout layout = (TaskLayout) record;
        return FlatWriter.printer(layout.schema(), setup.attributes(), layout::unpack);
    }

    @Override
    public void setEntry(String name, String value) {
        Dictionary.of(setup.run())
                .entry(name)
                .orElseThrow(() -> new Refusal("the undeclared dictionary entry " + name))
                .set(value);
    }

    @Override
    public void warn(String message) {
        setup.run().log(message);
    }

    @Override
    public String engine() {
        return "built-in " + TaskHost.class.getPackage().getImplementationVersion();
    }
}
