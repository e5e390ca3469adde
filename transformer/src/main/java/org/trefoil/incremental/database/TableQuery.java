package org.trefoil.incremental.database;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.schema.Schema;
import org.trefoil.sql.PlainSelect;
import org.trefoil.sql.SqlStatement;

/**
 * The query of a DB_INPUT_TABLE that picks columns and rows of one table, and gives the same rows while the table stays
 * the same. All text is raw.
 *
 * @param columns by field
 */
record TableQuery(String written, PlainSelect select, Map<String, Column> columns) {
    private static final Set<String> ATTRIBUTES =
            Set.of("dbConnection", "sqlQuery", "fetchSize", "printStatements", "autoCommit", "charset", "dataPolicy");

    static TableQuery of(Node node, Schema schema) {
        SqlNode.requireOnly(node, ATTRIBUTES);
        if (!node.raw("dataPolicy").orElse("strict").equalsIgnoreCase("strict")
                || schema.fields().stream()
                        .anyMatch(field -> field.attribute("auto_filling").isPresent())) {
            throw new NotUnderstood("skips bad rows or fills fields by itself");
        }
        String sql = SqlNode.onlyStatement(node);
        SqlStatement resolved = SqlNode.resolved(node, sql);
        PlainSelect select = PlainSelect.parse(sql.replaceAll("\\\\[rnt]", " "))
                .filter(parsed -> parsed.where()
                        .filter(where -> sql.contains("\\") && !sql.contains(where))
                        .isEmpty())
                .filter(parsed -> PlainSelect.parse(resolved.text()).isPresent())
                .filter(parsed -> resolved.onlyReads() && !resolved.asksTheTime())
                .orElseThrow(TableQuery::notPlain);
        return new TableQuery(sql, select, columns(select, schema));
    }

    private static Map<String, Column> columns(PlainSelect select, Schema schema) {
        Map<String, Column> columns = new LinkedHashMap<>();
        List<String> fields = schema.fieldNames();
        if (select.items().isEmpty()) {
            fields.forEach(field -> columns.put(field, Column.at(columns.size() + 1)));
        }
        for (int i = 0; i < select.items().size(); i++) {
            PlainSelect.Item item = select.items().get(i);
            if (i >= fields.size() || item.column().contains("$")) {
                throw notPlain();
            }
            columns.put(item.field().orElse(fields.get(i)), Column.named(item.column()));
        }
        return columns;
    }

    private static NotUnderstood notPlain() {
        return new NotUnderstood("does more than select columns and rows of one table, or may depend on the time");
    }

    String table() {
        return select.table();
    }

    boolean namesColumns() {
        return !select.items().isEmpty();
    }

    Column column(String field) {
        return Objects.requireNonNull(columns.get(field));
    }

    /** The columns that the condition tests. A parameter among them stands for a value. */
    List<Column> tested() {
        return select.tested().stream()
                .filter(name -> !name.contains("$"))
                .distinct()
                .map(Column::named)
                .toList();
    }

    /** The user's query, for the rows that meet a condition too. */
    String rows(String condition) {
        return "SELECT " + select.selected() + restricted(condition) + " " + select.orderBy();
    }

    /** FROM and WHERE of those rows. */
    String restricted(String condition) {
        return " FROM " + select.from() + " WHERE "
                + select.where().map(where -> "(" + where + ") AND ").orElse("") + condition;
    }
}
