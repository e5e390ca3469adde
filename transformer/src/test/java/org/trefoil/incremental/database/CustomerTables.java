package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.incremental.database.Site.Kind;

/** Customers, addresses and states with timestamps and change tables, and the paper's job on them. */
abstract class CustomerTables {
    static final Map<String, String> COLUMNS = new TreeMap<>(Map.of(
            "customer", "id INT, name VARCHAR(20), address INT",
            "address", "id INT, street VARCHAR(20), state VARCHAR(20)",
            "state", "code VARCHAR(20), name VARCHAR(20)"));
    static final String RECORDS = Site.record("customer", "id integer", "name string", "address integer")
            + Site.record("address", "id integer", "street string", "state string")
            + Site.record("state", "code string", "name string")
            + Site.record("wide", "id integer", "name string", "street string", "state string", "region string")
            + Site.record("total", "state string", "n integer", "least integer");
    /** Keys that would break out of a literal, or that the engine would take for its own syntax. */
    static final List<String> CODES = List.of("'CA'", "''", "'O''H; --'", "' $id ${TARGET} $$'", "'a\\n?!é😀'", "NULL");

    static final String CUSTOMERS = "SELECT id, name, address FROM customer WHERE name <> 'hidden'";
    static final String TIMESTAMPS = """
            <source node='CUSTOMERS' key='id'><timestamp column='changed' overlap='PT10S' deletes='absent'/></source>
            <source node='ADDRESSES' key='id'><timestamp column='changed' overlap='PT10S' deletes='absent'/></source>
            <source node='STATES' key='code'><timestamp column='changed' overlap='PT10S' deletes='absent'/></source>
            """;
    static final String LOGS =
            log("CUSTOMERS", "customer", "id") + log("ADDRESSES", "address", "id") + log("STATES", "state", "code");

    @TempDir
    Path folder;

    int clock;

    static String log(String node, String table, String key) {
        return "<source node='%s' key='%s'><changeTable table='%s_log' operationColumn='op' sequenceColumn='seq'/></source>"
                .formatted(node, key, table);
    }

    static String steps(String joinType) {
        return Site.table("CUSTOMERS", "DB_INPUT_TABLE", CUSTOMERS)
                + Site.table(
                        "ADDRESSES",
                        "DB_INPUT_TABLE",
                        "SELECT $state:=a.state, $id:=a.id, $street:=street FROM address a")
                + Site.table("STATES", "DB_INPUT_TABLE", "select code, name from state order by code;")
                + Site.code("CLEANSE", "REFORMAT", "", """
                        printLog(warn, "cleansed");
                        if ($in.0.street == "bad") { return SKIP; }
                        $out.0.* = $in.0.*;
                        $out.0.street = upperCase($in.0.street) + "${SUFFIX}";""")
                + Site.code("LIVES", "EXT_HASH_JOIN", "joinKey='$address=$id' joinType='" + joinType + "'", """
                        $out.0.id = $in.0.id; $out.0.name = $in.0.name;
                        $out.0.street = $in.1.street; $out.0.state = $in.1.state;""")
                + Site.code(
                        "LIES",
                        "EXT_HASH_JOIN",
                        "joinKey='$state=$code' joinType='" + joinType + "'",
                        "$out.0.* = $in.0.*; $out.0.region = $in.1.name;")
                + edges(
                        "CUSTOMERS:0>LIVES:0 customer",
                        "ADDRESSES:0>CLEANSE:0 address",
                        "CLEANSE:0>LIVES:1 address",
                        "LIVES:0>LIES:0 wide",
                        "STATES:0>LIES:1 state");
    }

    static void dimension(Site site, String joinType, UnaryOperator<String> edit) {
        site.graph(
                RECORDS,
                "DELETE FROM ${TARGET}",
                edit.apply(steps(joinType)
                        + Site.table("LOAD", "DB_OUTPUT_TABLE", "INSERT INTO ${TARGET} VALUES (?, ?, ?, ?, ?)")
                        + edges("LIES:0>LOAD:0 wide")));
    }

