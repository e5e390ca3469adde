package org.trefoil.incremental.database;

import static org.trefoil.incremental.database.Scan.above;
import static org.trefoil.incremental.database.Scan.isUnknown;
import static org.trefoil.incremental.database.Scan.old;
import static org.trefoil.incremental.database.Scan.packed;
import static org.trefoil.incremental.database.Scan.unpacked;
import static org.trefoil.incremental.database.Scan.values;

import java.util.List;
import java.util.stream.Collectors;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.settings.Changes;

/**
 * A table with a change table. The sum of its rows' hashes must have moved by just the rows that were logged after the
 * last run's highest number. If a row has committed late, those after the number before that must explain it, and the
 * ones that the last run saw among them must still be there.
 */
final class LogScan {
    private static final int HIGH = 0;
    private static final int TOTAL = 1;
    private static final int OLDER = 2;
    /** The total, less the log's rows after {@link #OLDER}. */
    private static final int OLDER_TOTAL = 3;
    /** The count of those rows. */
    private static final int SEEN = 4;
    /** The hash of the log's row at {@link #HIGH}. */
    private static final int TOP = 5;

    private LogScan() {}

    static Scan of(ScannedTable table, Changes.ChangeTable log) {
        String number = table.log().name(Column.named(log.sequenceColumn()));
        String operation = "CAST(" + table.log().name(Column.named(log.operationColumn())) + " AS VARCHAR)";
        table.source().query().columns().values().forEach(table.log()::name);
        String hash = hash(table);
        String sign = "CASE %s WHEN %s THEN 1 WHEN %s THEN -1 END"
                .formatted(
                        operation,
                        Sql.literalHole(Ctl.quote(log.insertCode())),
                        Sql.literalHole(Ctl.quote(log.deleteCode())));
        String from = """
                (SELECT COALESCE(SUM(%s), 0) AS total FROM %s) t,
                (SELECT MAX(%s) AS high FROM %s) m,
                (SELECT COALESCE(SUM(h * is_new), 0) AS newer, COALESCE(SUM(is_new), 0) AS newer_rows,
                  COALESCE(SUM(h), 0) AS wider, COUNT(*) AS wider_rows, COALESCE(SUM(h * was_top), 0) AS old_top,
                  COALESCE(SUM(h * is_top), 0) AS new_top
                FROM (SELECT CAST(%1$s AS NUMERIC(20)) * %s AS h, CASE WHEN %s THEN 1 ELSE 0 END AS is_new,
                  CASE WHEN %3$s = %s THEN 1 END AS was_top, CASE WHEN %3$s = (SELECT MAX(%3$s) FROM %4$s) THEN 1 END AS is_top
                  FROM %4$s WHERE %s) r) l""".formatted(
                        hash,
                        table.name(),
                        number,
                        log.table(),
                        sign,
                        above(number, HIGH),
                        Sql.either(isUnknown(HIGH), "NULL", unpacked(HIGH)),
                        above(number, OLDER));
        return new Scan(
                values(
                        "high", "high",
                        "total", "total",
                        "base", "total - newer",
                        "rows", "newer_rows",
                        "widerBase", "total - wider",
                        "widerRows", "wider_rows",
                        "oldTop", "old_top",
                        "newTop", "new_top"),
                from,
                judgement(table, log),
                Sql.ctl(Sql.either("inOrder", above(number, HIGH), above(number, OLDER))),
                List.of(
                        "high",
                        "$in.0.total",
                        "(moved ? " + old(HIGH) + " : behind ? high : " + old(OLDER) + ")",
                        "(moved ? $in.0.base : behind ? $in.0.total : $in.0.widerBase)",
                        "(moved ? $in.0.rows : behind ? \"0\" : $in.0.widerRows)",
                        "$in.0.newTop"));
    }

    /** It covers the columns of the reader's condition if the log has them. */
    private static String hash(ScannedTable table) {
        List<Column> tested = table.source().query().tested();
        if (tested.isEmpty()) {
            return table.contentHash();
        }
        String logged = tested.stream().map(table.log()::has).collect(Collectors.joining(" AND "));
        return Sql.either(table.log().holds(logged), table.contentHash(), table.contentHash(List.of()));
    }

    /** A log whose highest number has fallen has been purged, or has started again. */
    private static String judgement(ScannedTable table, Changes.ChangeTable log) {
        String late =
                "$in.0.widerBase == %s && $in.0.oldTop == %s\n\t&& str2long($in.0.widerRows) - str2long($in.0.rows) >= str2long(%s)"
                        .formatted(old(OLDER_TOTAL), old(TOP), old(SEEN));
        return String.join(
                "\n",
                "string high = " + packed("$in.0.high") + ";",
                "boolean moved = $in.0.rows != \"0\";",
                "boolean behind = !moved && high != " + old(HIGH) + ";",
                "boolean inOrder = $in.0.base == " + old(TOTAL) + ";",
                table.verdict()
                        .fullLoadIf(
                                "checked && !inOrder && !(" + late + ")",
                                "the change table " + log.table() + " does not add up to the rows of "
                                        + table.reader()));
    }
}
