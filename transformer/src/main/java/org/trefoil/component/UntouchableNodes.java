package org.trefoil.component;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.trefoil.document.Edge;
import org.trefoil.document.ExecutionConfig;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;

/** The nodes that no rewrite may touch because of their surroundings, whatever they are themselves. */
public final class UntouchableNodes {
    private static final Set<String> SPREADING = Set.of(
            "CLUSTER_PARTITION", "CLUSTER_SIMPLE_COPY", "CLUSTER_LOAD_BALANCING_PARTITION", "CLUSTER_REPARTITION");
    private static final Set<String> GATHERING =
            Set.of("CLUSTER_MERGE", "CLUSTER_SIMPLE_GATHER", "CLUSTER_REPARTITION");

    private UntouchableNodes() {}

    /** By node id, the reason. */
    public static Map<String, String> in(Graph graph) {
        Map<String, String> reasons = new HashMap<>();
        spreadOverCluster(graph).forEach(id -> reasons.put(id, "may run on several workers of a cluster"));
        switched(graph).forEach(id -> reasons.put(id, "hangs together with a node that a parameter switches"));
        graph.unknownGlobal()
                .map(name -> "the element " + name)
                .or(() -> ExecutionConfig.of(graph).unknownProperty().map(name -> "the execution property " + name))
                .ifPresent(unknown -> graph.nodes()
                        .forEach(node ->
                                reasons.put(node.id(), "may depend on " + unknown + ", which Trefoil does not know")));
        return reasons;
    }

    /** The written nodes whose wiring a parameter decides at run time. They are emitted as written. */
    public static Set<String> switched(Graph graph) {
        return reached(graph.switchedNodes().stream().map(Node::id).toList(), graph.writtenEdges());
    }

    /** An allocation holds for all neighbours, up to the components that change it. */
    private static Set<String> spreadOverCluster(Graph graph) {
        Set<String> borders = graph.nodes().stream()
                .filter(node -> node.type().startsWith("CLUSTER_"))
                .map(Node::id)
                .collect(Collectors.toSet());
        List<String> spread = new ArrayList<>();
        for (Node node : graph.nodes()) {
            if (node.raw("allocation").isPresent()) {
                spread.add(node.id());
            }
            if (SPREADING.contains(node.type())) {
                graph.outputs(node.id()).forEach(edge -> spread.add(edge.to()));
            }
            if (GATHERING.contains(node.type())) {
                graph.inputs(node.id()).forEach(edge -> spread.add(edge.from()));
            }
        }
        return reached(
                spread,
                graph.edges().stream()
                        .filter(edge -> !borders.contains(edge.from()) && !borders.contains(edge.to()))
                        .toList());
    }

    private static Set<String> reached(Collection<String> starts, List<Edge> edges) {
        Map<String, List<String>> neighbours = new HashMap<>();
        for (Edge edge : edges) {
            neighbours.computeIfAbsent(edge.from(), id -> new ArrayList<>()).add(edge.to());
            neighbours.computeIfAbsent(edge.to(), id -> new ArrayList<>()).add(edge.from());
        }
        Set<String> reached = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(starts);
        while (!open.isEmpty()) {
            String id = open.pop();
            if (reached.add(id)) {
                open.addAll(neighbours.getOrDefault(id, List.of()));
            }
        }
        return reached;
    }
}
