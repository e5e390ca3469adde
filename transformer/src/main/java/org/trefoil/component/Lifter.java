package org.trefoil.component;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Secrets;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.KeySyntaxException;
import org.trefoil.settings.Settings;
import org.trefoil.settings.Stage;

/** Gives the nodes of a graph their relational meaning. What is not understood becomes opaque, with the reason. */
public final class Lifter {
    private static final String HIDES_NULLS = "may pass on nulls in a field that is not nullable";
    private static final Map<String, Family> FAMILIES = new HashMap<>();

    static {
        Stream.of(
                        new Projections(),
                        new Selections(),
                        new Unions(),
                        new Sorts(),
                        new Joins(),
                        new Intersections(),
                        new Aggregates(),
                        new Dedups(),
                        new GroupTransforms())
                .forEach(family -> family.types().forEach(type -> FAMILIES.put(type, family)));
    }

    private final Graph graph;
    private final Settings settings;
    private final Map<Integer, Set<Place>> writtenByPhase = new HashMap<>();
    private final IdentityHashMap<Schema, Optional<String>> whyNotKnown = new IdentityHashMap<>();

    private final Map<List<Object>, Facts> analysed;

    public Lifter(Graph graph, Settings settings) {
        this(graph, settings, new HashMap<>());
    }

    private Lifter(Graph graph, Settings settings, Map<List<Object>, Facts> analysed) {
        this.analysed = analysed;
        this.graph = graph;
        this.settings = settings;
    }

    /** For another graph of a batch. Code that they have in common is analysed once. */
    public Lifter with(Graph other) {
        return new Lifter(other, settings, analysed);
    }

    public Graph graph() {
        return graph;
    }

    public Plan plan() {
        Map<String, String> untouchable = UntouchableNodes.in(graph);
        Map<String, Step> steps = new LinkedHashMap<>();
        for (Node node : graph.nodes()) {
            SortedMap<Integer, Flow> inlets = new TreeMap<>();
            graph.inputs(node.id())
                    .forEach(edge -> inlets.put(
                            edge.toPort(),
                            Objects.requireNonNull(steps.get(edge.from())).output(edge.fromPort())));
            SortedMap<Integer, Outlet> outlets = new TreeMap<>();
            graph.outputs(node.id()).forEach(edge -> outlets.put(edge.fromPort(), Outlet.of(edge)));
            String reason = untouchable.get(node.id());
            Operator operator = reason == null ? operator(node, inlets, outlets) : new Operator.Opaque(reason);
            steps.put(node.id(), new Step(operator, node, inlets, outlets, Provenance.untouched(node.id())));
        }
        return Plan.of(steps.values());
    }

    /** Lifts a node that a rewrite has made or changed. */
    public Step step(Node node, List<Flow> inputs, SortedMap<Integer, Outlet> outlets, Provenance provenance) {
        Node placed = node.withParameters(graph.parameters());
        SortedMap<Integer, Flow> inlets = Step.ports(inputs);
        return new Step(operator(placed, inlets, outlets), placed, inlets, outlets, provenance);
    }

    /** Whether the node's type is one that lifts to an operator. */
    public static boolean knows(Node node) {
        return family(node).isPresent();
    }

    static Optional<Family> family(Node node) {
        return Optional.ofNullable(FAMILIES.get(node.type()));
    }

    private Operator operator(Node node, SortedMap<Integer, Flow> inlets, SortedMap<Integer, Outlet> outlets) {
        if (graph.unexpandedSubgraphs().containsKey(node.id())) {
            return new Operator.Opaque("is a subgraph that stays whole: "
                    + graph.unexpandedSubgraphs().get(node.id()));
        }
        if (inlets.isEmpty() && outlets.isEmpty()) {
            return new Operator.Opaque("works without edges");
        }
        if (inlets.isEmpty() || outlets.isEmpty()) {
            return inlets.isEmpty() ? new Operator.Source() : new Operator.Sink();
        }
        try {
            Optional<Stage> declared = settings.stage(graph, node);
            if (declared.isPresent()) {
                return DeclaredStages.lift(placement(node, inlets, outlets), declared.get());
            }
            Family family = family(node)
                    .orElseThrow(() -> new NotUnderstood("is a " + node.type() + ", which Trefoil does not know"));
            requireKnown(node, family);
            node.resolved("lookupTable").ifPresent(table -> requireSettled(table, node.phase()));
            return checked(family.lift(placement(node, inlets, outlets)), node, inlets, outlets);
        } catch (NotUnderstood e) {
            return new Operator.Opaque(e.reason());
        } catch (KeySyntaxException e) {
            return new Operator.Opaque("has a key or mapping that is not understood (" + e.getMessage() + ")");
        } catch (TrefoilException e) {
            if (!graph.options().tolerant()) {
                throw e;
            }
            return new Operator.Opaque("cannot be read (" + e.diagnostic().cause() + ")");
        }
    }

