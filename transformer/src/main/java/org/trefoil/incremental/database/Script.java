package org.trefoil.incremental.database;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.trefoil.document.Node;
import org.trefoil.plan.Step;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.SqlText;
import org.trefoil.sql.SqlStatement;

/** A DB_EXECUTE without edges that runs its own text and commits it. The statements hold their parameters. */
record Script(Step step, String delimiter, List<String> statements) {
    private static final Set<String> ATTRIBUTES =
            Set.of("dbConnection", "sqlQuery", "sqlStatementDelimiter", "inTransaction", "printStatements", "charset");

    static Optional<Script> of(Step step) {
        Node node = step.node();
        boolean plain = node.type().equals("DB_EXECUTE")
                && step.inputs().isEmpty()
                && step.outputs().isEmpty()
                && SqlNode.unknownAttribute(node, ATTRIBUTES).isEmpty()
                && !node.resolved("inTransaction").orElse("").equalsIgnoreCase("never_commit");
        String delimiter = node.unescaped("sqlStatementDelimiter").orElse(";");
        return node.raw("sqlQuery")
                .filter(text -> plain)
                .map(text -> SqlText.split(Escapes.unescape(text), delimiter).stream()
                        .map(String::strip)
                        .toList())
                .filter(statements -> statements.stream()
                        .allMatch(raw -> SqlText.split(node.parameters().resolve(raw), delimiter)
                                        .size()
                                == 1))
                .map(statements -> new Script(step, delimiter, statements));
    }

    static boolean clears(String statement, String table) {
        return SqlStatement.of(statement).clears(table);
    }

    /** Whether each statement is one that the filter accepts, or at most makes something empty that is missing. */
    boolean onlyDeclaresBeside(Predicate<String> accepted) {
        return statements.stream()
                .allMatch(statement -> accepted.test(statement)
                        || SqlNode.resolved(step.node(), statement).onlyDeclares());
    }
}
