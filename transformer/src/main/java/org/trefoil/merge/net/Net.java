package org.trefoil.merge.net;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.trefoil.component.Lifter;
import org.trefoil.document.Node;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/**
 * The plan of a batch while it is being merged. Unlike a {@link Plan} it changes in place, so that a rewrite costs
 * nothing for the steps that it does not touch. It has no forks: any number of vertices read one link.
 */
public final class Net {
    private final Lifter lifter;
    private final List<Vertex> vertices = new ArrayList<>();
    private final Map<Link, Node> forks = new HashMap<>();
    private final Set<Integer> tangledTimes = new HashSet<>();
    private final Turns turns;

    /** A net that is not scheduled. */
    public Net(Lifter lifter) {
        this(lifter, new Turns(List.of()));
    }

    Net(Lifter lifter, Turns turns) {
        this.lifter = lifter;
        this.turns = turns;
    }

    public Turns turns() {
        return turns;
    }

    public Lifter lifter() {
        return lifter;
    }

    /** A flow that only says which record a step expects. */
    public static Flow stub(Outlet outlet) {
        Node none = new Node("", "", 0, "", Map.of());
        return new Step(
                        new Operator.Source(),
                        none,
                        new TreeMap<>(),
                        Step.ports(List.of(outlet)),
                        Provenance.untouched(""))
                .output(0);
    }

    public Vertex add(Step step, List<Link> inputs) {
        Vertex vertex = new Vertex(vertices.size(), step);
        vertices.add(vertex);
        inputs.forEach(link -> vertex.read(vertex.inputs().size(), link));
        return vertex;
    }

    /** In the order of their creation. */
    public List<Vertex> vertices() {
        return vertices.stream().filter(Vertex::isAlive).toList();
    }

    /** Each after all that it reads from. */
    public List<Vertex> inFlowOrder() {
        List<Vertex> ordered = new ArrayList<>();
        BitSet expanded = new BitSet();
        BitSet done = new BitSet();
        Deque<Vertex> open = new ArrayDeque<>(vertices());
        while (!open.isEmpty()) {
            Vertex vertex = open.peek();
            if (!expanded.get(vertex.number())) {
                expanded.set(vertex.number());
                for (int index = vertex.inputs().size() - 1; index >= 0; index--) {
                    open.push(vertex.input(index).vertex());
                }
            } else if (!done.get(open.pop().number())) {
                done.set(vertex.number());
                ordered.add(vertex);
            }
        }
        return ordered;
    }

    /** Makes all that read {@code from} read {@code to}. */
    public static void redirect(Link from, Link to) {
        List.copyOf(from.readers()).forEach(use -> use.vertex().read(use.index(), to));
    }

    /** Lets one of two vertices that give the same rows stand for both, and returns it. */
    public static Vertex unite(Vertex one, Vertex other) {
        Vertex kept = other.times().first() < one.times().first() ? other : one;
        Vertex dropped = kept.equals(one) ? other : one;
        kept.become(withPortsOf(kept.step(), dropped.step()));
        dropped.readPorts().forEach(port -> redirect(dropped.output(port), kept.output(port)));
        kept.inherit(dropped);
        dropped.remove();
        return kept;
    }

    /** The step, with the optional outputs that only {@code other} has too. */
    public static Step withPortsOf(Step step, Step other) {
        SortedMap<Integer, Outlet> outlets = new TreeMap<>(other.outlets());
        outlets.putAll(step.outlets());
        return outlets.size() == step.outlets().size()
                ? step
                : new Step(step.operator(), step.node(), step.inlets(), outlets, step.provenance());
    }

    /** The user's nodes that copied the rows of a link, to be used again if it still has several readers. */
    Map<Link, Node> forks() {
        return forks;
    }

    /** The times at which steps meet outside their edges, so that all steps of that time must stay in one phase. */
    Set<Integer> tangledTimes() {
        return tangledTimes;
    }

    public boolean isTangled(Vertex vertex) {
        return !vertex.times().isEmpty() && tangledTimes.contains(vertex.times().first());
    }
}
