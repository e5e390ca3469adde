package org.trefoil.sql;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names of tables and columns, as they are written. They may hold parameters. */
public final class SqlName {
    /** Needs no escaping in a literal or in the engine's attributes. */
    private static final Pattern PLAIN_QUOTED = Pattern.compile("\"(?:[^\"'$\\\\;?.,|\\n]|\\$\\{\\w+})++\"");

    private SqlName() {}

    /** Whether the text is one name, with or without a schema, that can stand anywhere. */
    public static boolean isPlain(String text) {
        return Syntax.parse(text, SqlParser::wholeName)
                .flatMap(whole -> plain(whole.qualified()))
                .equals(Optional.of(text));
    }

    static Optional<String> plain(SqlParser.QualifiedContext name) {
        return name.name().size() <= 3 && name.name().stream().allMatch(SqlName::isPlain)
                ? Optional.of(name.getText())
                : Optional.empty();
    }

    static boolean isPlain(SqlParser.NameContext part) {
        return part.QUOTED() == null || PLAIN_QUOTED.matcher(part.getText()).matches();
    }

    /** Without its schema or table. */
    public static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Equal for two spellings that surely mean the same. */
    public static String normal(String name) {
        return name.contains("\"") || name.contains("$") ? name : name.toLowerCase(Locale.ROOT);
    }
}
