package org.trefoil.incremental.database;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** PostgreSQL 12 or newer. */
final class Postgres implements Dialect, Dialect.RowVersions {
    private static final String STEADY_DEFAULT = "-?[0-9.]+|true|false|(NULL|''[^'']*'')(::[a-zA-Z0-9_ \",.()]+)?"
            + "|nextval[(]''[^'']+''::regclass[)]|(gen_random_uuid|uuid_generate_v4)[(][)]";

    @Override
    public String urlStart() {
        return "jdbc:postgresql:";
    }

    /** The engine streams results only on a session that a reader has opened. */
    @Override
    public Map<String, String> sessionSettings() {
        return Map.of("jdbc.defaultRowFetchSize", "5000");
    }

    @Override
    public Optional<RowVersions> rowVersions() {
        return Optional.of(this);
    }

    @Override
    public String existFor(String table) {
        return """
                EXISTS (SELECT 1 FROM pg_class WHERE oid = %s AND relkind = 'r'
                  AND NOT relhassubclass AND NOT relrowsecurity AND has_table_privilege(oid, 'SELECT'))""".formatted(oid(table));
    }

    /** Subtracting ages is several times as fast as casting xmin through text. */
    @Override
    public String hash() {
        return "hashint8((age(xmin) - (SELECT CAST(age(CAST('3' AS xid)) AS bigint))) & 4294967295)";
    }

    @Override
    public String horizon() {
        return "txid_snapshot_xmin(txid_current_snapshot())";
    }

    /** Transaction ids have 32 bits, and a restored cluster has gone back. */
    @Override
    public String reaches(String horizon) {
        return "txid_snapshot_xmax(txid_current_snapshot()) - " + horizon + " BETWEEN 0 AND 1000000000";
    }

    @Override
    public String writtenSince(String horizon) {
        return "age(xmin) BETWEEN 0 AND (SELECT age(CAST(CAST(" + horizon + " % 4294967296 AS text) AS xid)))";
    }

    @Override
    public String deletions(String table) {
        return "concat(pg_stat_get_tuples_deleted(%s), '/', pg_relation_filenode(%1$s))".formatted(oid(table));
    }

    @Override
    public String rowId() {
        return "ctid";
    }

    @Override
    public String deleteRows(String table, String query) {
        return "DELETE FROM %s WHERE ctid IN (%s)".formatted(table, query);
    }

    @Override
    public String values(String rows, String count, int columns) {
        return "(VALUES " + rows + ") AS v(" + String.join(", ", Sql.numbered(columns)) + ")";
    }

    @Override
    public OptionalInt mostValues() {
        return OptionalInt.empty();
    }

    @Override
    public String snapshot() {
        return "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ";
    }

    @Override
    public List<String> lock(String table) {
        return List.of("LOCK TABLE " + table + " IN SHARE ROW EXCLUSIVE MODE");
    }

    @Override
    public String clear(String table, boolean truncate) {
        return (truncate ? "TRUNCATE TABLE " : "DELETE FROM ") + table;
    }

    @Override
    public String columns(String table) {
        return """
                SELECT CAST(attname AS text) AS named, ROW_NUMBER() OVER (ORDER BY attnum) AS place,
                  format_type(atttypid, atttypmod) AS sql_type,
                  CASE WHEN typname IN ('int2', 'int4', 'int8') THEN 'whole'
                    WHEN typname = 'numeric' AND (atttypmod < 0 OR (atttypmod - 4) & 1024 = 0) THEN 'number'
                    WHEN typname IN ('text', 'varchar') THEN 'text'
                    WHEN typname = 'bpchar' AND atttypmod > 0 THEN 'char'
                    WHEN typname = 'uuid' THEN 'uuid' END AS kind,
                  CASE WHEN atttypmod > 0 THEN atttypmod - 4 ELSE 1000000000 END AS longest,
                  concat_ws(' ', attnum, attname, atttypid, atttypmod, attcollation, attnotnull, attidentity, typdefault,
                    pg_get_expr(adbin, adrelid), ARRAY(SELECT enumlabel FROM pg_enum
                      WHERE enumtypid IN (atttypid, typbasetype, typelem) ORDER BY enumsortorder)) AS definition,
                  attgenerated = '' AND COALESCE(pg_get_expr(adbin, adrelid), typdefault, 'NULL')
                    NOT SIMILAR TO '%s' AS varies
                FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
                  LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
                WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped
                  AND has_column_privilege(attrelid, attnum, 'SELECT')""".formatted(STEADY_DEFAULT, oid(table));
    }

    @Override
    public String isNamed(String column) {
        return "named = (parse_ident('" + column + "'))[1]";
    }

    @Override
    public String identity(String table) {
        return "concat_ws(' ', current_database(), CAST(" + oid(table) + " AS oid))";
    }

    @Override
    public String may(String table, String... rights) {
        return Arrays.stream(rights)
                .map(right -> "has_table_privilege(" + oid(table) + ", '" + right + "')")
                .collect(Collectors.joining(" AND ", "COALESCE(", ", false)"));
    }

    @Override
    public String objections(String table, Neighbours neighbours) {
        String entangled = """
                EXISTS (SELECT 1 FROM pg_class c WHERE c.oid = %s AND (%s OR c.relispartition
                  OR EXISTS (SELECT 1 FROM pg_constraint WHERE contype = 'f' AND c.oid IN (confrelid%s))))""".formatted(oid(table), isActive("c"), neighbours.writeOthers() ? ", conrelid" : "");
        return Sql.when(entangled, Neighbours.ENTANGLED)
                + Sql.when(isSeenBy(table, neighbours), Neighbours.SEEN)
                + Sql.when(refusesDeletes(table), "the table is published, and may not allow deletes")
                + Sql.when(
                        "EXISTS (SELECT 1 FROM (" + sequencesOf(table)
                                + ") q WHERE NOT has_sequence_privilege(seqrelid, 'SELECT, USAGE'))",
                        "the account may not look at the sequence of a column");
    }

