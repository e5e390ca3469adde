package org.trefoil.incremental.database;

import java.util.List;
import org.trefoil.settings.Changes;

/**
 * Reads the markers that release 0.1 wrote, so that their tables keep their rows. They hold no definition, and each
 * is checked as it was written. The run then writes today's form.
 */
final class FirstMarkers {
    private FirstMarkers() {}

    /** The condition on a marker that nothing else has changed its table. */
    static String isIntact(ReplacedTable table, Catalogue catalogue, boolean refreshed) {
        List<String> columns =
                table.insert().stored().values().stream().map(catalogue::name).toList();
        return "row_count = (SELECT COUNT(*) FROM " + table.name() + ") AND checksum = "
                + table.dialect().firstChecksum(table.name(), columns, refreshed);
    }

    /**
     * CTL for the SQL condition on a source's changed rows. Its position {@code old} starts with the beginning of a
     * timestamp's window, or with the highest numbers of two runs, each before the count of rows up to it.
     */
    static String since(SourceTable source) {
        Changes changes = source.changes();
        if (changes instanceof Changes.Timestamp timestamp) {
            return Sql.ctl(
                    Sql.either("old[0] == \"-\"", "1 = 1", timestamp.column() + " >= " + Sql.literalHole("old[0]")));
        }
        return Sql.ctl(source.cursor()
                .map(column -> Sql.either(
                        "old[2] == \"-\"",
                        "1 = 1",
                        "(%s > %s OR (SELECT COUNT(*) FROM %3$s WHERE %1$s <= %2$s) <> %4$s)"
                                .formatted(
                                        column, Sql.literalHole("old[2]"), source.changedRows(), Sql.hole("old[3]"))))
                .orElse("1 = 0"));
    }
}
