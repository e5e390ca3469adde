package org.trefoil.document.subgraph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;

/**
 * Makes room for the phases of subgraphs. A phase of the caller is split into steps. A subgraph takes as many as it
 * has phases, the nodes after it wait for its last, and later phases move up.
 */
final class PhaseShift {
    private record Body(List<Node> nodes, int steps) {}

    private final Graph caller;
    private final Map<String, Body> bodies = new HashMap<>();

    PhaseShift(Graph caller) {
        this.caller = caller;
    }

    /** Puts {@code nodes}, whose phases count from 0 to below {@code steps}, in the place of a call. */
    void replace(String call, List<Node> nodes, int steps) {
        bodies.put(call, new Body(nodes, steps));
    }

    boolean isEmpty() {
        return bodies.isEmpty();
    }

    /** All written nodes, in their final phases. */
    List<Node> nodes() {
        Map<String, Integer> firstStep = new HashMap<>();
        Map<Integer, Integer> extraSteps = new TreeMap<>();
        caller.writtenNodes().forEach(node -> extraSteps.put(node.phase(), 0));
        for (Node node : caller.nodes()) {
            int first = caller.inputs(node.id()).stream()
                    .flatMap(edge -> caller.node(edge.from()).stream())
                    .filter(writer -> writer.phase() == node.phase())
                    .mapToInt(writer -> firstStep.getOrDefault(writer.id(), 0)
                            + body(writer).steps()
                            - 1)
                    .max()
                    .orElse(0);
            firstStep.put(node.id(), first);
            extraSteps.merge(node.phase(), first + body(node).steps() - 1, Math::max);
        }
        Map<Integer, Integer> shifts = new HashMap<>();
        int shift = 0;
        for (Map.Entry<Integer, Integer> phase : extraSteps.entrySet()) {
            shifts.put(phase.getKey(), shift);
            shift += phase.getValue();
        }
        List<Node> all = new ArrayList<>();
        for (Node node : caller.writtenNodes()) {
            int start = node.phase() + shifts.getOrDefault(node.phase(), 0) + firstStep.getOrDefault(node.id(), 0);
            body(node).nodes().forEach(inner -> all.add(inner.withPhase(start + inner.phase())));
        }
        return all;
    }

    private Body body(Node node) {
        Body body = bodies.get(node.id());
        return body != null ? body : new Body(List.of(node.withPhase(0)), 1);
    }
}