    /** The condition that a write to a row of pg_class may do more than it says, or that rows have no address. */
    private static String isActive(String alias) {
        return """
                (%s.relkind <> 'r' OR %1$s.relhassubclass OR %1$s.relhasrules OR %1$s.relrowsecurity
                  OR EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = %1$s.oid AND NOT tgisinternal))""".formatted(alias);
    }

    /** Follows the views that others read. Built-in functions leave no trace in pg_depend, and all others do. */
    private static String isSeenBy(String table, Neighbours neighbours) {
        return """
                (EXISTS (WITH RECURSIVE used(catalogue, id, direct) AS (
                    SELECT CAST('pg_class' AS regclass), oid, true FROM pg_class WHERE upper(relname) IN (%s)
                    UNION SELECT CAST(d.refclassid AS regclass), d.refobjid, false FROM used
                      JOIN pg_rewrite r ON r.ev_class = id AND catalogue = CAST('pg_class' AS regclass)
                      JOIN pg_depend d ON d.classid = CAST('pg_rewrite' AS regclass) AND d.objid = r.oid)
                  SELECT 1 FROM used LEFT JOIN pg_class c ON c.oid = id AND catalogue = CAST('pg_class' AS regclass)
                  WHERE catalogue IN (CAST('pg_proc' AS regclass), CAST('pg_operator' AS regclass))
                    OR (c.oid = %s AND NOT direct) OR c.relkind = 'f' OR c.relrowsecurity)
                OR EXISTS (SELECT 1 FROM pg_class c WHERE upper(relname) IN (%s) AND relkind IN ('r', 'p', 'v', 'f')
                  AND %s))""".formatted(neighbours.read(), oid(table), neighbours.written(), isActive("c"));
    }

    /** Row filters and column lists are read as JSON, since their columns came with version 15. */
    private static String refusesDeletes(String table) {
        return """
                EXISTS (SELECT 1 FROM pg_class c, pg_publication p WHERE c.oid = %s AND p.pubdelete
                  AND c.oid IN (SELECT relid FROM pg_get_publication_tables(p.pubname) AS t(relid))
                  AND (NOT (c.relreplident = 'f' OR EXISTS (SELECT 1 FROM pg_index WHERE indrelid = c.oid AND indimmediate
                      AND ((indisprimary AND c.relreplident = 'd') OR (indisreplident AND c.relreplident = 'i'))))
                    OR EXISTS (SELECT 1 FROM pg_publication_rel r WHERE prrelid = c.oid
                      AND COALESCE(to_jsonb(r) ->> 'prqual', to_jsonb(r) ->> 'prattrs') IS NOT NULL)))""".formatted(oid(table));
    }

    @Override
    public String mayCreate(String table) {
        return """
                (has_schema_privilege(current_schema(), 'CREATE')
                  AND to_regclass(quote_ident(current_schema()) || '.%s') IS NULL)""".formatted(table);
    }

    @Override
    public String sequences(String table) {
        return "(SELECT COALESCE(SUM(hashint8(pg_sequence_last_value(seqrelid))), 0) FROM (" + sequencesOf(table)
                + ") q)";
    }

    /** Those of identity columns, and those that a default names. */
    private static String sequencesOf(String table) {
        return """
                SELECT seqrelid FROM pg_sequence WHERE seqrelid IN (
                  SELECT objid FROM pg_depend WHERE refobjid = %s AND deptype = 'i'
                  UNION SELECT refobjid FROM pg_depend JOIN pg_attrdef a ON a.oid = objid WHERE adrelid = %1$s) OFFSET 0""".formatted(oid(table));
    }

    @Override
    public String line(List<String> columns) {
        return "CAST(ROW(" + String.join(", ", columns) + ") AS text) COLLATE \"C\"";
    }

    /** Concatenating takes half the time of casting a row, but a function has at most 100 arguments. */
    @Override
    public String hash(List<String> columns) {
        String text = columns.size() > 50
                ? line(columns)
                : columns.stream()
                        .map(column -> column + ", CASE WHEN " + column + " IS NULL THEN chr(30) ELSE chr(31) END")
                        .collect(Collectors.joining(", ", "concat(", ") COLLATE \"C\""));
        return "hashtextextended(" + text + ", 0)";
    }

    @Override
    public String hashOfList(String list) {
        return "hashtextextended(" + line(List.of(list)) + ", 0)";
    }

    @Override
    public String listed(String column) {
        return column;
    }

    @Override
    public String hashOfWhole(String column) {
        return "hashint8(" + column + ")";
    }

    @Override
    public String timestamp(String millis) {
        return "(to_timestamp(%s / 1000) + %1$s %% 1000 * INTERVAL '1 millisecond')".formatted(millis);
    }

    @Override
    public String bytes(String digits) {
        return "decode('" + digits + "', 'hex')";
    }

    @Override
    public String firstChecksum(String table, List<String> columns, boolean refreshed) {
        return refreshed
                ? "CAST(CAST(" + oid(table) + " AS oid) AS VARCHAR)"
                : "(SELECT " + Sql.sum("hashtextextended(" + line(columns) + ", 0)") + " FROM " + table + ")";
    }

    private static String oid(String table) {
        return "to_regclass('" + table + "')";
    }
}
