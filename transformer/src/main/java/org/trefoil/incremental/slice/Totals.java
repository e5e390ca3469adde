package org.trefoil.incremental.slice;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.trefoil.document.Node;
import org.trefoil.incremental.Names;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.AggregateFunction;
import org.trefoil.schema.keys.AggregateMapping;
import org.trefoil.schema.keys.AggregateMapping.Call;

/**
 * An AGGREGATE whose functions can follow from the change. It gets one row for each group, with the results, and only puts
 * them into its output record.
 *
 * <pre>
 * rows ─ aggregate[count(), avg(a)]     ⇒     rows ─ total[count(), avg(a)] ─ aggregate[sum(count), sum(avg)]
 * </pre>
 */
record Totals(Step aggregate, List<String> key, AggregateMapping mapping) {
    static Optional<Totals> of(Step step) {
        if (!(step.operator() instanceof Operator.Group group)
                || !step.node().type().equals("AGGREGATE")) {
            return Optional.empty();
        }
        AggregateMapping mapping = AggregateMapping.parse(
                step.node().unescaped("mapping").orElseThrow(),
                group.key(),
                step.input(0).schema(),
                step.output(0).schema());
        return Optional.of(new Totals(step, group.key().stream().distinct().toList(), mapping))
                .filter(totals -> totals.calls().stream().allMatch(totals::follows));
    }

    /** The task's attribute. */
    String functions() {
        return calls().stream()
                .map(call -> call.function().text() + "(" + Objects.requireNonNullElse(call.input(), "") + ")")
                .collect(Collectors.joining(";"));
    }

    /** The key, and a field for each call. */
    Schema record(Names names) {
        List<Field> fields = new ArrayList<>();
        key.forEach(name -> fields.add(plain(aggregate.input(0).schema().field(name))));
        for (Call call : calls()) {
            fields.add(plain(computes(call) ? result(call) : argument(call)).renamed(field(call, names)));
        }
        return Schema.of(aggregate.input(0).schema().name() + "_totals", fields);
    }

    /** The node for such rows. */
    Node node(Names names) {
        List<AggregateMapping.Item> items = mapping.items().stream()
                .map(item -> item instanceof Call call
                        ? new Call(
                                call.output(),
                                computes(call) ? AggregateFunction.SUM : call.function(),
                                field(call, names))
                        : item)
                .collect(Collectors.toCollection(ArrayList::new));
        items.add(new Call(
                names.place().name(), AggregateFunction.FIRST, names.place().name()));
        return aggregate.node().with("mapping", new AggregateMapping(items).text());
    }

    private List<Call> calls() {
        return mapping.items().stream()
                .filter(Call.class::isInstance)
                .map(Call.class::cast)
                .toList();
    }

    private boolean follows(Call call) {
        return switch (call.function()) {
            case COUNT, COUNTNONNULL, FIRST, FIRSTNONNULL, LAST, LASTNONNULL -> true;
            case MIN, MAX -> SliceRules.sorts(argument(call)) && argument(call).type() != FieldType.BOOLEAN;
            case SUM, AVG -> addsWithoutLoss(argument(call), result(call).type());
            default -> false;
        };
    }

    /** The engine converts each term to the type of the result. */
    private static boolean addsWithoutLoss(Field term, FieldType sum) {
        return switch (term.type()) {
            case INTEGER -> true;
            case LONG -> sum != FieldType.INTEGER;
            case DECIMAL -> sum == FieldType.DECIMAL && !term.hidesDigits();
            default -> sum == FieldType.NUMBER;
        };
    }

    /** Otherwise it picks the value of one row. */
    private static boolean computes(Call call) {
        return switch (call.function()) {
            case COUNT, COUNTNONNULL, SUM, AVG -> true;
            default -> false;
        };
    }

    private Field argument(Call call) {
        return aggregate.input(0).schema().field(requireNonNull(call.input()));
    }

    private Field result(Call call) {
        return aggregate.output(0).schema().field(call.output());
    }

    private static Field plain(Field field) {
        return field.nullable() ? field.bare() : field.bare().with("nullable", "false");
    }

    private String field(Call call, Names names) {
        return names.of("total" + calls().indexOf(call));
    }
}
