package org.trefoil.incremental.database;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.schema.Schema;

/**
 * The query of a DB_INPUT_TABLE that picks columns and rows of one table, and gives the same rows while the table stays
 * the same. All text is raw.
 *
 * @param columns by field; c1, c2 and so on if the query selects {@code *}
 */
record TableQuery(
        String written,
        String selected,
        String table,
        String alias,
        Optional<String> where,
        String orderBy,
        Map<String, String> columns) {
    private static final Set<String> ATTRIBUTES =
            Set.of("dbConnection", "sqlQuery", "fetchSize", "printStatements", "autoCommit", "charset", "dataPolicy");
    private static final Pattern SELECT = Sql.pattern("select\\s+(.+?)\\s++from\\s+(" + Sql.QUALIFIED
            + ")(?:\\s+(?:as\\s+)?(?!where\\b|order\\b)(" + Sql.NAME + "))?"
            + "(?:\\s+where\\b(.+?))?(\\s+order\\s+by\\s[^()']+)?");
    private static final Pattern COLUMN =
            Sql.pattern("(?:\\$(\\w+)\\s*:=\\s*)?(" + Sql.QUALIFIED + ")(?:\\s+as\\s+" + Sql.NAME + ")?");
    private static final Pattern LITERAL = Pattern.compile("'[^']*+'");
    private static final Pattern CLOCK = Sql.pattern("'\\s*(?:now|today|tomorrow|yesterday)\\b");
    private static final Pattern UNSAFE =
            Sql.pattern("[\\\\?]|/\\*|\\b(?:distinct|all|top|table|join|group|having|union"
                    + "|except|intersect|minus|limit|offset|fetch|for|window|qualify|rownum|next|user|session_user|current_\\w+"
                    + "|localtime\\w*|sysdate|systime\\w*)\\b|.\\bselect\\b"
                    + "|\\b(?!(?:where|and|or|not|in|lower|upper|trim|length|coalesce|abs|mod)\\b)\\w++\\s*\\(");

    static TableQuery of(Node node, Schema schema) {
        Sql.requireOnly(node, ATTRIBUTES);
        if (!node.raw("dataPolicy").orElse("strict").equalsIgnoreCase("strict")
                || schema.fields().stream()
                        .anyMatch(field -> field.attribute("auto_filling").isPresent())) {
            throw new NotUnderstood("skips bad rows or fills fields by itself");
        }
        String sql = Sql.onlyStatement(node);
        String resolved = node.parameters().resolve(sql);
        Matcher select = SELECT.matcher(sql);
        if (!select.matches()
                || !SELECT.matcher(resolved).matches()
                || CLOCK.matcher(resolved).find()
                || UNSAFE.matcher(LITERAL.matcher(resolved).replaceAll("''")).find()
                || StringUtils.countMatches(Objects.toString(select.group(4), ""), '\'') % 2 != 0) {
            throw notPlain();
        }
        String selected = select.group(1);
        String orderBy = Objects.toString(select.group(5), "");
        if (selected.equals("*") && !orderBy.isEmpty()) {
            throw new NotUnderstood("selects * in an order. Name the columns");
        }
        return new TableQuery(
                sql,
                selected,
                select.group(2),
                Objects.toString(select.group(3), Sql.lastPart(select.group(2))),
                Optional.ofNullable(select.group(4)).map(String::strip),
                orderBy,
                columns(selected, schema));
    }

    private static Map<String, String> columns(String selected, Schema schema) {
        List<String> items = selected.equals("*") ? Sql.numbered(schema.fields().size()) : Sql.items(selected);
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            Matcher column = COLUMN.matcher(items.get(i));
            if (!column.matches()
                    || i >= schema.fields().size()
                    || column.group(2).contains("$")) {
                throw notPlain();
            }
            columns.put(Objects.toString(column.group(1), schema.fieldNames().get(i)), column.group(2));
        }
        return columns;
    }

    private static NotUnderstood notPlain() {
        return new NotUnderstood("does more than select columns and rows of one table, or may depend on the time");
    }

    boolean namesColumns() {
        return !selected.equals("*");
    }

    String column(String field) {
        return Objects.requireNonNull(columns.get(field));
    }

    /** Text around a condition. */
    record Around(String before, String after) {
        /** CTL for the whole text, from CTL for the condition. */
        String with(String condition) {
            return Ctl.quote(before) + " + " + condition + " + " + Ctl.quote(after);
        }
    }

    /** The user's query, for the rows that meet a condition on its {@link #column}s. */
    Around rows() {
        return new Around(restricted(selected), orderBy);
    }

    /** One field of those rows, as c1. */
    Around values(String field) {
        return new Around(restricted("DISTINCT " + column(field) + " AS c1"), "");
    }

    private String restricted(String list) {
        Around rows = select(list, table, true);
        return namesColumns() ? rows.before() : rows.before() + "1 = 1" + rows.after() + " WHERE ";
    }

    /**
     * A list of {@link #column}s, from the rows of the table or of its log that meet a condition on its own columns.
     *
     * @param filtered whether they must meet the user's condition too
     */
    Around select(String list, String from, boolean filtered) {
        String rows = from + " " + alias + " WHERE "
                + where.filter(condition -> filtered)
                        .map(condition -> "(" + condition + ") AND ")
                        .orElse("");
        String select = "SELECT " + list + " FROM ";
        return namesColumns()
                ? new Around(select + rows, "")
                : new Around(
                        select + "(SELECT * FROM " + rows,
                        ") AS q(" + String.join(", ", Sql.numbered(columns.size())) + ")");
    }
}
