package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.List;
import org.trefoil.plan.Outlet;
import org.trefoil.sql.SqlName;

/**
 * A table's row in {@code trefoil_state}. While a run is at work, its own random name stands before the positions. That
 * shows a run that did not finish, and a second one, where the nodes do not share a transaction.
 */
final class Marker {
    static final String TABLE = "trefoil_state";
    static final Outlet STORED =
            TableSteps.texts("trefoil_marker", "stamp", "positions", "rows", "definition", "intact");

    private final ReplacedTable table;
    private final Catalogue catalogue;
    private final String run;

    Marker(TableSteps site, ReplacedTable table, Catalogue catalogue) {
        this.table = table;
        this.catalogue = catalogue;
        this.run = site.variable("run");
    }

    /** CTL that sends a script which ends with the marker locked, so that a second run waits or fails. */
    String lock() {
        Dialect dialect = table.dialect();
        String create = "CREATE TABLE IF NOT EXISTS " + TABLE + " (target VARCHAR(400) PRIMARY KEY, stamp VARCHAR(64),"
                + " positions VARCHAR, row_count BIGINT, checksum VARCHAR(100));\n";
        List<String> statements = new ArrayList<>();
        statements.add(Sql.either(catalogue.holds(dialect.mayCreate(TABLE)), create, "")
                + "INSERT INTO %s (target) SELECT %s WHERE NOT EXISTS (SELECT 1 FROM %1$s %s)"
                        .formatted(TABLE, name(), where()));
        statements.add("COMMIT");
        statements.addAll(dialect.lock(table.name()));
        statements.add("UPDATE %s SET positions = CONCAT('%s', positions) %s".formatted(TABLE, Sql.hole(run), where()));
        return run + " = \"!\" + randomUUID() + \"!\";\n" + TableSteps.send(Sql.script(statements));
    }

    /** The query for {@link #STORED}. A marker without a definition is one of the {@link FirstMarkers}. */
    String read(boolean refreshed) {
        return """
                SELECT stamp, SUBSTRING(positions FROM %s), row_count,
                  CASE WHEN checksum LIKE '%%:%%' THEN LEFT(checksum, 16) END,
                  CASE WHEN checksum LIKE '%%:%%' THEN CASE WHEN SUBSTRING(checksum FROM 18) = %s THEN 'yes' END
                    WHEN checksum IS NULL THEN NULL WHEN %s THEN 'yes' END
                FROM %s %s""".formatted(
                        Sql.hole("(length(" + run + ") + 1)"),
                        contents(),
                        FirstMarkers.isIntact(table, catalogue, refreshed),
                        TABLE,
                        where());
    }

    /** CTL for whether the {@link #STORED} marker was left by a run that did not finish. */
    String isUnfinished() {
        return "startsWith(nvl($in.0.positions, \"\"), \"!\")";
    }

    /** Differs once a row is added, changed or deleted, or a sequence behind a column has moved. */
    private String contents() {
        Dialect dialect = table.dialect();
        String hash = dialect.rowVersions().map(Dialect.RowVersions::hash).orElseGet(catalogue::hashOfRow);
        return "(SELECT CONCAT(COUNT(*), '/', %s, '/', %s) FROM %s)"
                .formatted(Sql.sum(hash), dialect.sequences(table.name()), table.name());
    }

    /**
     * Statements that fail if the run's name is gone. The arguments are CTL.
     *
     * @param definition 16 characters
     */
    List<String> write(Session session, String stamp, String positions, String definition) {
        String isOwn = "COALESCE(positions, '-') LIKE '" + Sql.hole(run) + "%'";
        List<String> statements = new ArrayList<>();
        if (!session.shared()) {
            statements.add(
                    "UPDATE %s SET stamp = NULL, positions = NULL %s AND NOT %s".formatted(TABLE, where(), isOwn));
            statements.add("COMMIT");
        }
        statements.add("""
                UPDATE %s SET stamp = %s, positions = %s, checksum = CONCAT(%s, ':', %s),
                  row_count = CASE WHEN %s THEN 0
                    ELSE CAST(target || ' was loaded by another run meanwhile, or the connection broke' AS BIGINT) END
                %s""".formatted(
                        TABLE,
                        Sql.literalHole(stamp),
                        Sql.literalHole(positions),
                        Sql.literalHole(definition),
                        contents(),
                        isOwn,
                        where()));
        statements.add(
                "UPDATE %s SET row_count = CAST(SUBSTRING(checksum FROM 18 FOR POSITION('/' IN checksum) - 18) AS BIGINT) %s"
                        .formatted(TABLE, where()));
        return statements;
    }

    private String name() {
        return "'" + SqlName.normal(table.name()) + "'";
    }

    private String where() {
        return "WHERE target = " + name();
    }
}
