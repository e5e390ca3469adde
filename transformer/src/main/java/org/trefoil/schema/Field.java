package org.trefoil.schema;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A field of a record.
 *
 * @param attributes all that the {@code Field} element says but its name and type, with parameters resolved and
 *     escapes such as {@code \n} left as written
 */
public record Field(String name, FieldType type, Map<String, String> attributes) {
    private static final int DEFAULT_PRECISION = 12;
    private static final int DEFAULT_SCALE = 2;
    private static final int MOST_DIGITS_IN_LONG = 18;

    /** Whether a field holds one value, or a list or map of values. */
    public enum Container {
        SINGLE,
        LIST,
        MAP
    }

    public Field {
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
    }

    public static Field of(String name, FieldType type) {
        return new Field(name, type, Map.of());
    }

    public Optional<String> attribute(String key) {
        return Optional.ofNullable(attributes.get(key));
    }

    public Container container() {
        String container = attributes.getOrDefault("containerType", "");
        if (container.equalsIgnoreCase("list")) {
            return Container.LIST;
        }
        return container.equalsIgnoreCase("map") ? Container.MAP : Container.SINGLE;
    }

    public boolean nullable() {
        return attribute("nullable").map(text -> text.matches("[tTyY].*")).orElse(true);
    }

    /** The most digits of a decimal. */
    public int precision() {
        return attribute("length").map(Integer::parseInt).orElse(DEFAULT_PRECISION);
    }

    /** The digits of a decimal after the point. */
    public int scale() {
        return attribute("scale").map(Integer::parseInt).orElse(DEFAULT_SCALE);
    }

    /**
     * A long decimal keeps the digits past its scale. Writing it or reading it in CTL cuts them off, but record copies,
     * keys and sums have them. Its hash also tells 1 from 1.0.
     */
    public boolean hidesDigits() {
        return type == FieldType.DECIMAL && Math.max(precision(), Math.abs(scale())) > MOST_DIGITS_IN_LONG;
    }

    /** Whether hashing and sorting disagree on equal keys. Unlike other nulls, null booleans always match in a hash table. */
    public boolean hashesUnlikeItSorts() {
        return hidesDigits() || (type == FieldType.BOOLEAN && nullable());
    }

    /** Whether it reads dates into a century that moves with the time. */
    public boolean hasTwoDigitYear() {
        return type == FieldType.DATE
                && attribute("format").filter(DatePatterns::hasTwoDigitYear).isPresent();
    }

    /** Whether both fields represent values alike, so that copying or comparing them converts nothing. */
    public boolean hasTypeOf(Field other) {
        return type == other.type
                && container() == other.container()
                && (type != FieldType.DECIMAL || (precision() == other.precision() && scale() == other.scale()));
    }

    /** Whether every value of {@code source}, null included, is stored here unchanged. */
    public boolean holdsExactly(Field source) {
        return hasTypeOf(source) && (nullable() || !source.nullable());
    }

    public Field renamed(String newName) {
        return new Field(newName, type, attributes);
    }

    public Field with(String key, String value) {
        Map<String, String> changed = new TreeMap<>(attributes);
        changed.put(key, value);
        return new Field(name, type, changed);
    }

    /** A nullable field of the same type, without what only files need. */
    public Field bare() {
        Map<String, String> kept = new TreeMap<>(attributes);
        kept.keySet().removeIf(key -> !key.equals("containerType") && !key.equals("length") && !key.equals("scale"));
        return new Field(name, type, kept);
    }
}
