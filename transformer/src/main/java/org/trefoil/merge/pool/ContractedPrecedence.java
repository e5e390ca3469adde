package org.trefoil.merge.pool;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Precedence;
import org.trefoil.merge.net.Turns;
import org.trefoil.merge.net.Vertex;

/** The precedence of a net in which the vertices of each chosen stage are one. It never holds a cycle. */
final class ContractedPrecedence {
    private final Precedence precedence;
    private final Turns turns;
    private final boolean wholeRegions;
    private final Map<Integer, Vertex> vertexAt = new HashMap<>();
    /** The points that are one form a ring. */
    private final int[] next;

    private final int[][] successors;
    private final int[][] predecessors;

    /** @param wholeRegions whether all stages of a region become one node, as in a subgraph */
    ContractedPrecedence(Net net, boolean wholeRegions) {
        this.precedence = new Precedence(net);
        this.turns = net.turns();
        this.wholeRegions = wholeRegions;
        net.vertices().forEach(vertex -> vertexAt.put(precedence.point(vertex), vertex));
        next = IntStream.range(0, precedence.size()).toArray();
        successors = IntStream.range(0, next.length)
                .mapToObj(point -> precedence.neighbours(point, true))
                .toArray(int[][]::new);
        predecessors = IntStream.range(0, next.length)
                .mapToObj(point -> precedence.neighbours(point, false))
                .toArray(int[][]::new);
    }

    /** Contracts a region whose vertices are all free, unless that makes a cycle. */
    boolean add(Region region) {
        return region.stages().stream().noneMatch(ContractedPrecedence::feedsItself)
                && join(region.stages())
                && (!wholeRegions || join(List.of(region.vertices().toList())));
    }

    private static boolean feedsItself(List<Vertex> stage) {
        Set<Vertex> members = Set.copyOf(stage);
        return stage.stream()
                .flatMap(vertex -> vertex.inputs().stream())
                .map(Link::vertex)
                .anyMatch(members::contains);
    }

    private boolean join(List<List<Vertex>> groups) {
        for (List<Vertex> group : groups) {
            for (int i = 0; i < group.size(); i++) {
                next[precedence.point(group.get(i))] = precedence.point(group.get((i + 1) % group.size()));
            }
        }
        BitSet onPath = new BitSet();
        BitSet done = new BitSet();
        boolean acyclic =
                groups.stream().allMatch(group -> isAcyclicFrom(precedence.point(group.get(0)), onPath, done));
        if (!acyclic) {
            remove(new Region(groups));
        }
        return acyclic;
    }

    void remove(Region region) {
        region.vertices().map(precedence::point).forEach(point -> next[point] = point);
    }

    private IntStream ring(int point) {
        IntStream.Builder ring = IntStream.builder().add(point);
        for (int other = next[point]; other != point; other = next[other]) {
            ring.add(other);
        }
        return ring.build();
    }

    /** A depth-first search, whose stack holds the complement of a point to mark its end. */
    private boolean isAcyclicFrom(int start, BitSet onPath, BitSet done) {
        Deque<Integer> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            int point = open.pop();
            if (point < 0) {
                ring(~point).forEach(member -> {
                    onPath.clear(member);
                    done.set(member);
                });
            } else if (onPath.get(point)) {
                return false;
            } else if (!done.get(point)) {
                int[] members = ring(point).sorted().toArray();

                open.push(~point);
                if (members.length > 1) {
                    startAfterPooling(Arrays.stream(members)
                                    .mapToObj(vertexAt::get)
                                    .toList())
                            .ifPresent(open::push);
                }
                for (int member : members) {
                    onPath.set(member);
                    Arrays.stream(successors[member])
                            .filter(later -> Arrays.binarySearch(members, later) < 0)
                            .forEach(open::push);
                }
            }
        }
        return true;
    }

    private Optional<Integer> startAfterPooling(List<Vertex> vertices) {
        return turns.startAfterPooling(vertices).flatMap(precedence::point);
    }

    /** The first lineage, and each later one that neither waits for a kept one nor is waited for, nor waits for a write that must follow the pool. */
    List<Integer> independentLineages(Region region) {
        BitSet later = new BitSet();
        BitSet earlier = new BitSet();
        List<Integer> kept = new ArrayList<>();
        for (int lineage = 0; lineage < region.lineages(); lineage++) {
            List<Integer> points =
                    region.lineage(lineage).map(precedence::point).toList();
            if (kept.isEmpty()) {
                later.clear();
                List<Vertex> rest = IntStream.range(lineage, region.lineages())
                        .boxed()
                        .flatMap(region::lineage)
                        .toList();
                mark(startAfterPooling(rest).stream().toList(), later, successors);
            }
            if (points.stream().noneMatch(point -> later.get(point) || earlier.get(point))) {
                kept.add(lineage);
                mark(points, later, successors);
                mark(points, earlier, predecessors);
            }
        }
        return kept;
    }

    private void mark(List<Integer> starts, BitSet marked, int[][] arcs) {
        Deque<Integer> open = new ArrayDeque<>(starts);
        while (!open.isEmpty()) {
            int point = open.pop();
            if (!marked.get(point)) {
                marked.set(point);
                open.push(next[point]);
                Arrays.stream(arcs[point]).forEach(open::push);
            }
        }
    }
}
