package org.trefoil.document;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Edges by the ports that they join, open to change. */
public final class Wiring {
    private final Map<String, Edge> edges = new LinkedHashMap<>();
    private final Map<String, SortedMap<Integer, Edge>> inputs = new HashMap<>();
    private final Map<String, SortedMap<Integer, Edge>> outputs = new HashMap<>();

    public Wiring(Collection<Edge> initial) {
        initial.forEach(this::put);
    }

    /** Adds an edge, or replaces the one with its id in place. */
    public void put(Edge edge) {
        Edge replaced = edges.put(edge.id(), edge);
        if (replaced != null) {
            unplug(replaced);
        }
        inputs.computeIfAbsent(edge.to(), node -> new TreeMap<>()).put(edge.toPort(), edge);
        outputs.computeIfAbsent(edge.from(), node -> new TreeMap<>()).put(edge.fromPort(), edge);
    }

    public void remove(Edge edge) {
        if (edges.remove(edge.id()) != null) {
            unplug(edge);
        }
    }

    private void unplug(Edge edge) {
        ports(inputs, edge.to()).remove(edge.toPort());
        ports(outputs, edge.from()).remove(edge.fromPort());
    }

    public void disconnect(String node) {
        inputs(node).forEach(this::remove);
        outputs(node).forEach(this::remove);
    }

    public List<Edge> edges() {
        return List.copyOf(edges.values());
    }

    public List<Edge> inputs(String node) {
        return List.copyOf(ports(inputs, node).values());
    }

    public List<Edge> outputs(String node) {
        return List.copyOf(ports(outputs, node).values());
    }

    public Optional<Edge> input(String node, int port) {
        return Optional.ofNullable(ports(inputs, node).get(port));
    }

    public Optional<Edge> output(String node, int port) {
        return Optional.ofNullable(ports(outputs, node).get(port));
    }

    private static SortedMap<Integer, Edge> ports(Map<String, SortedMap<Integer, Edge>> side, String node) {
        return side.getOrDefault(node, Collections.emptySortedMap());
    }
}
