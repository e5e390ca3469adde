package org.trefoil.component;

import java.util.Set;
import org.trefoil.document.Node;

/** What is known about writers of flat files. */
public final class Writers {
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

    /** Whether rows in another order give the same lines: it skips, limits and partitions nothing. */
    public static boolean isPlain(Node node) {
        return node.type().equals("FLAT_FILE_WRITER")
                && PLAIN_SETTINGS.containsAll(node.settings().keySet());
    }
}