    Site sources(Kind kind) throws SQLException {
        Site site = new Site(folder, kind);
        for (Map.Entry<String, String> table : COLUMNS.entrySet()) {
            site.sql(
                    "CREATE TABLE %s (%s, changed TIMESTAMP)".formatted(table.getKey(), table.getValue()),
                    "CREATE TABLE %s_log (%s, changed TIMESTAMP, op CHAR(1), seq BIGINT)"
                            .formatted(table.getKey(), table.getValue()));
        }
        for (String code : CODES.subList(0, 4)) {
            put(site, "state", code, "'first'");
        }
        for (int id = 0; id < 12; id++) {
            put(site, "address", "" + id, "'main', " + CODES.get(id % CODES.size()));
            put(site, "customer", "" + id, "'ann', " + id / 2);
        }
        return site;
    }

    Site site(Kind kind, String declarations) throws SQLException {
        Site site = sources(kind);
        site.createTargets("id INT, name VARCHAR(20), street VARCHAR(20), state VARCHAR(20), region VARCHAR(20)");
        dimension(site, "leftOuter", text -> text);
        assertThat(Site.about(site.derive(declarations), "LOAD").choice()).isEqualTo("magic");
        return site;
    }

    /** The job under either plan, after edits of its graph: each text to replace is followed by its replacement. */
    Site site(Kind kind, boolean magic, String... edits) throws SQLException {
        Site site = site(kind, LOGS);
        for (int i = 0; i < edits.length; i += 2) {
            site.edit(edits[i], edits[i + 1]);
        }
        derive(site, magic);
        return site;
    }

    static void derive(Site site, boolean magic) {
        assertThat(Site.about(site.derive(magic ? LOGS : "<target node='LOAD'/>"), "LOAD")
                        .choice())
                .isEqualTo(magic ? "magic" : "table changes");
    }

    /** Inserts or updates a row, with its timestamp and its log rows, whose numbers have gaps. */
    void put(Site site, String table, String key, String rest) throws SQLException {
        String row = row(table, key);
        if (site.rows("SELECT 1" + row).isEmpty()) {
            site.sql(insertion(table, key, rest, clock += 3));
            return;
        }
        String columns = COLUMNS.getOrDefault(table, "").replaceAll(" [A-Z]+[(0-9)]*", "");
        logRow(site, table, key, "D");
        site.sql("UPDATE %s SET (%s, changed) = (%s) %s"
                .formatted(table, columns, values(key, rest, clock += 2), row.substring(row.indexOf("WHERE"))));
        logRow(site, table, key, "I");
    }

    private static String values(String key, String rest, int time) {
        return "%s, %s, TIMESTAMP '2020-01-01 00:00:00' + INTERVAL '%d' SECOND".formatted(key, rest, time);
    }

    private static String row(String table, String key) {
        return " FROM " + table + " WHERE " + (table.equals("state") ? "code" : "id") + " IS NOT DISTINCT FROM " + key;
    }

    private void logRow(Site site, String table, String key, String operation) throws SQLException {
        site.sql("INSERT INTO %s_log SELECT %1$s.*, '%s', %d%s".formatted(table, operation, ++clock, row(table, key)));
    }

    static String[] insertion(String table, String key, String rest, int time) {
        String row = values(key, rest, time);
        return new String[] {
            "INSERT INTO %s VALUES (%s)".formatted(table, row),
            "INSERT INTO %s_log VALUES (%s, 'I', %d)".formatted(table, row, time)
        };
    }

    void remove(Site site, String table, String key) throws SQLException {
        logRow(site, table, key, "D");
        site.sql("DELETE" + row(table, key));
    }

    /** Checks a run, and counts the rows that it has cleansed. */
    static int cleansed(Site site) throws SQLException {
        return StringUtils.countMatches(site.check(), "cleansed");
    }

    void change(Site site, Random random, boolean deletes) throws SQLException {
        for (int i = random.nextInt(8); i > 0; i--) {
            String table = List.copyOf(COLUMNS.keySet()).get(random.nextInt(3));
            String code = CODES.get(random.nextInt(CODES.size()));
            String id = random.nextInt(8) == 0 ? "NULL" : "" + random.nextInt(14);
            String key = table.equals("state") ? code : id;
            boolean dropped = random.nextInt(4) == 0;
            if (deletes && random.nextInt(3) == 0) {
                remove(site, table, key);
            } else if (table.equals("state")) {
                put(site, table, key, "'s" + clock + "'");
            } else if (table.equals("address")) {
                put(site, table, key, (dropped ? "'bad', " : "'a" + clock + "', ") + code);
            } else {
                put(site, table, key, (dropped ? "'hidden', " : "'c" + clock + "', ") + random.nextInt(14));
            }
        }
    }
}
