package org.trefoil.incremental.database;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** H2 2. Its catalogue is searched regardless of case, since settings decide how names are folded. */
final class H2 implements Dialect {
    private static final int LONGEST_ARRAY = 65_536;
    private static final String STEADY_DEFAULT =
            "^(-?[0-9.]+|TRUE|FALSE|NULL|([A-Z ]+|U&)?''[^'']*''|NEXT VALUE FOR [^ ]+|RANDOM_UUID[(][)])(?!.)";

    @Override
    public String urlStart() {
        return "jdbc:h2:";
    }

    @Override
    public Map<String, String> sessionSettings() {
        return Map.of();
    }

    @Override
    public Optional<RowVersions> rowVersions() {
        return Optional.empty();
    }

    @Override
    public String rowId() {
        return "_ROWID_";
    }

    /** In a DELETE, H2 would run the query again for each row. */
    @Override
    public String deleteRows(String table, String query) {
        return "MERGE INTO %s t USING (%s) gone ON t._ROWID_ = gone.rid WHEN MATCHED THEN DELETE"
                .formatted(table, query);
    }

    /** H2 runs a subquery on VALUES or UNNEST again for each outer row. It keeps the result of one on a range. */
    @Override
    public String values(String rows, String count, int columns) {
        String elements = "SELECT (ARRAY[%s])[i] AS c1 FROM SYSTEM_RANGE(1, %s) AS n(i)".formatted(rows, count);
        if (columns == 1) {
            return "(" + elements + ") v";
        }
        String fields = Sql.numbered(columns).stream()
                .map(name -> "(e.c1).\"" + name.toUpperCase(Locale.ROOT) + "\" AS " + name)
                .collect(Collectors.joining(", "));
        return "(SELECT " + fields + " FROM (" + elements + ") e) v";
    }

    @Override
    public OptionalInt mostValues() {
        return OptionalInt.of(LONGEST_ARRAY);
    }

    @Override
    public String snapshot() {
        return "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL SNAPSHOT";
    }

    @Override
    public List<String> lock(String table) {
        return List.of();
    }

    /** TRUNCATE would commit. */
    @Override
    public String clear(String table, boolean truncate) {
        return "DELETE FROM " + table;
    }

    @Override
    public String columns(String table) {
        return """
                SELECT COLUMN_NAME AS named, ROW_NUMBER() OVER (ORDER BY IS_VISIBLE DESC, ORDINAL_POSITION) AS place,
                  %1$s AS sql_type,
                  CASE WHEN UPPER(DATA_TYPE) IN ('TINYINT', 'SMALLINT', 'INTEGER', 'BIGINT') THEN 'whole'
                    WHEN UPPER(DATA_TYPE) = 'NUMERIC' THEN 'number'
                    WHEN UPPER(DATA_TYPE) IN ('CHARACTER VARYING', 'VARCHAR_IGNORECASE') THEN 'text'
                    WHEN UPPER(DATA_TYPE) = 'CHARACTER' THEN 'char'
                    WHEN UPPER(DATA_TYPE) = 'UUID' THEN 'uuid' END AS kind,
                  COALESCE(CHARACTER_MAXIMUM_LENGTH, 1000000000) AS longest,
                  CONCAT_WS(' ', COLUMN_NAME, %1$s, COLLATION_NAME, IS_NULLABLE, IS_IDENTITY, IS_VISIBLE,
                    DEFAULT_ON_NULL, COLUMN_DEFAULT, GENERATION_EXPRESSION) AS definition,
                  (GENERATION_EXPRESSION IS NOT NULL OR (COLUMN_DEFAULT IS NULL AND DOMAIN_NAME IS NOT NULL)
                    OR NOT REGEXP_LIKE(COALESCE(COLUMN_DEFAULT, 'NULL'), '%2$s', 'n')) AS varies
                FROM INFORMATION_SCHEMA.COLUMNS WHERE %3$s""".formatted(
                        "DATA_TYPE_SQL(TABLE_SCHEMA, TABLE_NAME, 'TABLE', DTD_IDENTIFIER)", STEADY_DEFAULT, is(table));
    }

    @Override
    public String isNamed(String column) {
        return "UPPER(named) = " + folded(column);
    }

    @Override
    public String identity(String table) {
        return "'table'";
    }

    /** Only an administrator can see a right on a whole schema, so that counts for nothing. */
    @Override
    public String may(String table, String... rights) {
        String granted = Arrays.stream(rights)
                .map(right -> """
                        EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.TABLE_PRIVILEGES WHERE %s AND PRIVILEGE_TYPE = '%s'
                          AND (GRANTEE IN (CURRENT_USER, 'PUBLIC') OR GRANTEE IN (SELECT ROLE_NAME FROM INFORMATION_SCHEMA.ROLES)))""".formatted(is(table), right))
                .collect(Collectors.joining(" AND "));
        return "(" + exists(table) + " AND (" + owns(schema(table)) + " OR (" + granted + ")))";
    }

    private static String owns(String schema) {
        return """
                (EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.USERS WHERE USER_NAME = CURRENT_USER AND IS_ADMIN)
                  OR EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.SCHEMATA
                    WHERE UPPER(SCHEMA_NAME) = %s AND SCHEMA_OWNER = CURRENT_USER))""".formatted(schema);
    }

