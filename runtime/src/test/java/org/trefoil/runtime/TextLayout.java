package org.trefoil.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/** A record such as {@code "a b n:long"}, whose rows are written {@code "x|y|7"}. An empty field is null. */
record TextLayout(String description, List<String> names) implements Layout {
    TextLayout(String description) {
        this(description, Arrays.asList(description.replaceAll(":\\S*", "").split(" ", -1)));
    }

    @Override
    public String description(int fields) {
        return String.join(" ", Arrays.copyOf(description.split(" ", -1), fields));
    }

    @Override
    public String type(int field) {
        String[] parts = description.split(" ", -1)[field].split(":", -1);
        return parts.length > 1 ? parts[1] : "string";
    }

    @Override
    public int end(int field, Row row, int start) {
        return start + 4 + row.intAt(start);
    }

    @Override
    public void encode(int field, @Nullable Object value, Row to) {
        byte[] bytes = Objects.toString(value, "").getBytes(UTF_8);
        to.addInt(bytes.length).add(bytes, 0, bytes.length);
    }

    @Override
    public @Nullable Object decode(int field, Row bytes) {
        String text = print(bytes);
        if (text.isEmpty()) {
            return null;
        }
        return switch (type(field)) {
            case "long" -> Long.valueOf(text);
            case "integer" -> Integer.valueOf(text);
            case "string" -> text;
            default -> new BigDecimal(text);
        };
    }

    Row parse(String line, Row into) {
        into.clear();
        for (String value : line.split("\\|", -1)) {
            encode(0, value, into);
        }
        return into;
    }

    String print(Row row) {
        StringJoiner line = new StringJoiner("|");
        for (int at = 0; at < row.length; at = end(0, row, at)) {
            line.add(new String(row.data, at + 4, row.intAt(at), UTF_8));
        }
        return line.toString();
    }
}
