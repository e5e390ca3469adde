package org.trefoil.component;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.trefoil.document.Node;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** What is known about writers of flat files. */
public final class Writers {
    private static final String HEADER = "outputFieldNames";
    private static final String QUOTED = "quotedStrings";
    private static final String QUOTE = "quoteCharacter";
    private static final Set<String> PLAIN_SETTINGS = Set.of(
            "fileURL",
            "charset",
            "append",
            "outputFieldNames",
            "makeDirs",
            "quotedStrings",
            "quoteCharacter",
            "createEmptyFiles",
            "excludeFields");

    private Writers() {}

    /** Whether the charset, also of a reader, is written out and gives each ASCII character its usual byte. */
    public static boolean hasAsciiCharset(Node node) {
        return node.raw("charset").orElse("UTF-8").matches("(?i)UTF-8|US-ASCII|ISO-8859-\\d+|windows-125\\d");
    }

    /** Whether a task can give its bytes. A header depends on whether the file is empty, unless it starts anew. */
    public static boolean isPrintable(Step step) {
        Node node = step.node();
        return step.operator() instanceof Operator.Sink
                && isPlain(node)
                && hasAsciiCharset(node)
                && node.raw("excludeFields").isEmpty()
                && is(node, HEADER, startsAnew(node) ? "true|false" : "false")
                && is(node, QUOTED, "true|false")
                && is(node, QUOTE, "[\"']")
                && step.inlets().keySet().equals(Set.of(0))
                && step.input(0).outlet().schema().filter(Writers::isDelimited).isPresent();
    }

    /** Whether an attribute is absent or written as one of the choices, and so not by a parameter. */
    private static boolean is(Node node, String attribute, String choices) {
        return node.raw(attribute).stream().allMatch(value -> value.matches(choices));
    }

    private static boolean isDelimited(Schema schema) {
        return schema.attribute("type").equals(Optional.of("delimited"))
                && KnownGlobals.whyNot(schema).isEmpty()
                && schema.fields().stream().allMatch(field -> field.container() == Field.Container.SINGLE);
    }

    public static boolean startsAnew(Node node) {
        return is(node, "append", "false") && is(node, "createEmptyFiles", "true");
    }

    /** The attributes that say how a printable writer formats its rows. */
    public static Map<String, String> format(Node node) {
        Map<String, String> format = new TreeMap<>();
        List.of("charset", HEADER, QUOTED, QUOTE).forEach(key -> node.raw(key).ifPresent(raw -> format.put(key, raw)));
        return format;
    }

    /** The writer for rows that are formatted already. */
    public static Node unformatted(Node node) {
        return node.without(HEADER, QUOTED, QUOTE);
    }

    /** Whether rows in another order give the same lines: it skips, limits and partitions nothing. */
    public static boolean isPlain(Node node) {
        return node.type().equals("FLAT_FILE_WRITER")
                && PLAIN_SETTINGS.containsAll(node.settings().keySet());
    }
}
