package org.trefoil.ctl.eval;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/**
 * How the fields of a record store, read and print values. A value is a String, Integer, Long, Double, BigDecimal,
 * Date, Boolean, byte[], List or Map. A value that a field cannot take throws {@link CtlFailure}. Not thread-safe.
 */
public final class RowType {
    private final Schema schema;
    private final FieldStore[] stores;
    private final Map<String, Integer> positions = new HashMap<>();
    private final boolean flat;
    private final Object[] blank;
    private boolean blankKnown;

    public RowType(Schema schema) {
        this.schema = schema;
        stores = schema.fields().stream()
                .map(field -> new FieldStore(field, schema))
                .toArray(FieldStore[]::new);
        for (int i = 0; i < stores.length; i++) {
            positions.putIfAbsent(schema.fields().get(i).name(), i);
        }
        flat = Arrays.stream(stores).noneMatch(FieldStore::holdsContainer);
        blank = new Object[stores.length];
    }

    public Schema schema() {
        return schema;
    }

    /** A new row as after a reset: null in a nullable field, else its default, else zero or empty. */
    public Object[] blank() {
        if (!blankKnown) {
            Arrays.setAll(blank, i -> stores[i].afterReset());
            blankKnown = true;
        }
        return copy(blank);
    }

    /** What a field holds once it is given a value. */
    public @Nullable Object store(int field, @Nullable Object value) {
        return stores[field].store(value);
    }

    /** The field's default, or null if it has none and is nullable. */
    public @Nullable Object defaultValue(int field) {
        return stores[field].defaultValue();
    }

    /** What a field holds once it is read from text. Bytes are ISO-8859-1. */
    public @Nullable Object parse(int field, String text) {
        return stores[field].store(stores[field].text().parse(text));
    }

    public String format(int field, @Nullable Object value) {
        return stores[field].text().format(stores[field].visible(value));
    }

    /** The texts that mean null. The first is the one written. */
    public List<String> nullTexts(int field) {
        return stores[field].text().nullTexts();
    }

    int size() {
        return stores.length;
    }

    /** The position of a field, or -1. */
    int indexOf(String name) {
        return positions.getOrDefault(name, -1);
    }

    Field field(int index) {
        return schema.fields().get(index);
    }

    FieldStore storeOf(int field) {
        return stores[field];
    }

    /** Dates and bytes are shared, because a row never changes one in place. */
    Object[] copy(Object[] values) {
        Object[] copy = values.clone();
        for (int i = 0; !flat && i < copy.length; i++) {
            copy[i] = Values.copy(copy[i]);
        }
        return copy;
    }

    /** Whether CTL takes both for one type. */
    boolean matches(RowType other) {
        return size() == other.size()
                && IntStream.range(0, size())
                        .allMatch(i ->
                                field(i).name().equals(other.field(i).name()) && field(i).hasTypeOf(other.field(i)));
    }
}
