package org.trefoil.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.antlr.v4.runtime.tree.Trees;

/**
 * A query that picks columns and rows of one table. All parts are as written.
 *
 * @param selected the text between SELECT and FROM
 * @param items empty if it selects {@code *}
 * @param from the table with its alias
 * @param tested the columns of the condition, without their table
 * @param orderBy the whole clause, or empty
 */
public record PlainSelect(
        String selected,
        List<Item> items,
        String table,
        String from,
        Optional<String> where,
        List<String> tested,
        String orderBy) {
    /**
     * @param field the one that {@code $field:=} names
     * @param column without its table
     */
    public record Item(Optional<String> field, String column) {}

    public static Optional<PlainSelect> parse(String sql) {
        return Syntax.parse(sql, SqlParser::plainSelect)
                .filter(select -> Trees.findAllRuleNodes(select, SqlParser.RULE_qualified).stream()
                        .allMatch(name ->
                                SqlName.plain((SqlParser.QualifiedContext) name).isPresent()))
                .map(PlainSelect::of);
    }

    private static PlainSelect of(SqlParser.PlainSelectContext select) {
        List<Item> items = select.item().stream()
                .map(item -> new Item(
                        Optional.ofNullable(item.FIELD())
                                .map(field -> field.getText().substring(1)),
                        SqlName.lastPart(item.qualified().getText())))
                .toList();
        List<String> tested = new ArrayList<>();
        for (var primary : Trees.findAllRuleNodes(select, SqlParser.RULE_primary)) {
            Optional.ofNullable(((SqlParser.PrimaryContext) primary).column)
                    .ifPresent(column -> tested.add(SqlName.lastPart(column.getText())));
        }
        return new PlainSelect(
                items.isEmpty()
                        ? "*"
                        : Syntax.text(
                                select.item(0).getStart(),
                                select.item(items.size() - 1).getStop()),
                items,
                select.table.getText(),
                Syntax.text(
                        select.table.getStart(),
                        Objects.requireNonNullElse(select.alias, select.table).getStop()),
                Optional.ofNullable(select.condition).map(Syntax::text),
                tested,
                select.order() == null ? "" : Syntax.text(select.order()));
    }
}
