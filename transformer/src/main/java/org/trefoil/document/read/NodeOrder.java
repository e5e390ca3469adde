package org.trefoil.document.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.document.Edge;
import org.trefoil.document.Node;
import org.trefoil.document.Reading;
import org.trefoil.document.Wiring;

/** Orders nodes so that every edge points forwards: by phase, and in file order where there is a choice. */
final class NodeOrder {
    private NodeOrder() {}

    /** Tolerant reading takes the edge that closes a cycle out of {@code wiring}. */
    static List<Node> sort(Reading reading, List<Node> nodes, Wiring wiring, Map<String, Integer> edgeLines) {
        Map<String, Integer> positions = new HashMap<>();
        List<Node> byPhase =
                nodes.stream().sorted(Comparator.comparingInt(Node::phase)).toList();
        byPhase.forEach(node -> positions.put(node.id(), positions.size()));
        ToIntFunction<String> position = id -> requireNonNull(positions.get(id));
        int[] waiting = byPhase.stream()
                .mapToInt(node -> wiring.inputs(node.id()).size())
                .toArray();
        Queue<Integer> ready = new PriorityQueue<>();
        IntStream.range(0, waiting.length).filter(i -> waiting[i] == 0).forEach(ready::add);
        Consumer<Edge> release = edge -> {
            int next = position.applyAsInt(edge.to());
            if (--waiting[next] == 0) {
                ready.add(next);
            }
        };
        List<Node> sorted = new ArrayList<>();
        int firstWaiting = 0;
        while (sorted.size() < byPhase.size()) {
            if (ready.isEmpty()) {
                while (waiting[firstWaiting] == 0) {
                    firstWaiting++;
                }
                Edge closing =
                        edgeOnCycle(byPhase.get(firstWaiting).id(), wiring, id -> waiting[position.applyAsInt(id)] > 0);
                reading.problem(edgeLines.getOrDefault(closing.id(), 0), cycle(closing, nodes));
                wiring.remove(closing);
                release.accept(closing);
                continue;
            }
            Node node = byPhase.get(ready.remove());
            sorted.add(node);
            for (Edge edge : wiring.outputs(node.id())) {
                Node next = byPhase.get(position.applyAsInt(edge.to()));
                if (next.phase() < node.phase() && !SubgraphPort.isBoundary(node) && !SubgraphPort.isBoundary(next)) {
                    reading.problem(edgeLines.getOrDefault(edge.id(), 0), backwards(edge, node, next));
                }
                release.accept(edge);
            }
        }
        return sorted;
    }

    /** Walks backwards through waiting nodes until one comes again. */
    private static Edge edgeOnCycle(String start, Wiring wiring, Predicate<String> isWaiting) {
        Map<String, Edge> taken = new HashMap<>();
        String node = start;
        while (!taken.containsKey(node)) {
            Edge edge = wiring.inputs(node).stream()
                    .filter(input -> isWaiting.test(input.from()))
                    .findFirst()
                    .orElseThrow();
            taken.put(node, edge);
            node = edge.from();
        }
        return taken.get(node);
    }

    private static Diagnostic cycle(Edge edge, List<Node> nodes) {
        boolean loops = nodes.stream().anyMatch(node -> node.type().equals("LOOP"));
        return Diagnostic.of(
                        "cycle",
                        "Edge " + edge.id() + " from " + edge.from() + " closes a cycle",
                        loops
                                ? "Trefoil does not rewrite loops: move the loop's body to a graph of its own"
                                : "Remove one edge of the cycle")
                .atNode(edge.to());
    }

    private static Diagnostic backwards(Edge edge, Node from, Node to) {
        return Diagnostic.of(
                        "edge-to-earlier-phase",
                        "Edge " + edge.id() + " leads from phase " + from.phase() + " back to phase " + to.phase(),
                        "Move the node to phase " + from.phase() + " or later")
                .atNode(to.id());
    }
}
