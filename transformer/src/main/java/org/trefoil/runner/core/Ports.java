package org.trefoil.runner.core;

import java.util.List;
import java.util.SortedMap;

/** The rows on a node's edges. A row holds its values by position, and is never changed once it is written. */
public final class Ports {
    private final SortedMap<Integer, List<Object[]>> inputs;
    private final SortedMap<Integer, List<Object[]>> outputs;

    public Ports(SortedMap<Integer, List<Object[]>> inputs, SortedMap<Integer, List<Object[]>> outputs) {
        this.inputs = inputs;
        this.outputs = outputs;
    }

    public List<Object[]> input(int port) {
        return inputs.getOrDefault(port, List.of());
    }

    /** The rows of each connected input, in the order of the ports. */
    public List<List<Object[]>> inputs() {
        return List.copyOf(inputs.values());
    }

    /** Drops the row if the port has no edge. */
    public void write(int port, Object[] row) {
        List<Object[]> rows = outputs.get(port);
        if (rows != null) {
            rows.add(row);
        }
    }

    public void writeAll(int port, List<Object[]> rows) {
        rows.forEach(row -> write(port, row));
    }

    public void broadcast(List<Object[]> rows) {
        outputs.values().forEach(edge -> edge.addAll(rows));
    }
}
