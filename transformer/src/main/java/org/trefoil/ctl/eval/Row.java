package org.trefoil.ctl.eval;

import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** A record as a value of CTL. */
public final class Row {
    private final RowType type;
    private Object[] values;
    /** Whether others see {@link #values}, so that they are copied before a change. */
    private boolean borrowed;
    /** Whether this is the side of an outer join that has no row. */
    private boolean missing;

    /** A record as after a reset. */
    public Row(RowType type) {
        this.type = type;
        values = type.blank();
    }

    /** A record with stored values. The array is never changed. */
    public Row(RowType type, Object[] values) {
        this.type = type;
        this.values = values;
        borrowed = true;
    }

    /** A date is a copy. A list or map is the field itself: changing it changes the row. */
    public @Nullable Object get(int field) {
        return type.storeOf(field).visible(whole(field));
    }

    /** As {@link #get}, with any hidden digits. */
    @Nullable
    Object whole(int field) {
        Object value = values[field];
        if (value instanceof Date date) {
            return Values.copy(date);
        }
        if (value == null || !type.storeOf(field).holdsContainer()) {
            return value;
        }
        return FieldContainers.view(owned()[field], type.storeOf(field));
    }

    public void set(int field, @Nullable Object value) {
        owned()[field] = type.store(field, value);
    }

    public void reset() {
        values = type.blank();
        borrowed = false;
    }

    /** The values, in an array that later changes do not reach. */
    public Object[] snapshot() {
        return type.copy(values);
    }

    RowType type() {
        return type;
    }

    boolean missing() {
        return missing;
    }

    void bind(Object @Nullable [] row) {
        missing = row == null;
        values = row == null ? new Object[type.size()] : row;
        borrowed = true;
    }

    Row duplicate() {
        Row copy = new Row(type, snapshot());
        copy.missing = missing;
        return copy;
    }

    private Object[] owned() {
        if (borrowed) {
            values = snapshot();
            borrowed = false;
        }
        return values;
    }

    /** As the engine prints a record. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < values.length; i++) {
            Field field = type.field(i);
            text.append('#').append(i).append('|').append(field.name()).append('|');
            text.append(letter(field.type()));
            text.append("->").append(type.format(i, values[i])).append('\n');
        }
        return text.toString();
    }

    private static char letter(FieldType type) {
        return switch (type) {
            case STRING, NUMBER, DATE, BYTE, VARIANT -> type.name().charAt(0);
            case INTEGER, LONG, DECIMAL, BOOLEAN -> type.text().charAt(0);
            case CBYTE -> 'Z';
        };
    }
}
