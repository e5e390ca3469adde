package org.trefoil.runner.lookup;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** Rows that stand for intervals, in one or more dimensions: a range lookup, or the ranges of a partition. */
public final class Intervals implements LookupTable {
    /** The positions of an interval's ends in a row. A null end is no limit. */
    public record Dimension(int start, boolean startIncluded, int end, boolean endIncluded) {}

    private final Schema schema;
    private final List<Dimension> dimensions;
    private final SortedSet<Object[]> rows;

    /** Intervals that end first come first, then those that start last. An interval that is there already is dropped. */
    public Intervals(Schema schema, List<Dimension> dimensions) {
        this.schema = schema;
        this.dimensions = dimensions;
        Comparator<Object> values = RowOrder::compareValues;
        List<Comparator<Object[]>> orders = new ArrayList<>();
        for (Dimension dimension : dimensions) {
            orders.add(Comparator.comparing(row -> row[dimension.end()], Comparator.nullsLast(values)));
            orders.add(Comparator.comparing(
                    row -> row[dimension.start()], Comparator.nullsFirst(values).reversed()));
        }
        rows = new TreeSet<>(orders.stream().reduce(Comparator::thenComparing).orElseThrow());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Field> key() {
        return dimensions.stream()
                .map(dimension -> schema.fields().get(dimension.start()))
                .toList();
    }

    @Override
    public List<Object[]> find(List<Field> fields, Object[] key) {
        return rows.stream()
                .filter(row -> IntStream.range(0, key.length).allMatch(i -> holds(row, dimensions.get(i), key[i])))
                .toList();
    }

    private static boolean holds(Object[] row, Dimension dimension, @Nullable Object value) {
        Object start = row[dimension.start()];
        Object end = row[dimension.end()];
        if (value == null) {
            return start == null && end == null;
        }
        return (start == null || RowOrder.compareValues(start, value) < (dimension.startIncluded() ? 1 : 0))
                && (end == null || RowOrder.compareValues(end, value) > (dimension.endIncluded() ? -1 : 0));
    }

    @Override
    public void put(Object[] row) {
        rows.add(row);
    }

    @Override
    public List<Object[]> rows() {
        return List.copyOf(rows);
    }

    @Override
    public void clear() {
        rows.clear();
    }
}
