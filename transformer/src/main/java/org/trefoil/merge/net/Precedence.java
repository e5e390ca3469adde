package org.trefoil.merge.net;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What must not start before what, in a net as it is now. Its points are vertices, gates and whole tangled times. */
public final class Precedence {
    /** @param phases how many phases later its end must be, at least */
    record Arc(int from, int to, int phases) {}

    private final Net net;
    private final Map<Object, Integer> points = new HashMap<>();
    private final List<List<Arc>> leaving = new ArrayList<>();
    private final List<List<Arc>> arriving = new ArrayList<>();
    private final Set<Gate> chained = new HashSet<>();

    public Precedence(Net net) {
        this.net = net;
        List<Vertex> vertices = net.vertices();
        vertices.forEach(this::point);
        for (Vertex vertex : vertices) {
            vertex.inputs().forEach(link -> connect(point(link.vertex()), point(vertex), 0));
            vertex.before().forEach(gate -> connect(point(vertex), pointOf(gate), 1));
            vertex.after().forEach(gate -> waitFor(gate, vertex));
            if (Turns.writesTarget(vertex)) {
                int graph = net.turns().first(vertex);
                waitFor(net.turns().start(graph), vertex);
                connect(point(vertex), pointOf(net.turns().start(graph + 1)), 1);
            }
        }
    }

    private void waitFor(Gate gate, Vertex vertex) {
        connect(pointOf(gate), point(vertex), 0);
        for (Gate later = gate;
                later.previous().isPresent() && chained.add(later);
                later = later.previous().get()) {
            connect(pointOf(later.previous().get()), pointOf(later), 0);
        }
    }

    /** Empty if the gate is not in use. */
    public Optional<Integer> point(Gate gate) {
        return Optional.ofNullable(points.get(gate));
    }

    public int point(Vertex vertex) {
        return pointOf(net.isTangled(vertex) ? vertex.times().first() : vertex);
    }

    private int pointOf(Object thing) {
        return points.computeIfAbsent(thing, unknown -> {
            leaving.add(new ArrayList<>());
            arriving.add(new ArrayList<>());
            return points.size();
        });
    }

    private void connect(int from, int to, int phases) {
        if (from != to) {
            Arc arc = new Arc(from, to, phases);
            leaving.get(from).add(arc);
            arriving.get(to).add(arc);
        }
    }

    public int size() {
        return points.size();
    }

    List<Arc> leaving(int point) {
        return leaving.get(point);
    }

    List<Arc> arriving(int point) {
        return arriving.get(point);
    }

    /** The points that directly follow one, or directly precede it. */
    public int[] neighbours(int point, boolean forwards) {
        return (forwards ? leaving : arriving)
                .get(point).stream()
                        .mapToInt(arc -> forwards ? arc.to() : arc.from())
                        .toArray();
    }
}
