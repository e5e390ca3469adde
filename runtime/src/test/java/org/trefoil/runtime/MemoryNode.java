package org.trefoil.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Printer;
import org.trefoil.runtime.host.Row;

/** A node of a {@link MemoryGraph}. */
final class MemoryNode implements Host {
    final Map<String, String> attributes = new HashMap<>();
    final List<Integer> closed = new CopyOnWriteArrayList<>();

    private final MemoryGraph graph;
    private final Task task;
    private final SortedMap<Integer, Layout> inputs = new TreeMap<>();
    private final SortedMap<Integer, Layout> outputs = new TreeMap<>();
    private final Map<Integer, Iterable<String>> sources = new HashMap<>();
    private final Map<Integer, Iterator<String>> reading = new ConcurrentHashMap<>();
    private final Map<Integer, Consumer<String>> sinks = new HashMap<>();

    MemoryNode(MemoryGraph graph, Task task) {
        this.graph = graph;
        this.task = task;
    }

    /** {@code rows} is not looked at before the task reads it. */
    MemoryNode in(int port, String record, Iterable<String> rows) {
        inputs.put(port, new TextLayout(record));
        sources.put(port, rows);
        return this;
    }

    MemoryNode out(int port, String record, Consumer<String> sink) {
        outputs.put(port, new TextLayout(record));
        sinks.put(port, sink);
        return this;
    }

    List<String> out(int port, String record) {
        List<String> rows = new ArrayList<>();
        out(port, record, rows::add);
        return rows;
    }

    @Override
    public Task task() {
        return task;
    }

    @Override
    public @Nullable String attribute(String name) {
        return attributes.get(name);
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
        if (!reading.containsKey(port)) {
            reading.put(port, requireNonNull(sources.get(port)).iterator());
        }
        Iterator<String> rows = requireNonNull(reading.get(port));
        if (!rows.hasNext()) {
            return false;
        }
        ((TextLayout) requireNonNull(inputs.get(port))).parse(rows.next(), row);
        return true;
    }

    @Override
    public void write(int port, Row row) {
        if (closed.contains(port)) {
            throw new IllegalStateException("Output " + port + " is closed");
        }
        requireNonNull(sinks.get(port)).accept(((TextLayout) requireNonNull(outputs.get(port))).print(row));
    }

    @Override
    public void close(int port) {
        closed.add(port);
    }

    @Override
    public List<Host> tasks() {
        return graph.nodes;
    }

    @Override
    public Path path(String url) {
        return graph.folder.resolve(url);
    }

    @Override
    public OutputStream create(String url) throws IOException {
        return Files.newOutputStream(path(url));
    }

    @Override
    public Printer printer(Layout record) {
        throw new UnsupportedOperationException("Only an engine has formats");
    }

    @Override
    public InputStream open(String url) throws IOException {
        return Files.newInputStream(path(url));
    }

    @Override
    public void setEntry(String name, String value) {
        graph.dictionary.put(name, value);
    }

    @Override
    public void warn(String message) {
        graph.warnings.add(message);
    }

    @Override
    public String engine() {
        return "memory";
    }

    @Override
    public @Nullable String doubt() {
        return graph.doubt;
    }

    @Override
    public String environment() {
        return graph.environment;
    }
}
