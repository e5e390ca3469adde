package org.trefoil.incremental.database;

import java.util.Optional;
import org.trefoil.schema.Field;

/** The kinds of field whose values a database can find, each with the kinds of {@link Dialect#columns} that suit it. */
enum KeyType {
    WHOLE("'whole'", "'whole', 'number'"),
    TEXT("'text', 'char', 'uuid'", "'text', 'char', 'uuid'");

    /** The text of a UUID as a database gives it. */
    static final String UUID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";

    private final String read;
    private final String stored;

    KeyType(String read, String stored) {
        this.read = read;
        this.stored = stored;
    }

    static Optional<KeyType> of(Field field) {
        return switch (field.type()) {
            case INTEGER, LONG -> Optional.of(WHOLE);
            case STRING -> Optional.of(TEXT);
            default -> Optional.empty();
        };
    }

    /** CTL for the SQL literal of a value that is not null. */
    String literal(String value) {
        return (this == WHOLE ? "toString(" : "quote(") + value + ")";
    }

    /** The condition that a source's column of that kind is not found by the values that are read from it. */
    String isMisread(String kind) {
        return "COALESCE(" + kind + ", 'other') NOT IN (" + read + ")";
    }

    /** The condition that a target's column of that kind may store values in ways that {@link TargetKeys} does not know. */
    String isMisstored(String kind) {
        return "COALESCE(" + kind + ", 'other') NOT IN (" + stored + ")";
    }
}
