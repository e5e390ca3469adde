package org.trefoil.runtime.host;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;

/** Some fields of a record, chosen by name, whose bytes are copied out of its rows. */
public final class Fields {
    private final Layout layout;
    private final int[] chosen;
    private final int[] starts;
    private final boolean[] decimal;
    private final boolean whole;
    private final Row loose = new Row();

    /** A name that the record lacks is blamed on {@code attribute}, if there is one. */
    public Fields(Layout layout, List<String> names, @Nullable String attribute) {
        this.layout = layout;
        whole = names.equals(layout.names());
        chosen = new int[names.size()];
        decimal = new boolean[chosen.length];
        int needed = 0;
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = whole ? i : layout.names().indexOf(names.get(i));
            if (chosen[i] < 0) {
                throw problem(attribute, "There is no field " + names.get(i) + " among " + layout.names());
            }
            decimal[i] = type(i).startsWith("decimal(");
            needed = Math.max(needed, chosen[i] + 1);
        }
        starts = new int[needed + 1];
    }

    /** The one field that an attribute names. */
    public static Fields named(Host host, String attribute, Layout layout, String type) {
        Fields field = new Fields(layout, List.of(Config.required(host, attribute)), attribute);
        if (!field.type(0).equals(type)) {
            throw problem(attribute, "The field's type must be " + type + ", not " + field.type(0));
        }
        return field;
    }

    /** The fields of {@code from} that make a row of {@code to}. */
    public static Fields making(Layout from, Layout to) {
        return new Fields(from, to.names(), null).typedAs(new Fields(to, to.names(), null), null);
    }

    /** The fields of {@code from} that make a row of {@code to} but for its last field, which an attribute names. */
    public static Fields makingAllBut(Host host, String attribute, String type, Layout from, Layout to) {
        List<String> names = to.names().subList(0, to.names().size() - 1);
        if (named(host, attribute, to, type).chosen[0] != names.size()) {
            throw problem(attribute, "The field must be the last of the output record");
        }
        return new Fields(from, names, null).typedAs(new Fields(to, names, null), null);
    }

    /** Checks that these fields have the types of the others. */
    public Fields typedAs(Fields others, @Nullable String attribute) {
        for (int i = 0; i < chosen.length; i++) {
            if (!type(i).equals(others.type(i))) {
                throw problem(
                        attribute,
                        "Field " + layout.names().get(chosen[i]) + " is " + type(i) + " on one side and "
                                + others.type(i) + " on the other");
            }
        }
        return this;
    }

    private static TaskException problem(@Nullable String attribute, String cause) {
        String message = cause + ". Correct the node or its metadata, or derive the graph again.";
        return attribute == null ? new TaskException(message) : new TaskException(attribute, message);
    }

    public boolean isEmpty() {
        return chosen.length == 0;
    }

    private String type(int i) {
        return layout.type(chosen[i]);
    }

    /** Appends the chosen fields of {@code from}, and returns {@code to}. */
    public Row copy(Row from, Row to) {
        if (whole) {
            return to.add(from);
        }
        locate(from);
        return copy(0, chosen.length, from, to);
    }

    /** The chosen fields in a form that is equal when their values are. A long decimal's bytes vary with its scale. */
    public Row key(Row from, Row to) {
        locate(from);
        to.clear();
        for (int i = 0; i < chosen.length; i++) {
            if (decimal[i]) {
                Object value = value(i, from, loose);
                String text =
                        value instanceof BigDecimal d ? d.stripTrailingZeros().toString() : String.valueOf(value);
                to.addInt(text.length()).add(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
            } else {
                copy(i, from, to);
            }
        }
        return to;
    }

    public void locate(Row row) {
        for (int field = 1; field < starts.length; field++) {
            starts[field] = layout.end(field - 1, row, starts[field - 1]);
        }
    }

    /** Appends one chosen field of the row that was located last. */
    public Row copy(int i, Row from, Row to) {
        return to.add(from.data, starts[chosen[i]], starts[chosen[i] + 1]);
    }

    /** Likewise for the chosen fields from {@code first} up to {@code end}. Neighbours are copied at once. */
    public Row copy(int first, int end, Row from, Row to) {
        for (int i = first, start = first; i < end; i++) {
            if (i == end - 1 || chosen[i + 1] != chosen[i] + 1) {
                to.add(from.data, starts[chosen[start]], starts[chosen[i] + 1]);
                start = i + 1;
            }
        }
        return to;
    }

    public boolean hasNull(Row row) {
        locate(row);
        for (int i = 0; i < chosen.length; i++) {
            if (value(i, row, loose) == null) {
                return true;
            }
        }
        return false;
    }

    /** The value of one chosen field of the row that was located last. */
    public @Nullable Object value(int i, Row from, Row buffer) {
        return layout.decode(chosen[i], copy(i, from, buffer.clear()));
    }

    /** Appends a value as the first chosen field would hold it. */
    public Row encode(Object value, Row to) {
        layout.encode(chosen[0], value, to);
        return to;
    }
}
