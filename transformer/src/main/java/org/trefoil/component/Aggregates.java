package org.trefoil.component;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Operator.Arrival;
import org.trefoil.plan.Step;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.AggregateMapping;
import org.trefoil.schema.keys.Keys;

/** AGGREGATE. */
final class Aggregates implements Family {
    private static final double COST = 0.3;

    @Override
    public Set<String> types() {
        return Set.of("AGGREGATE");
    }

    @Override
    public Set<String> attributes(String type) {
        return Set.of("aggregateKey", "mapping", "sorted", "equalNULL", "charset");
    }

    @Override
    public Operator lift(Placement placement) {
        Schema input = placement.onlyInput();
        Schema output = placement.output(0);
        if (!placement.allOutputs().stream().allMatch(output::equals)) {
            throw new NotUnderstood("has outputs with different records");
        }
        List<String> key = Keys.names(placement.optional("aggregateKey"), input);
        Map<String, String> copies = new HashMap<>();
        List<String> reads = new ArrayList<>(key);
        List<AggregateMapping.Call> calls = new ArrayList<>();
        for (AggregateMapping.Item item : AggregateMapping.parse(placement.required("mapping"), key, input, output)
                .items()) {
            if (item instanceof AggregateMapping.KeyCopy copy) {
                copies.put(copy.output(), copy.input());
            } else if (item instanceof AggregateMapping.Call call) {
                Optional.ofNullable(call.input()).ifPresent(reads::add);
                calls.add(call);
            }
        }
        Arrival arrival = placement.node().flag("sorted", true) && !key.isEmpty() ? Arrival.SORTED : Arrival.ANYHOW;
        return new Operator.Group(
                key,
                arrival,
                calls.stream().anyMatch(call -> dependsOnOrder(call, input, output)),
                true,
                List.copyOf(calls),
                StatedFacts.of(placement, copies, reads, false, COST, List.of()));
    }

    /** Floating-point sums round, and so differ by order; 0.0 and -0.0 tie. */
    private static boolean dependsOnOrder(AggregateMapping.Call call, Schema input, Schema output) {
        boolean floatIn = call.input() != null && input.field(call.input()).type() == FieldType.NUMBER;
        return switch (call.function()) {
            case COUNT, COUNTNONNULL, COUNTUNIQUE -> false;
            case MIN, MAX, MEDIAN -> floatIn;
            case SUM, AVG -> floatIn || roundsDecimals(call, input, output);
            default -> true;
        };
    }

    /** Whole numbers add up exactly in a floating-point field too. */
    private static boolean roundsDecimals(AggregateMapping.Call call, Schema input, Schema output) {
        return output.field(call.output()).type() == FieldType.NUMBER
                && call.input() != null
                && input.field(call.input()).type() != FieldType.INTEGER;
    }

    @Override
    public Node separate(Step step, Node node, String field) {
        List<String> key = Joins.plus(((Operator.Group) step.operator()).key(), field);
        return mapping(node, field, "$" + field)
                .with("aggregateKey", Keys.printNames(key))
                .with("sorted", "false");
    }

    @Override
    public Node follow(Step step, Node node, String field) {
        return mapping(node, field, "first($" + field + ")");
    }

    private static Node mapping(Node node, String field, String value) {
        String mapping = node.raw("mapping").orElse("").strip();
        return node.with("mapping", mapping + (mapping.endsWith(";") ? "" : ";") + "$" + field + ":=" + value + ";");
    }
}
