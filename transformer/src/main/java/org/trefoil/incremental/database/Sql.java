package org.trefoil.incremental.database;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.schema.SqlText;

/** Patterns for the few forms of SQL that Trefoil understands. They accept raw text, with its parameters. */
final class Sql {
    /** An identifier that needs no escaping in a literal or in the engine's attributes. */
    static final String NAME = "(?:(?:[\\p{L}_]|\\$\\{\\w+})(?:[\\p{L}\\p{N}_]|\\$\\{\\w+})*+|\"[^\"'$\\\\;?.,]++\")";

    static final String QUALIFIED = NAME + "(?:\\." + NAME + "){0,2}+";
    private static final Pattern WHOLE_NAME = pattern(QUALIFIED);

    private Sql() {}

    static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    static boolean isName(String text) {
        return WHOLE_NAME.matcher(text).matches();
    }

    /** Without its schema. */
    static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Equal for two spellings that surely mean one table. */
    static String normal(String name) {
        return name.contains("\"") || name.contains("$") ? name : name.toLowerCase(Locale.ROOT);
    }

    static List<String> items(String list) {
        return Arrays.stream(list.split(",", -1)).map(String::strip).toList();
    }

    /** The names c1, c2 and so on, for columns that are known by position. */
    static List<String> numbered(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> "c" + n).toList();
    }

    static String text(Collection<String> columns) {
        return "CAST(ROW(" + String.join(", ", columns) + ") AS VARCHAR)";
    }

    /** The one statement of a node's {@code sqlQuery}. */
    static String onlyStatement(Node node) {
        List<String> statements = SqlText.split(node.raw("sqlQuery").orElse(""), ";");
        if (statements.size() != 1) {
            throw new NotUnderstood("has no single statement in sqlQuery");
        }
        return statements.get(0).strip();
    }

    static Optional<String> unknownAttribute(Node node, Set<String> known) {
        return node.settings().keySet().stream()
                .filter(key -> node.raw(key).isPresent() && !key.startsWith("gui") && !known.contains(key))
                .findFirst();
    }

    static void requireOnly(Node node, Set<String> known) {
        unknownAttribute(node, known).ifPresent(key -> {
            throw new NotUnderstood("has the attribute " + key);
        });
    }
}
