package org.trefoil.incremental.database;

import static org.trefoil.incremental.database.Scan.above;
import static org.trefoil.incremental.database.Scan.old;
import static org.trefoil.incremental.database.Scan.packed;
import static org.trefoil.incremental.database.Scan.values;
import static org.trefoil.incremental.database.Scan.where;

import java.util.List;
import org.trefoil.settings.Changes;

/** The {@link Scan} of each declaration. */
final class Scans {
    private Scans() {}

    static Scan of(ScannedTable table) {
        Changes changes = table.source().changes();
        if (changes instanceof Changes.Timestamp timestamp) {
            return UpdateScan.of(table, timestamp);
        }
        if (changes instanceof Changes.ChangeTable log) {
            return LogScan.of(table, log);
        }
        return table.source().cursor().map(column -> appended(table, column)).orElseGet(() -> unchanging(table));
    }

    /** The position is the highest value and a sum of all rows, which must still be that of the rows up to that value. */
    private static Scan appended(ScannedTable table, String cursor) {
        String column = table.catalogue().name(Column.named(cursor));
        String hash = table.byVersions(Dialect.RowVersions::hash, table.contentHash());
        String isOld = "(" + column + " IS NULL OR NOT " + above(column, 0) + ")";
        return new Scan(
                values("high", "MAX(" + column + ")", "total", Sql.sum(hash), "kept", Sql.sum(where(isOld, hash))),
                table.name(),
                table.verdict()
                        .fullLoadIf(
                                "checked && $in.0.kept != " + old(1),
                                table.reader() + " is declared append-only, but has lost, changed or late rows"),
                Sql.ctl(above(column, 0)),
                List.of(packed("$in.0.high"), "$in.0.total"));
    }

    /** The position is a sum of the rows' versions and one of their contents, which are read only if the first differs. */
    private static Scan unchanging(ScannedTable table) {
        String versions =
                table.byVersions(known -> "(SELECT " + Sql.sum(known.hash()) + " FROM " + table.name() + ")", "'none'");
        String contents = "(SELECT " + Sql.sum(table.contentHash()) + " FROM " + table.name() + ")";
        return new Scan(
                values(
                        "versions",
                        "versions",
                        "contents",
                        "CASE WHEN versions <> 'none' AND versions = '%s' THEN '%s' ELSE %s END"
                                .formatted(Sql.hole(old(0)), Sql.hole(old(1)), contents)),
                "(SELECT MAX(" + versions + ") AS versions) v",
                table.verdict().fullLoadIf("checked && $in.0.contents != " + old(1), changedStatic(table.reader())),
                Sql.ctl("1 = 0"),
                List.of("$in.0.versions", "$in.0.contents"));
    }

    static String changedStatic(String reader) {
        return reader + " is declared static, but has changed";
    }
}
