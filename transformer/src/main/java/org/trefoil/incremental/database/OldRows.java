package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.List;
import org.trefoil.emit.CtlText;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;

/**
 * Deletes the rows that the last run's result had and today's has not. Each value takes the way that it took when it was
 * inserted, so the database rounds, pads and cuts it alike. The rows are then compared as exact text.
 */
final class OldRows {
    private static final Outlet COUNT = TableSteps.texts("trefoil_count", "rows");

    /** From 1583 to 9999, where Java's calendar is the databases'. */
    private static final String KNOWN_DAYS = "millis >= -12212553600000L && millis < 253402387200000L";

    private final TableSteps site;
    private final Transaction transaction;
    private final ReplacedTable table;
    private final Catalogue catalogue;
    private final List<Field> fields;
    private final String deleted;

    OldRows(TableSteps site, Transaction transaction) {
        this.site = site;
        this.transaction = transaction;
        this.table = transaction.table();
        this.catalogue = transaction.catalogue();
        this.fields = (table.key().isEmpty() ? table.insert().fields() : table.key())
                .stream().map(table.schema()::field).toList();
        this.deleted = site.variable("deleted");
    }

    Step delete(Flow rows) {
        String instant = CtlText.function(
                "string instant(date value)",
                "long millis = date2long(value);",
                transaction
                        .verdict()
                        .fullLoadIf("!(" + KNOWN_DAYS + ")", "a row to delete has a date before 1583 or after 9999"),
                "return \"'\" + millis + \"'\";");
        List<String> code = new ArrayList<>();
        for (Field field : fields) {
            String value = "$in.0." + field.name();
            code.add("row += " + (code.isEmpty() ? "" : "\",\" + ") + "(isnull(" + value + ") ? \"NULL\" : "
                    + literal(field, value) + ");");
        }
        code.add(deleted + " = toString(count + 1);");
        return Deletes.of(site, transaction, rows, instant, String.join("\n", code), statement());
    }

    /** Makes the run a full load unless each old row has taken one row of the table with it. */
    Step check() {
        Verdict verdict = transaction.verdict();
        String name = table.sink().name();
        Flow count = transaction.ask(
                "Count: " + name,
                verdict.isIncremental() + " && !isnull(" + deleted + ")",
                "SELECT CAST(COUNT(*) AS VARCHAR) FROM " + table.name(),
                COUNT);
        return site.take(
                "Check deletes: " + name,
                count,
                verdict.fullLoadIf(
                        "str2long($in.0.rows) + str2long(" + deleted + ") != " + transaction.rowCount(),
                        "the deleted rows do not each match one row of the table"));
    }

    /** CTL for a value that is not null, as a text unless it is bytes. */
    private String literal(Field field, String value) {
        return switch (field.type()) {
            case STRING -> "quote(" + value + ")";
            case DATE -> "instant(" + value + ")";
            case BYTE, CBYTE -> Sql.ctl(table.dialect().bytes(Sql.hole("byte2hex(" + value + ")")));
            default -> "\"'\" + " + value + " + \"'\"";
        };
    }

    /** That text, with the type that the engine binds the field as. */
    private String bound(Field field, String text) {
        return switch (field.type()) {
            case INTEGER -> cast(text, "INTEGER");
            case LONG -> cast(text, "BIGINT");
            case NUMBER -> cast(text, "DOUBLE PRECISION");
            case BOOLEAN -> cast(text, "BOOLEAN");
            case DECIMAL ->
                cast(
                        "TRUNC(" + cast(text, "NUMERIC(1000, 200)") + ", " + field.scale() + ")",
                        "NUMERIC(1000, " + Math.max(0, field.scale()) + ")");
            case DATE -> partOfDay(field, table.dialect().timestamp(cast(text, "BIGINT")));
            default -> text;
        };
    }

    /** A format that shows only the day or only the time makes the engine bind only that. */
    private static String partOfDay(Field field, String timestamp) {
        String format = field.attribute("format").orElse("");
        boolean day = format.matches(".*[GyMwWDdFE].*");
        boolean time = format.matches(".*[aHhKkmsSzZ].*");
        return day == time ? timestamp : cast(timestamp, day ? "DATE" : "TIME(3)");
    }

    private static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }

    /**
     * Numbers the table's rows and the listed ones within each group of equal rows, in one pass, since H2 has no hash
     * join. A key must hit as many rows as are listed, or it deletes none.
     */
    private String statement() {
        Dialect dialect = table.dialect();
        List<String> numbered = Sql.numbered(fields.size());
        List<String> columns = new ArrayList<>();
        List<String> stored = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Column column = table.insert().column(fields.get(i).name());
            columns.add(catalogue.name(column));
            stored.add(cast(bound(fields.get(i), numbered.get(i)), catalogue.type(column)));
        }
        String listed = Deletes.fromListed(dialect, fields.size());
        String byLine = dialect.line(columns) + " IN (SELECT " + dialect.line(stored) + listed + ")";
        String byIndex = "(" + String.join(", ", columns) + ") IN (SELECT " + String.join(", ", stored) + listed + ")";
        boolean keyed = !table.key().isEmpty();
        String rows = """
                SELECT rid FROM (
                  SELECT rid, listed, ROW_NUMBER() OVER (PARTITION BY line, listed ORDER BY rid) AS place,
                    SUM(listed) OVER (PARTITION BY line) AS wanted, SUM(1 - listed) OVER (PARTITION BY line) AS present
                  FROM (SELECT %2$s AS rid, 0 AS listed, %3$s AS line FROM %1$s WHERE %4$s
                    UNION ALL SELECT NULL, 1, %5$s) u) w
                WHERE listed = 0 AND %6$s""".formatted(
                        table.name(),
                        dialect.rowId(),
                        dialect.line(columns),
                        keyed ? Sql.either("contains(" + Deletes.LIST + ", \"NULL\")", byLine, byIndex) : byLine,
                        dialect.line(stored) + listed,
                        keyed ? "present = wanted" : "place <= wanted");
        return dialect.deleteRows(table.name(), rows);
    }
}
