package org.trefoil.incremental.database;

import java.util.List;
import java.util.stream.Collectors;
import org.trefoil.emit.CtlText;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Deletes rows by statements that list them. That needs no table of its own, and so no right to create one. */
final class Deletes {
    /** The engine limits the size of a record, and so of a statement. */
    private static final int CHARACTERS_PER_STATEMENT = 2_000_000;

    /** Each may scan the table. */
    private static final int MOST_STATEMENTS = 100;

    /** Fewer deletes than this never make a full load, however small the table is. */
    private static final int FEW = 10_000;

    /** CTL for the list of rows in a statement. */
    static final String LIST = "rows";

    private static final Outlet LISTED = Outlet.of(Schema.of(
            "trefoil_delete", List.of(Field.of("statement", FieldType.LONG), Field.of("row", FieldType.STRING))));

    private Deletes() {}

    /** The FROM clause for the rows that a statement lists, with {@link Sql#numbered} columns. */
    static String fromListed(Dialect dialect, int columns) {
        return " FROM " + dialect.values(Sql.hole(LIST), Sql.hole("length(listed)"), columns);
    }

    /**
     * Gives up for a full load once that is cheaper.
     *
     * @param declarations CTL for {@code each}
     * @param each CTL that sets the string {@code row} to the values of one row, or skips it
     * @param statement SQL with holes for the {@link #LIST}
     */
    static Step of(
            TableSteps site, Transaction transaction, Flow rows, String declarations, String each, String statement) {
        String name = transaction.table().sink().name();
        Verdict verdict = transaction.verdict();
        String tooMany = "(count > %d && count > %s / 2) || characters > %dL"
                .formatted(FEW, transaction.rowCount(), (long) CHARACTERS_PER_STATEMENT * MOST_STATEMENTS);
        String statementNumber = "characters / " + CHARACTERS_PER_STATEMENT
                + transaction.table().dialect().mostValues().stream()
                        .mapToObj(most -> " + count / " + most)
                        .collect(Collectors.joining());
        Flow listed = site.transform(
                "To delete: " + name,
                rows,
                LISTED,
                List.of(
                        "long count;\nlong characters;\n",
                        declarations,
                        CtlText.function("void preExecute()", "count = 0;", "characters = 0;")),
                List.of(
                        TableSteps.skipUnless(verdict.isIncremental()),
                        "string row;",
                        each,
                        "count++;",
                        "characters += length(row) + 3;",
                        verdict.fullLoadIf(tooMany, "more than half of the rows may have changed"),
                        "$out.0.statement = " + statementNumber + ";",
                        "$out.0.row = row;"));
        Flow statements = site.queryOfGroups(
                "Statements: " + name,
                listed,
                "statement",
                "string[] listed;\n",
                "push(listed, $in.0.row);",
                String.join(
                        "\n",
                        TableSteps.skipUnless(verdict.isIncremental()),
                        "string " + LIST + " = \"(\" + join(\"),(\", listed) + \")\";",
                        TableSteps.send(statement)),
                "clear(listed);");
        return transaction.run("Delete: " + name, statements);
    }
}
