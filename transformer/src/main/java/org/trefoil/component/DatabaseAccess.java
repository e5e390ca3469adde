package org.trefoil.component;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.trefoil.document.Node;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.SqlText;
import org.trefoil.sql.SqlStatement;

/** The tables that a database component names. Views and triggers can tie any of them to others. */
final class DatabaseAccess {
    static final Place ANY_TABLE = Place.named(Place.Kind.TABLE, "*");

    private DatabaseAccess() {}

    static Effects of(Node node, List<NodeText> texts) {
        String raw = texts.stream()
                .filter(text -> Set.of("sqlQuery", "url", "").contains(text.key()))
                .map(NodeText::raw)
                .collect(Collectors.joining("\n"));
        boolean fixed = !raw.contains("${");
        List<SqlStatement> statements = SqlText.split(
                        Escapes.unescape(node.parameters().resolve(raw)),
                        node.unescaped("sqlStatementDelimiter").orElse(";"))
                .stream()
                .map(SqlStatement::of)
                .toList();
        if (node.type().equals("DB_EXECUTE")) {
            return !statements.isEmpty() && statements.stream().allMatch(SqlStatement::staysInDatabase)
                    ? Effects.writing(List.of(ANY_TABLE))
                    : Effects.unknown("runs SQL that may do anything");
        }
        if (node.type().equals("DB_OUTPUT_TABLE")) {
            return written(node, statements, fixed);
        }
        if (statements.isEmpty() || !statements.stream().allMatch(SqlStatement::onlyReads)) {
            return Effects.unknown("runs a query that may do more than read tables");
        }
        boolean timed = statements.stream().anyMatch(SqlStatement::asksTheTime);
        return Effects.reading(fixed ? tablesIn(statements) : List.of(ANY_TABLE))
                .plus(timed ? Effects.varying("asks the database for the time") : Effects.NONE);
    }

    private static Effects written(Node node, List<SqlStatement> statements, boolean fixed) {
        Optional<String> table = statements.isEmpty()
                ? node.raw("dbTable").filter(name -> name.matches("\\w+"))
                : Optional.of(statements.get(0))
                        .filter(statement -> fixed && statements.size() == 1 && statement.changesWhatItNames())
                        .flatMap(SqlStatement::changedTable);
        return Effects.writing(List.of(table.map(DatabaseAccess::table).orElse(ANY_TABLE)))
                .plus(Effects.reading(tablesIn(statements)));
    }

    /** Any name may be a table. */
    private static List<Place> tablesIn(List<SqlStatement> statements) {
        return statements.stream()
                .flatMap(statement -> statement.names().stream())
                .map(name -> table(name.get(0)))
                .toList();
    }

    private static Place table(String name) {
        return Place.named(Place.Kind.TABLE, name.toLowerCase(Locale.ROOT));
    }
}
