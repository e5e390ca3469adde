package org.trefoil.incremental.database;

import java.util.List;
import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Graph;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Source;
import org.trefoil.sql.SqlName;

/**
 * A reader of one table whose changes are declared.
 *
 * @param key the declared key, or empty
 */
public record SourceTable(Step reader, Database database, TableQuery query, Changes changes, List<String> key) {
    public static SourceTable of(Graph graph, Step reader, Source declared) {
        Changes changes = declared.changes();
        if (!reader.node().type().equals("DB_INPUT_TABLE")) {
            throw new NotUnderstood("reads no table");
        }
        Schema schema = reader.outputs()
                .get(0)
                .outlet()
                .schema()
                .orElseThrow(() -> new NotUnderstood("has a record that is not known"));
        TableQuery query = TableQuery.of(reader.node(), schema);
        if (changes instanceof Changes.Timestamp timestamp) {
            requireNames(declared, timestamp.column());
            if (timestamp.detectDeletes()) {
                throw new NotUnderstood("may lose rows, which no timestamp shows");
            }
        } else if (changes instanceof Changes.ChangeTable log) {
            requireNames(declared, log.table(), log.operationColumn(), log.sequenceColumn());
            if (!query.namesColumns()) {
                throw new NotUnderstood("selects *, so its columns cannot be found in the change table");
            }
        } else if (changes instanceof Changes.AppendOnly appended) {
            requireNames(declared, appended.column().orElseThrow(() -> new NotUnderstood("has no column that grows")));
        }
        return new SourceTable(reader, Database.of(graph, reader.node()), query, changes, declared.key());
    }

    private static void requireNames(Source declared, String... names) {
        for (String name : names) {
            if (!SqlName.isPlain(name)) {
                throw declared.origin()
                        .refuse(
                                "bad-sql-name",
                                name + " is not the name of a table or column",
                                "Write a plain name, or one in double quotes");
            }
        }
    }

    /** Whether the field holds just what its column does, so that the database can look for its values. */
    boolean canSearch(String name) {
        Field field = field(name);
        return query.columns().containsKey(name)
                && KeyType.of(field).isPresent()
                && (field.nullable() || field.attribute("default").isEmpty());
    }

    /** Whether the changes tell the field's old values too. A timestamp does only for the key, which stays. */
    boolean tellsOld(String field) {
        return !(changes instanceof Changes.Timestamp) || key.contains(field);
    }

    /** The column that grows with each change. */
    Optional<String> cursor() {
        if (changes instanceof Changes.ChangeTable log) {
            return Optional.of(log.sequenceColumn());
        }
        return changes instanceof Changes.AppendOnly appended ? appended.column() : Optional.empty();
    }

    Field field(String name) {
        return reader.outputs().get(0).schema().field(name);
    }

    /** The table that holds the changed rows. */
    String changedRows() {
        return changes instanceof Changes.ChangeTable log ? log.table() : query.table();
    }
}
