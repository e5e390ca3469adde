package org.trefoil.runner.core;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.document.Edge;
import org.trefoil.document.Node;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** What a component is made from: its node, the records on its ports, and the run. Making one changes nothing. */
public final class Setup {
    /** No limit to the number of ports. */
    public static final int ANY = Integer.MAX_VALUE;

    /** The moments at which the engine calls a component, besides running it. */
    public enum Moment {
        GRAPH_START,
        PHASE_START,
        PHASE_END
    }

    private final Run run;
    private final Node node;
    private final Attributes attributes;
    private final SortedMap<Integer, Schema> inputs = new TreeMap<>();
    private final SortedMap<Integer, Schema> outputs = new TreeMap<>();
    private final Map<Moment, List<Action>> actions = new EnumMap<>(Moment.class);

    public Setup(Run run, Node node) {
        this.run = run;
        this.node = node;
        attributes = new Attributes(node, node.settings().keySet());
        attributes.ignore("allocation");
        run.graph().inputs(node.id()).forEach(edge -> inputs.put(edge.toPort(), schema(edge)));
        run.graph().outputs(node.id()).forEach(edge -> outputs.put(edge.fromPort(), schema(edge)));
    }

    private static Schema schema(Edge edge) {
        return edge.schema().orElseThrow(() -> new Refusal("the edge " + edge.id() + ", whose metadata is unknown"));
    }

    public Run run() {
        return run;
    }

    public Node node() {
        return node;
    }

    public Attributes attributes() {
        return attributes;
    }

    public Schema input(int port) {
        return connected(inputs, "Input", port);
    }

    public Schema output(int port) {
        return connected(outputs, "Output", port);
    }

    public boolean hasOutput(int port) {
        return outputs.containsKey(port);
    }

    public List<Schema> inputs() {
        return List.copyOf(inputs.values());
    }

    public List<Schema> outputs() {
        return List.copyOf(outputs.values());
    }

    /** Requires so many ports, numbered without gaps. */
    public Setup ports(int fewestInputs, int mostInputs, int fewestOutputs, int mostOutputs) {
        IntStream.range(0, Math.max(fewestInputs, inputs.size())).forEach(this::input);
        IntStream.range(0, Math.max(fewestOutputs, outputs.size())).forEach(this::output);
        if (inputs.size() > mostInputs) {
            throw new Refusal("an edge on input " + mostInputs);
        }
        if (outputs.size() > mostOutputs) {
            throw new Refusal("an edge on output " + mostOutputs);
        }
        return this;
    }

    /** Requires that rows can pass by position between all ports. */
    public void requireSameRecords() {
        Stream.concat(inputs().stream(), outputs().stream()).forEach(schema -> requireAlike(input(0), schema));
    }

    /** Requires that rows can pass by position from an input to an output, if that has an edge. */
    public Setup requireSameRecord(int input, int output) {
        if (hasOutput(output)) {
            requireAlike(input(input), output(output));
        }
        return this;
    }

    public static void requireAlike(Schema from, Schema to) {
        List<Field> fields = from.fields();
        if (fields.size() != to.fields().size()
                || !IntStream.range(0, fields.size())
                        .allMatch(i -> fields.get(i).hasTypeOf(to.fields().get(i)))) {
            throw new Failure("The records " + from.name() + " and " + to.name() + " differ in their fields' types");
        }
    }

    /** Before the first phase, once every node is known to be runnable. */
    public void atGraphStart(Action action) {
        at(Moment.GRAPH_START).add(action);
    }

    /** Before any node of this node's phase runs. */
    public void atPhaseStart(Action action) {
        at(Moment.PHASE_START).add(action);
    }

    /** After all nodes of this node's phase have run. */
    public void atPhaseEnd(Action action) {
        at(Moment.PHASE_END).add(action);
    }

    public List<Action> at(Moment moment) {
        return actions.computeIfAbsent(moment, none -> new ArrayList<>());
    }

    private static Schema connected(Map<Integer, Schema> ports, String side, int port) {
        Schema schema = ports.get(port);
        if (schema == null) {
            throw new Failure(side + " " + port + " has no edge");
        }
        return schema;
    }
}
