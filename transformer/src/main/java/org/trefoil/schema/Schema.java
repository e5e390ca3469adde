package org.trefoil.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A record's metadata.
 *
 * @param attributes all that the {@code Record} element says but its name, with parameters resolved and escapes left
 *     as written
 */
public record Schema(String name, List<Field> fields, Map<String, String> attributes) {
    public Schema {
        fields = List.copyOf(fields);
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
    }

    /** Metadata for an edge between two components, where the file format does not matter. */
    public static Schema of(String name, List<Field> fields) {
        return new Schema(name, fields, Map.of("type", "delimited", "fieldDelimiter", "|", "recordDelimiter", "\\n"));
    }

    public Optional<String> attribute(String key) {
        return Optional.ofNullable(attributes.get(key));
    }

    public List<String> fieldNames() {
        return fields.stream().map(Field::name).toList();
    }

    /** The position of a field, or -1. */
    public int indexOf(String fieldName) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(fieldName)) {
                return i;
            }
        }
        return -1;
    }

    public boolean has(String fieldName) {
        return indexOf(fieldName) >= 0;
    }

    /** A field that the caller knows to exist. */
    public Field field(String fieldName) {
        int index = indexOf(fieldName);
        if (index < 0) {
            throw new IllegalArgumentException("Record " + name + " has no field " + fieldName);
        }
        return fields.get(index);
    }

    /** Whether rows of {@code other} fit this record field by field, whatever the names. */
    public boolean hasTypesOf(Schema other) {
        return fields.size() == other.fields.size()
                && IntStream.range(0, fields.size()).allMatch(i -> fields.get(i).hasTypeOf(other.fields.get(i)));
    }

    /** Whether any field {@link Field#hidesDigits hides digits}. */
    public boolean hidesDigits() {
        return fields.stream().anyMatch(Field::hidesDigits);
    }

    /** Whether the field has a locale of its own or the record's. The engine then compares strings by a collator. */
    public boolean hasLocale(Field field) {
        return attribute("locale").or(() -> field.attribute("locale")).isPresent();
    }

    /** Whether the engine compares the field by a collator. */
    public boolean collates(Field field) {
        return field.type() == FieldType.STRING && hasLocale(field);
    }

    public Schema renamed(String newName) {
        return new Schema(newName, fields, attributes);
    }

    /** This record with more fields at its end. */
    public Schema plus(String newName, List<Field> extra) {
        List<Field> all = new ArrayList<>(fields);
        all.addAll(extra);
        Map<String, String> format = new TreeMap<>(attributes);
        format.merge("fieldDelimiter", "|", (own, usual) -> own.isEmpty() ? usual : own);
        format.merge("recordDelimiter", "\\n", (own, usual) -> own.isEmpty() ? usual : own);
        format.computeIfPresent("type", (key, type) -> type.equals("delimited") ? type : "mixed");
        return new Schema(newName, all, format);
    }
}
