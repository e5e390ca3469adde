package org.trefoil.merge.net;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.Effects;
import org.trefoil.component.Lifter;
import org.trefoil.component.UntouchableNodes;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.merge.batch.Combination;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/** A combined batch with the meaning and effects of its steps, from which nets are made. */
public final class LiftedBatch {
    private final Combination combination;
    private final Lifter lifter;
    private final Plan plan;
    private final Map<Step, Effects> effects = new HashMap<>();
    private final Map<String, String> untouchable;

    public LiftedBatch(Combination combination, Runnable checkpoint) {
        this.combination = combination;
        Graph graph = combination.graph();
        this.lifter = new Lifter(graph, combination.settings());
        this.plan = lifter.plan();
        this.untouchable = new HashMap<>(UntouchableNodes.in(graph));
        combination
                .whyUntouched()
                .ifPresent(reason -> graph.nodes().forEach(node -> untouchable.putIfAbsent(node.id(), reason)));
        EffectFinder finder = new EffectFinder(graph);
        for (Step step : plan.steps()) {
            checkpoint.run();
            effects.put(step, finder.of(step));
        }
        Set<String> lenders = graph.edges().stream()
                .filter(edge -> edge.metadataId().isEmpty())
                .flatMap(edge -> edge.metadataRef().stream())
                .collect(Collectors.toSet());
        graph.edges().stream()
                .filter(edge -> edge.schema().isEmpty() || lenders.contains(edge.id()))
                .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                .forEach(id -> untouchable.putIfAbsent(id, "has an edge whose record only the engine can work out"));
    }

    public Combination combination() {
        return combination;
    }

    public Plan plan() {
        return plan;
    }

    Collection<Effects> effects() {
        return effects.values();
    }

    /** @param apart nodes that are not to be shared, each with the reason */
    public Net net(Map<NodeRef, String> apart) {
        Net net = new Net(lifter, new Turns(combination.graphAt()));
        Map<Flow, Link> links = new HashMap<>();
        for (Step step : plan.steps()) {
            List<Link> inputs = step.inputs().stream()
                    .map(flow -> requireNonNull(links.get(flow)))
                    .toList();
            Optional<String> fixed =
                    Optional.ofNullable(untouchable.get(step.node().id()));
            if (step.operator() instanceof Operator.Fork && fixed.isEmpty()) {
                step.outputs().forEach(flow -> links.put(flow, inputs.get(0)));
                net.forks().putIfAbsent(inputs.get(0), step.node());
                continue;
            }
            NodeRef origin = combination.origin(step.node());
            Effects own = requireNonNull(effects.get(step));
            Vertex vertex = net.add(step, inputs);
            vertex.start(
                    List.of(origin),
                    step.node().phase(),
                    own,
                    fixed.or(own::whyNotRepeatable).or(() -> Optional.ofNullable(apart.get(origin))));
            step.outputs().forEach(flow -> links.put(flow, vertex.output(flow.port())));
        }
        combination.asWritten().switched().stream().map(Node::phase).distinct().forEach(time -> addSwitched(net, time));
        Gates.place(net, combination.graphAt(), combination.settings().merge().independentTables());
        net.turns().study(net);
        return net;
    }

    /** Whatever parameters switch on at one time is one vertex without a node, which may do anything. */
    private static void addSwitched(Net net, int time) {
        String reason = "is switched by a parameter";
        Node none = new Node("", "", time, "", Map.of());
        Step step =
                new Step(new Operator.Opaque(reason), none, new TreeMap<>(), new TreeMap<>(), Provenance.untouched(""));
        net.add(step, List.of()).start(List.of(), time, Effects.unknown(reason), Optional.of(reason));
    }

    public static boolean standsForSwitched(Vertex vertex) {
        return vertex.step().node().type().isEmpty();
    }
}
