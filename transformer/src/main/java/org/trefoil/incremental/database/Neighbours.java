package org.trefoil.incremental.database;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.ctl.syntax.Ctl;

/**
 * What else a graph does in a database while the original's table is empty or half full.
 *
 * @param readNames all that may name a table which is read, raw
 * @param writtenNames likewise, of tables that are written
 * @param writeOthers whether the graph writes other tables of the database, in any phase
 */
record Neighbours(Set<String> readNames, Set<String> writtenNames, boolean writeOthers) {
    static final String ENTANGLED =
            "the table has foreign keys, triggers, rules or partitions that depend on how it is loaded";
    static final String SEEN = "another node may reach the table through a view, a trigger or a function";

    /** A list of literals in upper case. */
    String read() {
        return literals(readNames);
    }

    String written() {
        return literals(writtenNames);
    }

    private static String literals(Set<String> names) {
        return Stream.concat(Stream.of("'-'"), names.stream().map(Neighbours::literal))
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private static String literal(String name) {
        if (name.matches("\\w+")) {
            return "'" + name.toUpperCase(Locale.ROOT) + "'";
        }
        return "UPPER(" + Sql.literalHole("replace(resolveParams(" + Ctl.quote(name) + "), \".*[.]|\\\"\", \"\")")
                + ")";
    }
}
