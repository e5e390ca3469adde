package org.trefoil.incremental.database;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The SQL that differs between databases. Tables and columns are named as the user wrote them. */
interface Dialect {
    List<Dialect> ALL = List.of(new H2(), new Postgres());

    static Optional<Dialect> of(String url) {
        return ALL.stream()
                .filter(dialect -> url.startsWith(dialect.urlStart()))
                .findFirst();
    }

    /** Each row's version, where the database shows it. Reading it costs far less than reading the row. */
    interface RowVersions {
        /** The condition that the table's rows have versions which the account may read. */
        String existFor(String table);

        /** A number that differs once the row is written again. */
        String hash();

        /** A growing number. What this query cannot see yet is written at or after it. */
        String horizon();

        /** The condition that {@link #writtenSince} can still be trusted for that horizon. */
        String reaches(String horizon);

        String writtenSince(String horizon);

        /** A text that differs soon after a row is deleted, or the table is truncated. */
        String deletions(String table);
    }

    String urlStart();

    /** Settings for a connection whose nodes share one session. */
    Map<String, String> sessionSettings();

    Optional<RowVersions> rowVersions();

    String rowId();

    /** Deletes the rows whose {@link #rowId} a query gives, once each, as {@code rid}. */
    String deleteRows(String table, String query);

    /**
     * A table for a FROM clause, with {@link Sql#numbered} columns. A subquery on it is run once for its statement.
     *
     * @param rows each in parentheses, with commas between them
     */
    String values(String rows, String count, int columns);

    /** The most rows that {@link #values} takes, if there is a limit. */
    OptionalInt mostValues();

    /** Makes all further reads of a session see one state. */
    String snapshot();

    /** Keeps other writers out until the transaction ends, where the database can. */
    List<String> lock(String table);

    /** Empties a table inside a transaction. */
    String clear(String table, boolean truncate);

    /**
     * A query for the columns that the account may read, which gives none if the table is missing. It has the columns
     * {@code named}, {@code place} (from 1), {@code sql_type}, {@code kind} (one of {@link KeyType}'s), {@code longest},
     * {@code definition}, and {@code varies}: whether the default may differ from load to load, surrogate keys aside.
     */
    String columns(String table);

    /** The condition that a row of {@link #columns} is that column. */
    String isNamed(String column);

    /** A text that differs once the name stands for another table, where {@link #rowVersions} rely on that. */
    String identity(String table);

    /** The condition that the account has these rights, such as SELECT. */
    String may(String table, String... rights);

    /** WHEN clauses, each of which gives a reason why the table must be loaded as the original does it. */
    String objections(String table, Neighbours neighbours);

    /** The condition that the table is missing in the account's schema, and that the account may create it. */
    String mayCreate(String table);

    /** A number that differs once a sequence that fills a column of the table has moved. */
    String sequences(String table);

    /** A text that is equal for two rows just when the columns are, whatever their collations. */
    String line(List<String> columns);

    /** A number that tells rows apart. */
    String hash(List<String> columns);

    /** Likewise, from a list of {@link #listed} columns that is made at run time. */
    String hashOfList(String list);

    /** It holds no single quotes. */
    String listed(String column);

    String hashOfWhole(String column);

    /** The timestamp that the driver sends for a number of milliseconds since 1970. */
    String timestamp(String millis);

    /** The literal for the bytes that a text of hexadecimal digits stands for. */
    String bytes(String digits);

    /** The checksum that {@link FirstMarkers} hold, over the columns that get fields. */
    String firstChecksum(String table, List<String> columns, boolean refreshed);
}
