package org.trefoil.merge.net;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.trefoil.component.Place;

/**
 * Each graph writes its targets in a turn of its own, in the order of the batch. Nothing that only another graph could
 * make fail runs during a turn, so a failure leaves the other graphs' targets whole or untouched.
 */
public final class Turns {
    private static final Set<Place.Kind> LASTING = Set.of(Place.Kind.FILE, Place.Kind.TABLE, Place.Kind.EVERYTHING);

    private final List<Integer> graphAt;
    private final List<Gate> starts = new ArrayList<>();
    private final Map<Integer, Integer> writers = new HashMap<>();

    /** By graph, the first time at which a vertex may have to wait for one of the graph's own writes. */
    private final Map<Integer, Integer> waitsFrom = new HashMap<>();

    /** @param graphAt by time, the number of the graph that runs then */
    Turns(List<Integer> graphAt) {
        this.graphAt = graphAt;
        int graphs = graphAt.isEmpty() ? 0 : graphAt.get(graphAt.size() - 1) + 1;
        for (int graph = 0; graph <= graphs; graph++) {
            starts.add(new Gate(graph == 0 ? Optional.empty() : Optional.of(starts.get(graph - 1)), Optional.empty()));
        }
    }

    /** Looks at a net that has its gates, and shares nothing yet. */
    void study(Net net) {
        for (Vertex vertex : net.vertices()) {
            if (writesTarget(vertex)) {
                boolean holdsUpItsPhase =
                        net.isTangled(vertex) || !vertex.readPorts().isEmpty();
                writers.merge(first(vertex), 1, Integer::sum);
                waitsFrom.merge(first(vertex), vertex.times().first() + (holdsUpItsPhase ? 0 : 1), Math::min);
            }
        }
    }

    static boolean writesTarget(Vertex vertex) {
        return vertex.effects().writes().stream().anyMatch(place -> LASTING.contains(place.kind()));
    }

    /** The first graph that a vertex of the batch works for. */
    public int first(Vertex vertex) {
        return graphAt.get(vertex.times().first());
    }

    public int last(Vertex vertex) {
        return graphAt.get(vertex.times().last());
    }

    /** The gate before a graph's first write. */
    public Gate start(int graph) {
        return starts.get(graph);
    }

    /** The gate that must wait for one vertex that stands for all of {@code stage}, if that serves several graphs. */
    public Optional<Gate> startAfterPooling(Collection<Vertex> stage) {
        int first = stage.stream().mapToInt(this::first).min().orElseThrow();
        return Optional.of(start(first)).filter(gate -> stage.stream().anyMatch(vertex -> last(vertex) > first));
    }

    /** Whether a vertex is certain not to wait for a write of its first graph. */
    public boolean canRunBeforeWrites(Vertex vertex) {
        return vertex.times().first() < waitsFrom.getOrDefault(first(vertex), Integer.MAX_VALUE);
    }

    /** Whether one writer can stand for these. It joins the turns of their graphs, which must hold nothing else. */
    public boolean canFuse(List<Vertex> inOrder) {
        int first = first(inOrder.get(0));
        return startAfterPooling(inOrder).isEmpty()
                || IntStream.range(0, inOrder.size())
                        .allMatch(i -> first(inOrder.get(i)) == first + i && writers.getOrDefault(first + i, 0) == 1);
    }
}
