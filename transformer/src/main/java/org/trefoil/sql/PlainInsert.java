package org.trefoil.sql;

import java.util.List;
import java.util.Optional;

/**
 * An INSERT of one row of fields and constants.
 *
 * @param columns empty if the values fill the table's columns in order
 */
public record PlainInsert(String table, List<String> columns, List<Value> values) {
    /** What a column gets. */
    public enum Kind {
        /** The next field, for a question mark. */
        NEXT_FIELD,
        FIELD,
        CONSTANT,
        DEFAULT
    }

    /** @param field the name, if the kind is {@link Kind#FIELD} */
    public record Value(Kind kind, String field) {}

    public static Optional<PlainInsert> parse(String sql) {
        return Syntax.parse(sql, SqlParser::plainInsert)
                .filter(insert -> insert.value().stream()
                        .noneMatch(value -> value.constant() != null && hasSignsOfTheEngine(value.getText())))
                .map(insert -> new PlainInsert(
                        insert.table.getText(),
                        insert.name().stream()
                                .map(SqlParser.NameContext::getText)
                                .toList(),
                        insert.value().stream().map(PlainInsert::value).toList()));
    }

    /** The engine finds fields and question marks in literals too. */
    private static boolean hasSignsOfTheEngine(String literal) {
        return literal.matches("(?s).*(?:[?\\\\]|\\$(?!\\{)).*");
    }

    private static Value value(SqlParser.ValueContext value) {
        if (value.FIELD() != null) {
            return new Value(Kind.FIELD, value.getText().substring(1));
        }
        return new Value(
                value.MARK() != null ? Kind.NEXT_FIELD : value.DEFAULT() != null ? Kind.DEFAULT : Kind.CONSTANT, "");
    }
}
