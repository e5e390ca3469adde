package org.trefoil.incremental.database;

import static org.trefoil.incremental.database.Scan.isUnknown;
import static org.trefoil.incremental.database.Scan.old;
import static org.trefoil.incremental.database.Scan.packed;
import static org.trefoil.incremental.database.Scan.unpacked;
import static org.trefoil.incremental.database.Scan.values;
import static org.trefoil.incremental.database.Scan.where;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.trefoil.settings.Changes;

/**
 * A table with a timestamp, whose rows are inserted and updated. A timestamp may be null, late or wrong, so the changed
 * rows are found by their versions, or else by a sum for each of many buckets of keys. The keys up to the last run's
 * highest must all still be there.
 */
final class UpdateScan {
    private static final int BUCKETS = 65_536;

    private static final int HIGH = 0;
    private static final int COUNT = 1;
    private static final int KEYS = 2;
    private static final int HORIZON = 3;
    private static final int DELETIONS = 4;
    private static final int SUMS = 5;

    private UpdateScan() {}

    static Scan of(ScannedTable table, Changes.Timestamp timestamp) {
        Dialect dialect = table.dialect();
        SourceTable source = table.source();
        List<String> fields = source.key().stream()
                .filter(source.query().columns()::containsKey)
                .toList();
        List<String> key = fields.stream().map(table::column).toList();
        boolean whole =
                fields.size() == 1 && KeyType.of(source.field(fields.get(0))).equals(Optional.of(KeyType.WHOLE));
        String ordered = whole ? key.get(0) : dialect.line(key);
        String hash = "COALESCE(" + (whole ? dialect.hashOfWhole(key.get(0)) : dialect.hash(key)) + ", 1)";
        String isOld = "(" + ordered + " IS NULL"
                + Sql.either(isUnknown(HIGH), "", " OR " + ordered + " <= " + unpacked(HIGH)) + ")";
        String bucket = "ABS(MOD(" + hash + ", " + BUCKETS + "))";
        // With its timestamp, a row that is changed and changed back while a run reads it is not taken for the same.
        List<Column> more = new ArrayList<>(source.query().tested());
        more.add(Column.named(timestamp.column()));
        String sums = "(SELECT STRING_AGG(CONCAT(b, '=', s), ',') FROM (SELECT b, MOD(SUM(h), 1000000000000) AS s"
                + " FROM (SELECT %s AS b, %s AS h FROM %s) r GROUP BY b) g)"
                        .formatted(bucket, table.contentHash(more), table.name());
        String horizon = Sql.hole("(" + isUnknown(HORIZON) + " ? \"0\" : " + old(HORIZON) + ")");
        return new Scan(
                values(
                        "high", "MAX(" + ordered + ")",
                        "total", "COUNT(*)",
                        "keys", Sql.sum(hash),
                        "kept", "COUNT(" + where(isOld, "1") + ")",
                        "keptKeys", Sql.sum(where(isOld, hash)),
                        "horizon", table.byVersions(Dialect.RowVersions::horizon, "NULL"),
                        "reached", table.byVersions(versions -> where(versions.reaches(horizon), "1"), "1"),
                        "deletions", table.byVersions(versions -> versions.deletions(table.name()), "0"),
                        "sums", table.byVersions(versions -> "NULL", sums)),
                table.name(),
                judgement(table),
                Sql.ctl(table.byVersions(
                        versions -> versions.writtenSince(horizon),
                        Sql.either(
                                "length(changed) == 0",
                                "1 = 0",
                                bucket + " IN (" + Sql.hole("join(\",\", changed)") + ")"))),
                List.of(
                        packed("$in.0.high"),
                        "$in.0.total",
                        "$in.0.keys",
                        "nvl($in.0.horizon, \"-\")",
                        "(grown ? \"?\" : \"\") + $in.0.deletions",
                        "nvl($in.0.sums, \"-\")"));
    }

    /** Keys that were inserted below the highest could hide a delete. Then an emptied bucket or the statistics show it.
     * These lag, so a run that has relied on them leaves a question mark, and the next one looks again. */
    private static String judgement(ScannedTable table) {
        String lost = """
                checked && ((grown ? met < length(before) : $in.0.kept != %s || $in.0.keptKeys != %s)
                \t|| ((grown || startsWith(%s, "?")) && $in.0.deletions != replace(%3$s, "[?]", "")))""".formatted(old(COUNT), old(KEYS), old(DELETIONS));
        return String.join(
                "\n",
                "boolean grown = checked && str2long($in.0.kept) > str2long(" + old(COUNT) + ");",
                """
                map[string, string] before;
                string[] changed;
                integer met;
                if (checked && !isnull($in.0.sums)) {
                \tforeach (string sum : split(%s, ",")) {
                \t\tif (sum != "-") {
                \t\t\tbefore[left(sum, indexOf(sum, "="))] = sum;
                \t\t}
                \t}
                \tforeach (string sum : split($in.0.sums, ",")) {
                \t\tstring bucket = left(sum, indexOf(sum, "="));
                \t\tif (containsKey(before, bucket)) {
                \t\t\tmet++;
                \t\t}
                \t\tif (before[bucket] != sum) {
                \t\t\tpush(changed, bucket);
                \t\t}
                \t}
                }""".formatted(old(SUMS)),
                table.verdict().fullLoadIf(lost, table.reader() + " is declared to keep its keys, but has lost some"),
                table.verdict()
                        .fullLoadIf(
                                "checked && isnull($in.0.reached)",
                                "the database of " + table.reader() + " has been restored, or has moved on too far"));
    }
}
