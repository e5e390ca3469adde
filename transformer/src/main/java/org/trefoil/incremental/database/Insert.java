package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/**
 * What a DB_OUTPUT_TABLE does that inserts each row as it is.
 *
 * @param columns empty if the values fill the table's columns in order
 * @param values for each column, the field that it gets, or empty for a constant
 */
record Insert(String table, List<String> columns, List<Optional<String>> values) {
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
    private static final Pattern STATEMENT =
            Sql.pattern("insert\\s+into\\s+(" + Sql.QUALIFIED + ")\\s*(?:\\(([^()]*)\\)\\s*)?values\\s*\\(([^()]*)\\)");
    private static final Pattern FIELD = Pattern.compile("\\$(\\w+)");
    private static final Pattern CONSTANT =
            Sql.pattern("-?[\\d.]+|'(?!now|today|tomorrow|yesterday)[^'$?\\\\]*'|null|true|false|default");
    private static final Pattern PAIR = Pattern.compile("\\$?(\\w+)\\s*:?=\\s*(.+)");

    static Insert of(Node node, Schema schema) {
        Sql.requireOnly(node, ATTRIBUTES);
        if (!node.raw("maxErrors").orElse("0").equals("0")) {
            throw new NotUnderstood("may drop rows that the database rejects");
        }
        List<String> fields = Keys.split(node.raw("cloverFields").orElse(""));
        List<String> columns = Keys.split(node.raw("dbFields").orElse(""));
        if (node.raw("fieldMap").isPresent()) {
            List<Matcher> pairs = Keys.split(node.raw("fieldMap").get().strip()).stream()
                    .map(pair -> matched(PAIR, pair.strip()))
                    .toList();
            fields = pairs.stream().map(pair -> pair.group(1)).toList();
            columns = pairs.stream().map(pair -> pair.group(2)).toList();
        }
        List<String> bound = fields.isEmpty() ? schema.fieldNames() : fields;
        Insert insert = node.raw("sqlQuery").isPresent()
                ? parse(Sql.onlyStatement(node), bound)
                : new Insert(
                        node.raw("dbTable").orElse(""),
                        columns,
                        bound.stream().map(Optional::of).toList());
        boolean plain = Sql.isName(insert.table)
                && Sql.isName(node.parameters().resolve(insert.table))
                && insert.columns.stream().allMatch(Sql::isName)
                && (insert.columns.isEmpty() || insert.columns.size() == insert.values.size())
                && !insert.fields().isEmpty()
                && insert.fields().stream().allMatch(schema::has);
        if (!plain) {
            throw notPlain();
        }
        return insert;
    }

    private static Insert parse(String sql, List<String> bound) {
        Matcher statement = matched(STATEMENT, sql);
        List<Optional<String>> values = new ArrayList<>();
        int marks = 0;
        for (String item : Sql.items(statement.group(3))) {
            if (item.equals("?") && marks < bound.size()) {
                values.add(Optional.of(bound.get(marks++)));
            } else if (CONSTANT.matcher(item).matches()) {
                values.add(Optional.empty());
            } else {
                values.add(Optional.of(matched(FIELD, item).group(1)));
            }
        }
        String columns = statement.group(2);
        return new Insert(statement.group(1), columns == null ? List.of() : Sql.items(columns), values);
    }

    private static Matcher matched(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw notPlain();
        }
        return matcher;
    }

    private static NotUnderstood notPlain() {
        return new NotUnderstood("does more than insert fields and constants into a table");
    }

    /** The fields that are stored, in the order of their columns. */
    List<String> fields() {
        return values.stream().flatMap(Optional::stream).distinct().toList();
    }

    /** The table as a relation x, whose columns are rid if it is given, and then c1, c2 and so on. */
    String relation(Optional<String> rowId) {
        return "(SELECT %s%s FROM %s y) AS x(%s%s)"
                .formatted(
                        rowId.map(id -> id + " AS trefoil_row, ").orElse(""),
                        columns.isEmpty() ? "y.*" : String.join(", ", columns),
                        table,
                        rowId.isPresent() ? "rid, " : "",
                        String.join(", ", Sql.numbered(values.size())));
    }

    /** The columns of {@link #relation} that hold the fields. */
    List<String> columnsOf(List<String> fields) {
        return fields.stream()
                .map(field -> "c" + (values.indexOf(Optional.of(field)) + 1))
                .toList();
    }
}
