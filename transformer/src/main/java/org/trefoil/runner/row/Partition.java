package org.trefoil.runner.row;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.code.NodeCode;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.key.RowKey;
import org.trefoil.runner.lookup.Intervals;
import org.trefoil.runner.lookup.Intervals.Dimension;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;
import org.trefoil.schema.keys.Ranges;

/** PARTITION: by CTL, by ranges, by the hash of a key, or in turn. */
public final class Partition {
    private Partition() {}

    public static Component create(Setup setup) {
        setup.ports(1, 1, 1, Setup.ANY).requireSameRecords();
        int count = setup.outputs().size();
        ToIntFunction<Object[]> portOf = function(setup, count);
        return ports -> {
            for (Object[] row : ports.input(0)) {
                int port = portOf.applyAsInt(row);
                if (port < 0 || port >= count) {
                    throw new Failure("A row belongs to no connected port");
                }
                ports.write(port, row);
            }
        };
    }

    private static ToIntFunction<Object[]> function(Setup setup, int count) {
        Schema schema = setup.input(0);
        RowKey key = new RowKey(
                schema, Keys.names(setup.attributes().text("partitionKey").orElse(""), schema));
        Optional<String> ranges = setup.attributes().text("ranges");
        Optional<NodeCode> code =
                NodeCode.optional(setup, "partitionSource", "partitionURL", setup.inputs(), List.of(), count);
        if (code.isPresent()) {
            return row -> {
                code.get().input(0, row);
                return code.get().code("getOutputPort");
            };
        }
        if (setup.attributes().flag("useI18N", false)) {
            throw new Refusal("the attribute useI18N");
        }
        if (ranges.isPresent()) {
            return byRange(Ranges.parse(ranges.get(), key.fields().size()), key, count);
        }
        if (!key.fields().isEmpty()) {
            return row -> Math.abs(key.of(row).hashCode() % count);
        }
        AtomicInteger turn = new AtomicInteger();
        return row -> turn.getAndIncrement() % count;
    }

    private static ToIntFunction<Object[]> byRange(Ranges ranges, RowKey key, int count) {
        List<Field> fields = new ArrayList<>(List.of(Field.of("port", FieldType.INTEGER)));
        List<Dimension> dimensions = new ArrayList<>();
        for (Ranges.Interval interval : ranges.ports().get(0)) {
            Field field = key.fields().get(dimensions.size());
            dimensions.add(
                    new Dimension(fields.size(), interval.startIncluded(), fields.size() + 1, interval.endIncluded()));
            fields.addAll(List.of(field, field));
        }
        Intervals table = new Intervals(Schema.of("ranges", fields), dimensions);
        RowType type = new RowType(table.schema());
        for (int port = 0; port < ranges.ports().size(); port++) {
            List<@Nullable Object> row = new ArrayList<>(List.of(port));
            for (Ranges.Interval interval : ranges.ports().get(port)) {
                for (String end : List.of(interval.start(), interval.end())) {
                    boolean text = fields.get(row.size()).type() == FieldType.STRING;
                    row.add(type.parse(row.size(), text ? end : end.strip()));
                }
            }
            table.put(row.toArray());
        }
        int otherwise = ranges.stated() < count ? count - 1 : -1;
        return row -> {
            List<Object[]> found = table.find(key.fields(), key.values(row));
            return found.isEmpty() ? otherwise : (Integer) found.get(0)[0];
        };
    }
}