    private void requireKnown(Node node, Family family) {
        node.settings().forEach((key, raw) -> {
            if (raw.isEmpty() || key.startsWith("gui")) {
                return;
            }
            if (key.endsWith("Class") || key.endsWith("ClassName")) {
                throw new NotUnderstood("is written in Java");
            }
            if (!family.attributes(node.type()).contains(key)) {
                throw new NotUnderstood("has the attribute " + key + ", which Trefoil does not know");
            }
            if (!Dependencies.CODE_KEYS.contains(key)
                    && !(key.endsWith("URL") || key.endsWith("Url"))
                    && Secrets.reach(raw, graph.parameters())) {
                throw new NotUnderstood("has a secret parameter in " + key);
            }
            if (!Dependencies.CODE_KEYS.contains(key) && !graph.parameters().isResolved(raw)) {
                throw new NotUnderstood("has a parameter without a value in " + key);
            }
        });
    }

    /** A table that changes while it is read is no relation. */
    public void requireSettled(String table, int phase) {
        Set<Place> written = writtenByPhase.computeIfAbsent(phase, key -> {
            EffectFinder finder = new EffectFinder(graph);
            return graph.nodes().stream()
                    .filter(node -> node.phase() == phase)
                    .flatMap(node -> finder.of(node).writes().stream())
                    .collect(Collectors.toSet());
        });
        if (written.contains(Place.named(Place.Kind.LOOKUP, table))) {
            throw new NotUnderstood("reads the lookup table " + table + " in a phase that changes it");
        }
    }

    private Placement placement(Node node, SortedMap<Integer, Flow> inlets, SortedMap<Integer, Outlet> outlets) {
        if (inlets.lastKey() != inlets.size() - 1) {
            throw new NotUnderstood("has a gap in its input ports");
        }
        SortedMap<Integer, Schema> outputs = new TreeMap<>();
        outlets.forEach((port, outlet) -> outputs.put(port, known(outlet)));
        return new Placement(
                graph,
                node,
                inlets.values().stream().map(flow -> known(flow.outlet())).toList(),
                outputs,
                analysed);
    }

    private Schema known(Outlet outlet) {
        Schema record = outlet.schema().orElseThrow(() -> new NotUnderstood("has an edge whose record is not known"));
        whyNotKnown.computeIfAbsent(record, KnownGlobals::whyNot).ifPresent(reason -> {
            throw new NotUnderstood(reason);
        });
        return record;
    }

    /** Such a null stays in the row's bytes, where some components see it and others see the default. */
    private static boolean mayHideNulls(Flow input, Schema output) {
        List<Field> fields = input.schema().fields();
        return IntStream.range(0, fields.size())
                        .anyMatch(i -> !output.fields().get(i).holdsExactly(fields.get(i)))
                || (input.step().operator().equals(new Operator.Opaque(HIDES_NULLS))
                        && !fields.stream().allMatch(Field::nullable));
    }

    /** Rows that pass by position need the same types on both sides. */
    private static Operator checked(
            Operator operator, Node node, SortedMap<Integer, Flow> inlets, SortedMap<Integer, Outlet> outlets) {
        Step step = new Step(operator, node, inlets, outlets, Provenance.untouched(node.id()));
        for (Flow output : step.outputs()) {
            for (int input : step.passedInputs(output.port())) {
                if (!step.input(input).schema().hasTypesOf(output.schema())) {
                    throw new NotUnderstood("passes rows between records of different types");
                }
                if (mayHideNulls(step.input(input), output.schema())) {
                    throw new NotUnderstood(HIDES_NULLS);
                }
            }
        }
        return operator;
    }
}
