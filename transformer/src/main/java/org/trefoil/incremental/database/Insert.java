package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;
import org.trefoil.sql.PlainInsert;
import org.trefoil.sql.SqlName;
import org.trefoil.sql.SqlStatement;

/**
 * What a DB_OUTPUT_TABLE does that inserts each row as it is.
 *
 * @param stored for each field that is stored, the first column that gets it
 * @param filled the columns that get a field or a constant. All others get their default.
 */
record Insert(String table, Map<String, Column> stored, List<Column> filled) {
    private static final Set<String> ATTRIBUTES = Set.of(
            "dbConnection",
            "dbTable",
            "dbFields",
            "cloverFields",
            "fieldMap",
            "sqlQuery",
            "batchMode",
            "batchSize",
            "commit",
            "errorAction",
            "maxErrors",
            "charset");
    private static final Pattern PAIR = Pattern.compile("\\$?(\\w+)\\s*:?=\\s*(.+)");

    static Insert of(Node node, Schema schema) {
        SqlNode.requireOnly(node, ATTRIBUTES);
        if (!node.raw("maxErrors").orElse("0").equals("0")) {
            throw new NotUnderstood("may drop rows that the database rejects");
        }
        List<String> fields = Keys.split(node.raw("cloverFields").orElse(""));
        List<String> columns = Keys.split(node.raw("dbFields").orElse(""));
        if (node.raw("fieldMap").isPresent()) {
            List<Matcher> pairs = Keys.split(node.raw("fieldMap").get().strip()).stream()
                    .map(pair -> PAIR.matcher(pair.strip()))
                    .toList();
            if (!pairs.stream().allMatch(Matcher::matches)) {
                throw notPlain();
            }
            fields = pairs.stream().map(pair -> pair.group(1)).toList();
            columns = pairs.stream().map(pair -> pair.group(2)).toList();
        }
        List<String> bound = fields.isEmpty() ? schema.fieldNames() : fields;
        PlainInsert insert = node.raw("sqlQuery").isPresent()
                ? parse(node)
                : new PlainInsert(
                        node.raw("dbTable").orElse(""),
                        columns,
                        Collections.nCopies(bound.size(), new PlainInsert.Value(PlainInsert.Kind.NEXT_FIELD, "")));
        boolean plain = Stream.concat(Stream.of(insert.table()), insert.columns().stream())
                        .allMatch(name -> SqlName.isPlain(name)
                                && SqlName.isPlain(node.parameters().resolve(name)))
                && (insert.columns().isEmpty()
                        || insert.columns().size() == insert.values().size());
        if (!plain) {
            throw notPlain();
        }
        return bind(insert, bound, schema);
    }

    private static PlainInsert parse(Node node) {
        String raw = SqlNode.onlyStatement(node);
        SqlStatement resolved = SqlNode.resolved(node, raw);
        return PlainInsert.parse(Escapes.unescape(raw))
                .filter(insert -> PlainInsert.parse(resolved.text()).isPresent() && !resolved.asksTheTime())
                .orElseThrow(Insert::notPlain);
    }

    private static Insert bind(PlainInsert insert, List<String> bound, Schema schema) {
        Map<String, Column> stored = new LinkedHashMap<>();
        List<Column> filled = new ArrayList<>();
        int marks = 0;
        for (int i = 0; i < insert.values().size(); i++) {
            PlainInsert.Value value = insert.values().get(i);
            Column column = insert.columns().isEmpty()
                    ? Column.at(i + 1)
                    : Column.named(insert.columns().get(i));
            if (value.kind() == PlainInsert.Kind.NEXT_FIELD) {
                stored.putIfAbsent(marks < bound.size() ? bound.get(marks++) : "", column);
            } else if (value.kind() == PlainInsert.Kind.FIELD) {
                stored.putIfAbsent(value.field(), column);
            }
            if (value.kind() != PlainInsert.Kind.DEFAULT) {
                filled.add(column);
            }
        }
        if (stored.isEmpty() || !stored.keySet().stream().allMatch(schema::has)) {
            throw notPlain();
        }
        return new Insert(insert.table(), stored, filled);
    }

    private static NotUnderstood notPlain() {
        return new NotUnderstood("does more than insert fields and constants into a table");
    }

    /** The fields that are stored, in the order of their columns. */
    List<String> fields() {
        return List.copyOf(stored.keySet());
    }

    Column column(String field) {
        return Objects.requireNonNull(stored.get(field));
    }
}
