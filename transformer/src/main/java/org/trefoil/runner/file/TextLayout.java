package org.trefoil.runner.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Refusal;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** How a record lies in a flat file. */
final class TextLayout {
    /**
     * One field.
     *
     * @param size its characters if it has a fixed length, else 0
     * @param own the delimiters that it states itself
     */
    record Column(Field field, int position, int size, List<String> own) {
        boolean holdsBytes() {
            return field.type() == FieldType.BYTE || field.type() == FieldType.CBYTE;
        }
    }

    /** The quote characters, of which a writer takes the first. Empty if strings are not quoted. */
    private final String quotes;

    private final Schema schema;
    private final List<Column> columns = new ArrayList<>();
    private final List<String> recordDelimiters;
    private final List<String> fieldDelimiters;

    /** @param defaultQuotes for a node that turns quoting on and names no character */
    TextLayout(Schema schema, Attributes node, String defaultQuotes) {
        this.schema = schema;
        recordDelimiters = alternatives(schema.attribute("recordDelimiter"));
        fieldDelimiters = alternatives(schema.attribute("fieldDelimiter"));
        String type = schema.attribute("type").orElse("delimited");
        for (Field field : schema.fields()) {
            if (field.container() != Field.Container.SINGLE
                    || field.type() == FieldType.VARIANT
                    || field.attribute("format").orElse("").regionMatches(true, 0, "binary:", 0, 7)
                    || !field.attribute("shift").orElse("0").equals("0")) {
                throw new Refusal("the list, map, binary or shifted field " + field.name() + " in a flat file");
            }
            List<String> own = alternatives(field.attribute("delimiter"));
            boolean fixed = type.equals("fixed") || (type.equals("mixed") && own.isEmpty());
            int size = fixed ? Integer.parseInt(field.attribute("size").orElse("0")) : 0;
            columns.add(new Column(field, columns.size(), size, own));
        }
        boolean overridden = node.text("quotedStrings").isPresent();
        boolean quoted = node.flag(
                "quotedStrings",
                schema.attribute("quotedStrings").map(Boolean::parseBoolean).orElse(false));
        String nodeQuotes = node.text("quoteCharacter").orElse(defaultQuotes);
        String stated = overridden ? nodeQuotes : schema.attribute("quoteChar").orElse("");
        quotes = !quoted ? "" : (stated.length() == 1 ? stated : "\"'");
        if (holdsBytes() && (quoted || columns.stream().anyMatch(column -> column.size() > 0))) {
            throw new Refusal("a byte field in a flat file that has quotes or fixed lengths");
        }
    }

    private static List<String> alternatives(Optional<String> attribute) {
        return attribute
                .filter(text -> !text.isEmpty())
                .map(text -> List.of(Escapes.unescape(text).split("\\\\\\|")))
                .orElse(List.of());
    }

    boolean holdsBytes() {
        return columns.stream().anyMatch(Column::holdsBytes);
    }

    List<Column> columns() {
        return columns;
    }

    String quotes() {
        return quotes;
    }

    List<String> recordDelimiters() {
        return recordDelimiters;
    }

    List<String> fieldDelimiters() {
        return fieldDelimiters;
    }

    /** What may end a delimited field, leaving aside the record's delimiter. */
    List<String> delimiters(Column column, boolean last) {
        if (!column.own().isEmpty()) {
            return column.own();
        }
        return last && !recordDelimiters.isEmpty() ? List.of("") : fieldDelimiters;
    }

    boolean eofEnds(Column column, boolean last) {
        Optional<String> ofRecord = schema.attribute("eofAsDelimiter").filter(text -> last && !text.isEmpty());
        return ofRecord.or(() -> column.field().attribute("eofAsDelimiter"))
                .map(Boolean::parseBoolean)
                .orElse(false);
    }
}
