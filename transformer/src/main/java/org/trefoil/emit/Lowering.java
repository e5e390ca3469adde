package org.trefoil.emit;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import org.trefoil.component.UntouchableNodes;
import org.trefoil.component.Widening;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Task;

/**
 * Puts a plan into a graph file. A flow with several readers gets a fork, and one with none a TRASH. Phases move up
 * together if one is negative.
 */
public final class Lowering {
    private final Plan plan;
    private final GraphBuilder builder;
    private final TaskNodes.Form form;
    private final IntUnaryOperator phases;
    private final int phaseShift;
    private final Map<Step, Node> nodes = new HashMap<>();
    private final Map<String, Provenance> provenance = new LinkedHashMap<>();

    private Lowering(Plan plan, GraphBuilder builder, TaskNodes.Form form, IntUnaryOperator phases, int firstPhase) {
        this.plan = plan;
        this.builder = builder;
        this.form = form;
        this.phases = phases;
        this.phaseShift = Math.max(0, -firstPhase);
    }

    /**
     * @param original the graph whose disabled nodes, and parts that a parameter switches, are kept as written
     * @param phases gives the phase of such a node from the one that it had
     * @return by id, where each node comes from
     */
    public static Map<String, Provenance> lower(
            Plan plan, Graph original, GraphBuilder builder, TaskNodes.Form form, IntUnaryOperator phases) {
        int firstPhase = plan.steps().stream()
                .mapToInt(step -> step.node().phase())
                .min()
                .orElse(0);
        Lowering lowering = new Lowering(plan, builder, form, phases, firstPhase);
        Set<String> switched = UntouchableNodes.switched(original);
        List<Step> steps = plan.steps().stream()
                .filter(step -> !switched.contains(step.node().id()))
                .toList();
        lowering.keepAsWritten(original, switched);
        lowering.addNodes(steps, original);
        steps.forEach(step -> step.outputs().forEach(lowering::connect));
        return lowering.provenance;
    }

    /** Refuses a graph whose shape a plan cannot stand for. */
    public static void requireRewritable(Graph graph) {
        if (graph.nature() != Graph.Nature.GRAPH) {
            String nature = graph.nature() == Graph.Nature.OTHER
                    ? "data service or profiler job"
                    : graph.nature().name().toLowerCase(Locale.ROOT);
            throw TrefoilException.nothingSafe(Diagnostic.of(
                            "not-an-etl-graph",
                            "This file is a " + nature + ", which is left alone",
                            "Name a graph that moves data, such as one that it calls or that calls it")
                    .in(graph.file()));
        }
        Set<String> shaping = new TreeSet<>(graph.shapingParameters());
        for (Node node : graph.switchedNodes()) {
            shaping.removeAll(graph.parameters()
                    .transitiveReferences(
                            node.writtenType() + node.raw("enabled").orElse("")));
        }
        if (!shaping.isEmpty()) {
            throw TrefoilException.nothingSafe(Diagnostic.of(
                            "shape-from-parameters",
                            "The parameters " + String.join(", ", shaping) + " decide phases, edges or metadata ids",
                            "Write their values into the graph")
                    .in(graph.file()));
        }
    }

    private void keepAsWritten(Graph original, Set<String> switched) {
        for (Node node : original.writtenNodes()) {
            if (switched.contains(node.id())) {
                add(node, phases.applyAsInt(node.phase()), Provenance.untouched(node.id()));
            } else if (original.node(node.id()).isEmpty()) {
                add(node.with("enabled", "disabled"), phases.applyAsInt(node.phase()), Provenance.untouched(node.id()));
            }
        }
        original.writtenEdges().stream()
                .filter(edge -> switched.contains(edge.from()))
                .forEach(builder::add);
    }

    /** Of steps that want one id, an untouched one gets it. */
    private void addNodes(List<Step> steps, Graph original) {
        Map<String, Step> owners = new HashMap<>();
        for (Step step : steps) {
            boolean untouched = step.provenance().role() == Provenance.Role.UNTOUCHED;
            owners.merge(step.node().id(), step, (first, later) -> untouched ? later : first);
        }
        Set<String> taken = new HashSet<>(provenance.keySet());
        for (Step step : steps) {
            if (step.node().type().isEmpty()) {
                throw new IllegalStateException("No pass has lowered " + step.name());
            }
            boolean derived = step.provenance().role() == Provenance.Role.DELTA;
            Node node = derived ? Widening.frozen(step, original) : step.node();
            boolean keepsId = !node.id().isEmpty() && step.equals(owners.get(node.id())) && taken.add(node.id());
            nodes.put(step, add(keepsId ? node : node.withId(""), step.node().phase(), step.provenance()));
        }
    }

    private Node add(Node node, int phase, Provenance origin) {
        String id = node.id().isEmpty() ? builder.uniqueId(node.name().toUpperCase(Locale.ROOT)) : node.id();
        provenance.put(id, origin);
        return builder.add(node.withId(id).withPhase(phase + phaseShift));
    }

    private void connect(Flow flow) {
        Step step = flow.step();
        List<Plan.Reader> readers = plan.readers(flow);
        Outlet outlet = flow.outlet();
        Edge edge = outlet.edge()
                .orElseGet(() -> Edge.of("", "", 0, "", 0).withMetadata(outlet.schema(), Optional.empty()))
                .startingAt(idOf(step), flow.port());
        if (readers.size() == 1) {
            builder.add(endingAt(edge, readers.get(0)));
            return;
        }
        Node fork = add(
                readers.isEmpty() ? trash(step) : fork(form, step, true),
                step.node().phase(),
                step.provenance());
        builder.add(edge.endingAt(fork.id(), 0));
        for (int port = 0; port < readers.size(); port++) {
            builder.add(endingAt(edge.withId("").startingAt(fork.id(), port), readers.get(port)));
        }
    }

    private static Node trash(Step step) {
        return new Node("", "TRASH", step.node().phase(), "Discard: " + step.name(), Map.of());
    }

    /** @param sameNames whether all readers call the fields as the step does, which the plugin's fork needs */
    public static Node fork(TaskNodes.Form form, Step step, boolean sameNames) {
        String name = "Fork: " + step.name();
        return form == TaskNodes.Form.PLUGIN && sameNames
                ? TaskNodes.node(form, Task.FORK, "", name, step.node().phase(), Map.of())
                : new Node("", "SIMPLE_COPY", step.node().phase(), name, Map.of());
    }

    private Edge endingAt(Edge edge, Plan.Reader reader) {
        SortedMap<Integer, Flow> inlets = reader.step().inlets();
        boolean hasGaps = inlets.lastKey() >= inlets.size();
        int port = hasGaps ? List.copyOf(inlets.keySet()).get(reader.index()) : reader.index();
        return edge.endingAt(idOf(reader.step()), port);
    }

    private String idOf(Step step) {
        return Objects.requireNonNull(nodes.get(step)).id();
    }
}
