package org.trefoil.runtime.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some fields of a record, as a record of their own. */
public record Narrow(Layout whole, List<String> names, List<Integer> fields) implements Layout {
    public static Narrow of(Layout whole, List<String> names) {
        return new Narrow(
                whole, names, names.stream().map(whole.names()::indexOf).toList());
    }

    @Override
    public String type(int field) {
        return whole.type(fields.get(field));
    }

    @Override
    public String description(int count) {
        return names.subList(0, count) + whole.description(whole.names().size());
    }

    @Override
    public int end(int field, Row row, int start) {
        return whole.end(fields.get(field), row, start);
    }

    @Override
    public void encode(int field, @Nullable Object value, Row to) {
        whole.encode(fields.get(field), value, to);
    }

    @Override
    public @Nullable Object decode(int field, Row bytes) {
        return whole.decode(fields.get(field), bytes);
    }
}
