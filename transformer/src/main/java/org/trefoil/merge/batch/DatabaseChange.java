package org.trefoil.merge.batch;

import java.util.Comparator;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.document.Node;

/** How deep a change to a database goes, as far as it bears on setting up a later graph. */
enum DatabaseChange {
    /** At most rows. */
    ROWS,
    /** Tables and their like may come, go or change. */
    DEFINITIONS,
    /** Even users and databases may. */
    ANYTHING;

    private static final Pattern ON_ROWS =
            Pattern.compile("(?is)\\s*+((select|with|insert|update|delete|merge|truncate|commit)\\b.*)?");
    private static final Pattern ON_DEFINITIONS = Pattern.compile(
            "(?is)\\s*+(create|drop|alter)\\s++(or\\s++replace\\s++|unique\\s++)?(table|index|view|sequence)\\b.*");
    private static final Pattern MAKES_TABLE = Pattern.compile("(?is)\\s*+(select|with)\\b.*\\binto\\b.*");

    static boolean concerns(Node node) {
        return node.type().startsWith("DB_") || node.type().equals("DBJOIN");
    }

    /** What a graph may change. */
    static DatabaseChange by(BatchMember member) {
        return member.live().stream()
                .filter(DatabaseChange::concerns)
                .flatMap(node -> Stream.concat(
                        statements(member, node).map(DatabaseChange::by),
                        member.effects(node).unknown().map(reason -> DEFINITIONS).stream()))
                .max(Comparator.naturalOrder())
                .orElse(ROWS);
    }

    /** A delimiter inside a string only makes a piece that is not recognised. */
    static Stream<String> statements(BatchMember member, Node node) {
        String delimiter = node.unescaped("sqlStatementDelimiter").orElse(";");
        return member.texts(node).stream()
                .filter(text -> Set.of("sqlQuery", "dbSQL", "url", "").contains(text.key()))
                .map(text -> member.graph().parameters().resolve(text.raw()))
                .flatMap(sql -> Stream.of(StringUtils.split(sql.replace(delimiter, ";"), ';')));
    }

    private static DatabaseChange by(String statement) {
        if (ON_DEFINITIONS.matcher(statement).matches()
                || MAKES_TABLE.matcher(statement).matches()) {
            return DEFINITIONS;
        }
        return ON_ROWS.matcher(statement).matches() ? ROWS : ANYTHING;
    }

    boolean exceeds(DatabaseChange other) {
        return compareTo(other) > 0;
    }
}
