package org.trefoil.merge.net;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives each vertex a phase. It runs among the phases of the first graph that needs it, and the graphs follow each other
 * as in the batch. There a target is written as early as its gates allow, and rows are made no earlier than they are
 * needed.
 */
public final class Schedule {
    private static final int NEVER = Integer.MAX_VALUE;

    private final Precedence precedence;

    /** By point, the first graph that needs it. */
    private final int[] graphs;

    private final int[] phases;

    public Schedule(Net net) {
        precedence = new Precedence(net);
        graphs = new int[precedence.size()];
        phases = new int[precedence.size()];
        List<Integer> forwards = inOrder();
        List<Integer> backwards = new ArrayList<>(forwards);
        Collections.reverse(backwards);

        Arrays.fill(graphs, NEVER);
        BitSet anchored = new BitSet();
        for (Vertex vertex : net.vertices()) {
            int point = precedence.point(vertex);
            graphs[point] = vertex.times().isEmpty() ? NEVER : net.turns().first(vertex);
            anchored.set(point, vertex.readPorts().isEmpty() || net.isTangled(vertex));
        }
        for (int point : backwards) {
            precedence.leaving(point).forEach(arc -> graphs[point] = Math.min(graphs[point], graphs[arc.to()]));
        }
        for (int point : forwards) {
            withinGraph(point)
                    .forEach(arc -> phases[arc.to()] = Math.max(phases[arc.to()], phases[point] + arc.phases()));
        }
        for (int point : backwards) {
            if (!anchored.get(point)) {
                phases[point] = withinGraph(point)
                        .mapToInt(arc -> phases[arc.to()] - arc.phases())
                        .min()
                        .orElse(NEVER);
            }
        }
        lineUp(net);
    }

    public int phase(Vertex vertex) {
        return phases[precedence.point(vertex)];
    }

    private Stream<Precedence.Arc> withinGraph(int point) {
        return precedence.leaving(point).stream().filter(arc -> graphs[arc.to()] == graphs[point]);
    }

    private List<Integer> inOrder() {
        int[] waiting = IntStream.range(0, phases.length)
                .map(point -> precedence.arriving(point).size())
                .toArray();
        List<Integer> order = IntStream.range(0, phases.length)
                .filter(point -> waiting[point] == 0)
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        for (int i = 0; i < order.size(); i++) {
            for (Precedence.Arc arc : precedence.leaving(order.get(i))) {
                if (--waiting[arc.to()] == 0) {
                    order.add(arc.to());
                }
            }
        }
        if (order.size() < phases.length) {
            throw new IllegalStateException("Merging has made a cycle");
        }
        return order;
    }

    /** Numbers the phases of all graphs from 0, without gaps. */
    private void lineUp(Net net) {
        SortedMap<Long, List<Integer>> together = net.vertices().stream()
                .map(precedence::point)
                .collect(Collectors.groupingBy(
                        point -> ((long) graphs[point] << Integer.SIZE) + phases[point],
                        TreeMap::new,
                        Collectors.toList()));
        int next = 0;
        for (List<Integer> points : together.values()) {
            int phase = next++;
            points.forEach(point -> phases[point] = phase);
        }
    }
}
