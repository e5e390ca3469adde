package org.trefoil.plan;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.document.Node;
import org.trefoil.schema.Field;
import org.trefoil.schema.keys.JoinKey;

/** An operator at its place in a plan, with the node that carries it out. Steps are immutable and equal by identity. */
public final class Step {
    private final Operator operator;
    private final Node node;
    private final SortedMap<Integer, Flow> inlets;
    private final List<Flow> inputs;
    private final SortedMap<Integer, Outlet> outlets;
    private final Provenance provenance;

    public Step(
            Operator operator,
            Node node,
            SortedMap<Integer, Flow> inlets,
            SortedMap<Integer, Outlet> outlets,
            Provenance provenance) {
        this.operator = operator;
        this.node = node;
        this.inlets = Collections.unmodifiableSortedMap(new TreeMap<>(inlets));
        this.inputs = List.copyOf(inlets.values());
        this.outlets = Collections.unmodifiableSortedMap(new TreeMap<>(outlets));
        this.provenance = provenance;
    }

    /** {@code items} on the ports 0, 1 and so on. */
    public static <T> SortedMap<Integer, T> ports(List<T> items) {
        SortedMap<Integer, T> ports = new TreeMap<>();
        items.forEach(item -> ports.put(ports.size(), item));
        return ports;
    }

    public Operator operator() {
        return operator;
    }

    public Node node() {
        return node;
    }

    public Provenance provenance() {
        return provenance;
    }

    public String name() {
        return node.name();
    }

    public SortedMap<Integer, Flow> inlets() {
        return inlets;
    }

    /** In port order. Only the ports of a sink or an opaque step can have gaps. */
    public List<Flow> inputs() {
        return inputs;
    }

    public Flow input(int index) {
        return inputs.get(index);
    }

    /** The connected output ports. */
    public SortedMap<Integer, Outlet> outlets() {
        return outlets;
    }

    public List<Flow> outputs() {
        return outlets.keySet().stream().map(this::output).toList();
    }

    public Flow output(int port) {
        return new Flow(this, port);
    }

    public Optional<Transform> transform() {
        return operator instanceof Operator.Computing computing ? Optional.of(computing.transform()) : Optional.empty();
    }

    /** The estimated time of its code, in microseconds a row. */
    public double cost() {
        return transform().map(transform -> transform.facts().costMicros()).orElse(0.0);
    }

    /** Why its outputs are not known to be a function of its inputs. Sources and sinks have no such reason. */
    public Optional<String> obstacle() {
        if (operator instanceof Operator.Opaque opaque) {
            return Optional.of(opaque.reason());
        }
        Optional<String> table = operator instanceof Operator.Join join ? join.table() : Optional.empty();
        return transform().flatMap(Transform::whyNotFunction).or(() -> table.map(id -> "reads the lookup table " + id));
    }

    /** The inputs whose rows leave on {@code port} as they are, field by position. */
    public List<Integer> passedInputs(int port) {
        if (operator instanceof Operator.Union) {
            return List.copyOf(inlets.keySet());
        }
        if (operator instanceof Operator.Intersection) {
            return port == 1 ? List.of() : List.of(port / 2);
        }
        boolean passes = operator instanceof Operator.Select
                || operator instanceof Operator.Sort
                || operator instanceof Operator.Distinct
                || operator instanceof Operator.Fork
                || operator instanceof Operator.Semijoin
                || (operator instanceof Operator.Join && port == 1);
        return passes ? List.of(0) : List.of();
    }

    /** The field of {@code input} that an output field equals in every row that stems from that input. */
    public Optional<String> copied(int port, String field, int input) {
        if (passedInputs(port).contains(input)) {
            Field source =
                    input(input).schema().fields().get(output(port).schema().indexOf(field));
            return Optional.of(source)
                    .filter(output(port).schema().field(field)::holdsExactly)
                    .map(Field::name);
        }
        if (!passedInputs(port).isEmpty()) {
            return Optional.empty();
        }
        int written = operator instanceof Operator.Intersection ? 0 : port;
        return transform()
                .map(transform -> transform.facts().origins().get(new FieldRef(written, field)))
                .flatMap(origin -> origin.copyOf())
                .filter(source -> source.port() == input)
                .map(FieldRef::field);
    }

    /** Whether its code gives one row for each, which an assignment for each field would give too. */
    public boolean copiesFieldByField() {
        return transform()
                        .map(Transform::facts)
                        .filter(facts -> facts.routing().oneToOne())
                        .filter(facts -> facts.origins().values().stream()
                                .allMatch(origin -> origin.copyOf().isPresent()))
                        .isPresent()
                && !output(0).schema().hidesDigits();
    }

    /** The fields of {@code input} that some output fields are copies of, if all of them are. */
    public Optional<List<String>> copied(int port, List<String> fields, int input) {
        List<String> sources = fields.stream()
                .flatMap(field -> copied(port, field, input).stream())
                .toList();
        return Optional.of(sources).filter(found -> found.size() == fields.size());
    }

    /** The key of each input, if the step treats the rows of all inputs that share a key by themselves. */
    public Optional<List<List<String>>> commonKey() {
        if (operator instanceof Operator.Grouping grouping) {
            return Optional.of(List.of(grouping.key()));
        }
        if (operator instanceof Operator.Intersection intersection) {
            return Optional.of(
                    List.of(intersection.key().driver(), intersection.key().slave()));
        }
        if (operator instanceof Operator.Join join
                && join.keys().stream().map(JoinKey::driver).distinct().count() == 1) {
            return Optional.of(Stream.concat(
                            Stream.of(join.keys().get(0).driver()),
                            join.keys().stream().map(JoinKey::slave))
                    .toList());
        }
        return Optional.empty();
    }

    /** Whether what a row gives depends on all rows that share its key, on every input. */
    public boolean isKeyed() {
        if (operator instanceof Operator.Join join) {
            return join.kind() == Operator.Join.Kind.FULL
                    || (join.method() == Operator.Join.Method.MERGE && join.matches() == Operator.Join.Matches.LAST);
        }
        return commonKey().isPresent();
    }

    /** The step as a join that treats each driver row by itself. */
    public Optional<Operator.Join> drivenJoin() {
        return operator instanceof Operator.Join join && !isKeyed() ? Optional.of(join) : Optional.empty();
    }

    /** This step on the flows that stand for its inputs. It stays the same step if they do. */
    public Step rewired(UnaryOperator<Flow> current) {
        List<Flow> others = inputs.stream().map(current).toList();
        return others.equals(inputs) ? this : reading(others);
    }

    /** This step on other flows of the same records, given in port order. */
    public Step reading(List<Flow> others) {
        SortedMap<Integer, Flow> replaced = new TreeMap<>();
        inlets.keySet().forEach(port -> replaced.put(port, others.get(replaced.size())));
        return new Step(operator, node, replaced, outlets, provenance);
    }

    /** This step as another node of the same meaning, such as one with another name or phase. */
    public Step as(Node other) {
        return new Step(operator, other, inlets, outlets, provenance);
    }

    public Step inPhase(int phase) {
        return as(node.withPhase(phase));
    }

    /** This step with another account of what its node does. */
    public Step meaning(Operator other) {
        return new Step(other, node, inlets, outlets, provenance);
    }

    public Step from(Provenance other) {
        return new Step(operator, node, inlets, outlets, other);
    }

    @Override
    public String toString() {
        return node.toString();
    }
}