    @Override
    public String objections(String table, Neighbours neighbours) {
        String entangled = """
                (EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.REFERENTIAL_CONSTRAINTS r
                  JOIN INFORMATION_SCHEMA.TABLE_CONSTRAINTS c ON c.CONSTRAINT_NAME IN (r.UNIQUE_CONSTRAINT_NAME%s)
                  WHERE UPPER(c.TABLE_NAME) = %s)
                OR (SELECT COUNT(*) FROM INFORMATION_SCHEMA.TABLES WHERE %s) <> 1 OR %s)""".formatted(
                neighbours.writeOthers() ? ", r.CONSTRAINT_NAME" : "", name(table), is(table), isActive(name(table)));
        return Sql.when(entangled, Neighbours.ENTANGLED)
                + Sql.when(isSeenBy(table, neighbours), Neighbours.SEEN)
                + Sql.when(isInMode("Oracle"), "the database takes empty text for null")
                + Sql.when(isInMode("MSSQLServer"), "the database takes brackets for quotes");
    }

    private static String isInMode(String mode) {
        return "EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'MODE' AND SETTING_VALUE = '"
                + mode + "')";
    }

    /** The condition that a write to one of these tables may do more than it says. */
    private static String isActive(String names) {
        return """
                (EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.TRIGGERS WHERE UPPER(EVENT_OBJECT_TABLE) IN (%s))
                OR %s)""".formatted(names, isIndirect(names));
    }

    private static String isIndirect(String names) {
        return """
                EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.TABLES WHERE UPPER(TABLE_NAME) IN (%s)
                  AND UPPER(TABLE_SCHEMA) <> 'INFORMATION_SCHEMA'
                  AND (TABLE_TYPE <> 'BASE TABLE' OR STORAGE_TYPE NOT IN ('CACHED', 'MEMORY')))""".formatted(names);
    }

    /** H2 lists no dependencies, but it writes each name in the definition of a view in quotes. */
    private static String isSeenBy(String table, Neighbours neighbours) {
        return """
                (%s OR EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.SYNONYMS WHERE UPPER(SYNONYM_NAME) IN (%s, %s))
                OR (%s AND (EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.ROUTINES)
                  OR EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.TABLES WHERE STORAGE_TYPE = 'TABLE LINK')
                  OR EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.VIEWS WHERE UPPER(TABLE_SCHEMA) <> 'INFORMATION_SCHEMA'
                    AND (POSITION('"' || %s || '"' IN UPPER(VIEW_DEFINITION)) > 0 OR POSITION('U&"' IN VIEW_DEFINITION) > 0)))))""".formatted(
                        isActive(neighbours.written()),
                        neighbours.read(),
                        neighbours.written(),
                        isIndirect(neighbours.read()),
                        name(table));
    }

    @Override
    public String mayCreate(String table) {
        return "(NOT " + exists(table) + " AND " + owns(schema(table)) + ")";
    }

    @Override
    public String sequences(String table) {
        return """
                (SELECT COALESCE(SUM(COALESCE(IDENTITY_BASE, (SELECT SUM(BASE_VALUE) FROM INFORMATION_SCHEMA.SEQUENCES
                    WHERE POSITION('"' || SEQUENCE_NAME || '"' IN c.COLUMN_DEFAULT) > 0))), 0)
                  FROM INFORMATION_SCHEMA.COLUMNS c WHERE %s)""".formatted(is(table));
    }

    @Override
    public String line(List<String> columns) {
        return row(columns.stream().map(this::listed).collect(Collectors.joining(", ")));
    }

    private static String row(String list) {
        return "CAST(ROW(" + list + ") AS VARCHAR)";
    }

    @Override
    public String hash(List<String> columns) {
        return "ORA_HASH(" + line(columns) + ")";
    }

    @Override
    public String hashOfList(String list) {
        return "ORA_HASH(" + row(list) + ")";
    }

    /** The text of a row has no quotes, and loses bytes that are not UTF-8. */
    @Override
    public String listed(String column) {
        return "RAWTOHEX(" + column + ")";
    }

    @Override
    public String hashOfWhole(String column) {
        return "ORA_HASH(" + column + ")";
    }

    @Override
    public String timestamp(String millis) {
        return "CAST(DATEADD(MILLISECOND, " + millis
                + ", TIMESTAMP WITH TIME ZONE '1970-01-01 00:00:00+00') AS TIMESTAMP(9))";
    }

    @Override
    public String bytes(String digits) {
        return "X'" + digits + "'";
    }

    @Override
    public String firstChecksum(String table, List<String> columns, boolean refreshed) {
        return "(SELECT " + Sql.sum(hashOfList(String.join(", ", columns))) + " FROM " + table + ")";
    }

    private static String exists(String table) {
        return "EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.TABLES WHERE " + is(table) + ")";
    }

    private static String is(String table) {
        return "UPPER(TABLE_NAME) = " + name(table) + " AND UPPER(TABLE_SCHEMA) = " + schema(table);
    }

    /** A parameter may bring a schema, so the database takes the name apart. */
    private static String name(String table) {
        return "REGEXP_REPLACE(" + folded(table) + ", '.*[.]', '')";
    }

    private static String schema(String table) {
        return "COALESCE(REGEXP_SUBSTR(" + folded(table) + ", '[^.]+(?=[.][^.]+(?!.))'), UPPER(CURRENT_SCHEMA))";
    }

    private static String folded(String name) {
        return "UPPER(REPLACE('" + name + "', '\"'))";
    }
}
