package org.trefoil.runner.group;

import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.key.RowKey;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.AggregateMapping;
import org.trefoil.schema.keys.AggregateMapping.Item;
import org.trefoil.schema.keys.Keys;

/** AGGREGATE. */
public final class Aggregate {
    private Aggregate() {}

    public static Component create(Setup setup) {
        setup.ports(1, 1, 1, Setup.ANY);
        Attributes attributes = setup.attributes();
        Schema input = setup.input(0);
        Schema output = setup.output(0);
        setup.outputs().forEach(other -> Setup.requireAlike(output, other));
        List<String> key = Keys.names(attributes.text("aggregateKey").orElse(""), input);
        AggregateMapping mapping = attributes
                .text("mapping")
                .map(text -> AggregateMapping.parse(text, key, input, output))
                .orElseGet(
                        () -> AggregateMapping.parseOld(attributes.required("aggregateFunctions"), key, input, output));
        Charset charset = attributes.charset();
        Map<Integer, Function<List<Object[]>, @Nullable Object>> fields = new TreeMap<>();
        mapping.items().forEach(item -> fields.put(output.indexOf(item.output()), value(item, input, output, charset)));
        RowType type = new RowType(output);
        Function<List<Object[]>, Object[]> result = group -> {
            Object[] row = type.blank();
            fields.forEach((position, value) -> row[position] = type.store(position, value.apply(group)));
            return row;
        };
        boolean equalNulls = attributes.flag("equalNULL", false);
        if (attributes.flag("sorted", true)) {
            RowOrder order = RowOrder.ascending(input, key, equalNulls);
            return ports -> ports.broadcast(order.monotonicRuns(ports.input(0), true).stream()
                    .map(result)
                    .toList());
        }
        RowKey hashed = new RowKey(input, key);
        return ports -> ports.broadcast(hashed.groups(ports.input(0), equalNulls).values().stream()
                .map(result)
                .toList());
    }

    private static Function<List<Object[]>, @Nullable Object> value(
            Item item, Schema input, Schema output, Charset charset) {
        if (item instanceof AggregateMapping.KeyCopy copy) {
            int position = input.indexOf(copy.input());
            return group -> group.get(0)[position];
        }
        if (item instanceof AggregateMapping.Call call) {
            return call.input() == null
                    ? List::size
                    : new GroupFunction(
                                    call.function(),
                                    input,
                                    input.indexOf(call.input()),
                                    output.field(call.output()),
                                    charset)::of;
        }
        AggregateMapping.Constant constant = (AggregateMapping.Constant) item;
        Object value = switch (constant.kind()) {
            case STRING -> constant.value();
            case INTEGER -> Integer.valueOf(constant.value());
            case NUMBER -> Double.valueOf(constant.value());
            case DATE ->
                Date.from(LocalDate.parse(constant.value())
                        .atStartOfDay(ZoneId.systemDefault())
                        .toInstant());
        };
        return group -> value;
    }
}
