package org.trefoil.runner.key;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.trefoil.runner.core.Refusal;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Takes keys from rows, for hash tables. They hash as in the engine, whose partitions and mixed types depend on it. */
public final class RowKey {
    private static final int FIELD_SEED = 23;

    private final List<Field> fields;
    private final int[] positions;

    /** The key of one row. Nulls are equal. */
    public static final class Value {
        private final Object[] values;
        private final int hash;

        public Value(List<Field> fields, Object[] values) {
            this.values = values;
            int sum = 17;
            for (int i = 0; i < values.length; i++) {
                sum = 37 * sum + hashOf(fields.get(i), values[i]);
            }
            hash = sum;
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Value key) || hash != key.hash || values.length != key.values.length) {
                return false;
            }
            for (int i = 0; i < values.length; i++) {
                Object left = values[i];
                Object right = key.values[i];
                boolean numbers = left instanceof Number && right instanceof Number;
                if (numbers ? RowOrder.compareValues(left, right) != 0 : !Objects.deepEquals(left, right)) {
                    return false;
                }
            }
            return true;
        }
    }

    public RowKey(Schema schema, List<String> names) {
        fields = names.stream().map(name -> comparable(schema.field(name))).toList();
        positions = names.stream().mapToInt(schema::indexOf).toArray();
    }

    static Field comparable(Field field) {
        if (field.container() != Field.Container.SINGLE || field.type() == FieldType.VARIANT) {
            throw new Refusal("the list, map or variant " + field.name() + " as a key");
        }
        return field;
    }

    public List<Field> fields() {
        return fields;
    }

    public Object[] values(Object[] row) {
        Object[] values = new Object[positions.length];
        Arrays.setAll(values, i -> row[positions[i]]);
        return values;
    }

    public Value of(Object[] row) {
        return new Value(fields, values(row));
    }

    /** What identifies a row's group. Unless nulls are equal, a key with a null is a group of its own, but for a null boolean. */
    public Object group(Object[] row, boolean equalNulls) {
        for (int i = 0; !equalNulls && i < positions.length; i++) {
            if (row[positions[i]] == null && fields.get(i).type() != FieldType.BOOLEAN) {
                return new Object();
            }
        }
        return of(row);
    }

    /** The rows by {@link #group}, in the order of first appearance. */
    public Map<Object, List<Object[]>> groups(List<Object[]> rows, boolean equalNulls) {
        Map<Object, List<Object[]>> groups = new LinkedHashMap<>();
        for (Object[] row : rows) {
            groups.computeIfAbsent(group(row, equalNulls), key -> new ArrayList<>(1))
                    .add(row);
        }
        return groups;
    }

    private static int hashOf(Field field, @Nullable Object value) {
        if (value instanceof byte[] bytes) {
            int hash = FIELD_SEED;
            for (byte each : bytes) {
                hash = 37 * hash + each;
            }
            return hash;
        }
        if (value instanceof BigDecimal decimal && !field.hidesDigits()) {
            return 37 * FIELD_SEED + Long.hashCode(decimal.unscaledValue().longValue());
        }
        if (value != null) {
            return 37 * FIELD_SEED + value.hashCode();
        }
        return switch (field.type()) {
            case BOOLEAN -> FIELD_SEED;
            case INTEGER, LONG, DECIMAL -> 37 * FIELD_SEED + Integer.MIN_VALUE;
            case NUMBER -> 37 * FIELD_SEED + Double.hashCode(Double.NaN);
            default -> 37 * FIELD_SEED;
        };
    }
}
