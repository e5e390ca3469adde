package org.trefoil.incremental.database;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Configured;
import org.trefoil.document.Node;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.SqlText;
import org.trefoil.sql.SqlStatement;

/** The attributes of a database node. */
final class SqlNode {
    private SqlNode() {}

    /** The one statement of its {@code sqlQuery}, raw. */
    static String onlyStatement(Node node) {
        List<String> statements = SqlText.split(node.raw("sqlQuery").orElse(""), ";");
        if (statements.size() != 1) {
            throw new NotUnderstood("has no single statement in sqlQuery");
        }
        return statements.get(0).strip();
    }

    /** A raw statement as the database gets it. */
    static SqlStatement resolved(Configured owner, String raw) {
        return SqlStatement.of(Escapes.unescape(owner.parameters().resolve(raw)));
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
