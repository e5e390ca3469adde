package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.trefoil.plan.Outlet;

/** What the database says about one table in each run. Facts are asked for first, and {@link #query} then fetches all. */
final class Catalogue {
    static final Outlet ANSWER = TableSteps.texts("trefoil_catalogue", "objection", "facts");
    private static final String QUOTED = "'\"' || REPLACE(named, '\"', '\"\"') || '\"'";

    private final Dialect dialect;
    private final String table;
    private final String variable;
    private final List<String> facts = new ArrayList<>();
    private final Set<Column> needed = new LinkedHashSet<>();
    private boolean writesNames;

    /** @param variable where the facts are kept */
    Catalogue(Dialect dialect, String table, String variable) {
        this.dialect = dialect;
        this.table = table;
        this.variable = variable;
    }

    /** CTL for the value of an aggregate over {@link Dialect#columns}, which is a dash for null. */
    private String fact(String aggregate) {
        if (!facts.contains(aggregate)) {
            facts.add(aggregate);
        }
        return "split(" + variable + ", \"\\n\")[" + facts.indexOf(aggregate) + "]";
    }

    /** CTL for whether the facts have come, with no objection. */
    String isKnown() {
        return "!isnull(" + variable + ")";
    }

    /** CTL for all facts as one text. */
    String all() {
        return variable;
    }

    /** CTL for a text that differs once the table's definition does. */
    String definition() {
        return fact("CONCAT(SUM(" + dialect.hash(List.of("place", "definition")) + "), ' ', " + dialect.identity(table)
                + ")");
    }

    /** CTL for whether an SQL condition holds. */
    String holds(String condition) {
        return "(" + fact("CASE WHEN " + condition + " THEN 'yes' END") + " == \"yes\")";
    }

    /** The condition that a row of {@link Dialect#columns} is the column. */
    String is(Column column) {
        return column.name().map(dialect::isNamed).orElse("place = " + column.place());
    }

    /** The condition that the table has the column once. */
    String has(Column column) {
        return "COUNT(CASE WHEN " + is(column) + " THEN 1 END) = 1";
    }

    /** An aggregate for an attribute of a column, such as its kind. */
    String attribute(Column column, String attribute) {
        needed.add(column);
        return "MAX(CASE WHEN " + is(column) + " THEN " + attribute + " END)";
    }

    /** CTL for an attribute of a column. */
    String of(Column column, String attribute) {
        return fact(attribute(column, attribute));
    }

    /** The column in SQL. */
    String name(Column column) {
        needed.add(column);
        writesNames |= column.name().isEmpty();
        return column.name().orElseGet(() -> Sql.hole(of(column, QUOTED)));
    }

    String type(Column column) {
        return Sql.hole(of(column, "sql_type"));
    }

    /** A number that tells rows apart by all their columns. */
    String hashOfRow() {
        writesNames = true;
        String listed = "'" + dialect.listed("' || " + QUOTED + " || '") + "'";
        return dialect.hashOfList(Sql.hole(fact("STRING_AGG(" + listed + ", ', ' ORDER BY place)")));
    }

    /** @param objections WHEN clauses, which may hold aggregates */
    String query(String objections) {
        StringBuilder all = new StringBuilder(
                        Sql.when("COUNT(*) = 0", "the table " + table + " is not found, or may not be read"))
                .append(objections);
        for (Column column : needed) {
            String name = column.name().orElse("number " + column.place());
            all.append(Sql.when("NOT " + has(column), "the account finds no column " + name + " in " + table));
        }
        if (writesNames) {
            all.append(Sql.when(
                    "SUM(POSITION(CHR(36) IN named) + POSITION(CHR(92) IN named) + POSITION(CHR(10) IN named)) > 0",
                    "a column of " + table + " has a name that the engine would misread"));
        }
        String values = facts.stream()
                .map(fact -> "REPLACE(COALESCE(CAST(" + fact + " AS VARCHAR), '-'), CHR(10), ' ')")
                .collect(Collectors.joining(" || CHR(10)\n|| "));
        return "SELECT CASE\n" + all + "END,\n" + (values.isEmpty() ? "'-'" : values) + "\nFROM ("
                + dialect.columns(table) + ") c";
    }

    /** CTL that takes the {@link #ANSWER}. */
    String take(Verdict verdict) {
        return verdict.fullLoad("$in.0.objection") + "\n" + variable
                + " = isnull($in.0.objection) ? $in.0.facts : null;";
    }
}
