package org.trefoil.incremental.database;

import static org.trefoil.document.Projects.edges;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** A random job from two tables to a third, and what may happen to them between its runs. */
final class RandomWarehouse {
    private static final String FACT = "id, k, a, b";
    private static final String LABEL = "id, k, label";

    private final Site site;
    private final Random random;
    private final Map<String, RandomColumn> columns = new LinkedHashMap<>();
    private final Map<String, String> declared = new TreeMap<>();
    private final boolean grouped;
    private int clock;

    RandomWarehouse(Site site, Random random) throws SQLException {
        this.site = site;
        this.random = random;
        this.grouped = random.nextInt(3) == 0;
        columns.put("k", RandomColumn.key(random));
        columns.put("a", RandomColumn.any(random));
        columns.put("b", RandomColumn.any(random));
        declared.put("facts", pick("timestamp|changeTable|changeTable|appendOnly"));
        declared.put("labels", pick("changeTable|static"));
        createTables();
        writeGraph();
        for (int i = 0; i < 12; i++) {
            insert(i % 3 == 0 ? "labels" : "facts");
        }
    }

    private String pick(String choices) {
        return RandomColumn.pick(random, choices);
    }

    private RandomColumn column(String name) {
        return Objects.requireNonNull(columns.get(name));
    }

    private void createTables() throws SQLException {
        StringBuilder facts = new StringBuilder("id INT");
        StringBuilder target = new StringBuilder("id INT");
        for (String name : columns.keySet()) {
            facts.append(", " + name + " " + site.typeOf(column(name).source()));
            target.append(", " + name + " " + site.typeOf(column(name).targets().get(0)));
        }
        String labels = "id INT, k " + site.typeOf(column("k").source()) + ", label VARCHAR(20)";
        for (Map.Entry<String, String> table :
                Map.of("facts", facts.toString(), "labels", labels).entrySet()) {
            site.sql(
                    "CREATE TABLE %s (%s, changed TIMESTAMP)".formatted(table.getKey(), table.getValue()),
                    "CREATE TABLE %s_log (%s, op CHAR(1), seq BIGINT)".formatted(table.getKey(), table.getValue()));
        }
        site.createTargets(target + ", label VARCHAR(20), origin VARCHAR(9)");
    }

    private void writeGraph() {
        String key = "k " + column("k").field();
        String a = "a " + column("a").field();
        String b = "b " + column("b").field();
        String records = Site.record("fact", "id integer", key, a, b)
                + Site.record("label", "id integer", key, "label string")
                + Site.record("wide", "id integer", key, a, b, "label string");
        String steps =
                Site.table("facts", "DB_INPUT_TABLE", "SELECT " + FACT + " FROM facts" + pick(" | WHERE k IS NOT NULL"))
                        + Site.table("labels", "DB_INPUT_TABLE", "SELECT " + LABEL + " FROM labels")
                        + Site.code(
                                "JOIN",
                                "EXT_HASH_JOIN",
                                "joinKey='$k=$k' slaveDuplicates='true' joinType='" + pick("inner|leftOuter") + "'",
                                "$out.0.* = $in.0.*; $out.0.label = $in.1.label;")
                        + edges("facts:0>JOIN:0 fact", "labels:0>JOIN:1 label");
        if (grouped) {
            steps += Site.node(
                            "GROUP",
                            "AGGREGATE",
                            "aggregateKey='k' sorted='false' equalNULL='true'",
                            "mapping",
                            "$k:=$k;$id:=count();$label:=max($label);")
                    + edges("JOIN:0>GROUP:0 wide", "GROUP:0>LOAD:0 wide");
        } else {
            steps += edges("JOIN:0>LOAD:0 wide");
        }
        String insert = "INSERT INTO ${TARGET} (id, k, a, b, label, origin) VALUES (?, ?, ?, ?, ?, 'shop')";
        site.graph(
                records,
                pick("DELETE FROM|TRUNCATE TABLE") + " ${TARGET}",
                steps + Site.table("LOAD", "DB_OUTPUT_TABLE", insert));
    }

    /** Returns the plan that was chosen. */
    String derive() {
        StringBuilder all = new StringBuilder("<target node='LOAD'" + pick(" | key='id'| key='k'") + "/>");
        if (random.nextInt(3) > 0) {
            declared.forEach((table, kind) -> all.append("<source node='%s' key='id'><%s %s/></source>"
                    .formatted(
                            table,
                            kind,
                            switch (kind) {
                                case "timestamp" -> "column='changed' deletes='absent'";
                                case "changeTable" ->
                                    "table='" + table + "_log' operationColumn='op' sequenceColumn='seq'";
                                case "appendOnly" -> "column='id'";
                                default -> "";
                            })));
        }
        return Site.about(site.derive(all.toString()), "LOAD").choice();
    }

    /** Changes that the declarations allow, and at times something else. */
    void change() throws SQLException {
        for (int i = 1 + random.nextInt(4); i > 0; i--) {
            String table = pick("facts|facts|labels");
            String kind = declared.getOrDefault(table, "");
            int what = random.nextInt(kind.equals("changeTable") ? 3 : kind.equals("timestamp") ? 2 : 1);
            if (what == 0 && !kind.equals("static")) {
                insert(table);
            } else if (what > 0) {
                String row = " WHERE id = " + anyId(table);
                log(table, "D", row);
                site.sql((what == 1 ? update(table) : "DELETE FROM " + table) + row);
                log(table, "I", row);
            }
        }
        if (random.nextInt(3) == 0) {
            disturb();
        }
    }

    private void disturb() throws SQLException {
        String table = pick("facts|labels");
        String name = pick("k|a|b");
        switch (random.nextInt(9)) {
            case 0 -> site.sql("UPDATE warehouse SET " + pick("label|origin") + " = 'edited' WHERE MOD(id, 2) = 1");
            case 1 ->
                site.sql("DELETE FROM warehouse WHERE id = " + anyId("facts"), "INSERT INTO warehouse (id) VALUES (0)");
            case 2, 3 -> redefine(name);
            case 4 -> site.sql(update(table) + " WHERE id = " + anyId(table));
            case 5 -> site.sql(pick("TRUNCATE TABLE |DELETE FROM ") + table + pick("_log|_log| "));
            case 6 -> site.sql("DELETE FROM " + table + " WHERE id = " + anyId(table));
            case 7 -> site.onTargets("ALTER TABLE %s ADD extra" + ++clock + " INT DEFAULT 1");
            default -> site.sql("ALTER TABLE labels ALTER COLUMN label SET DATA TYPE CHAR(" + pick("9|12") + ")");
        }
    }

    private void redefine(String name) throws SQLException {
        String type = site.typeOf(column(name).targets().get(1));
        site.onTargets("ALTER TABLE %s ALTER COLUMN " + name + " SET DATA TYPE " + type + " USING CAST(" + name + " AS "
                + StringUtils.substringBefore(type, " COLLATE") + ")");
    }

    private String anyId(String table) throws SQLException {
        List<String> ids = site.rows("SELECT id FROM " + table);
        return ids.isEmpty() ? "0" : ids.get(random.nextInt(ids.size()));
    }

    private String update(String table) {
        String name = table.equals("facts") ? pick("k|a|b") : pick("k|label");
        return "UPDATE %s SET changed = %s, %s = %s".formatted(table, time(), name, value(name));
    }

    private String time() {
        return pick("LOCALTIMESTAMP|LOCALTIMESTAMP|NULL|'2999-01-01 00:00:00'|'1999-01-01 00:00:00'");
    }

    private String value(String name) {
        return name.equals("label")
                ? "'l" + random.nextInt(9) + "'"
                : column(name).value(random);
    }

    private void insert(String table) throws SQLException {
        int id = ++clock;
        String rest = table.equals("facts") ? value("a") + ", " + value("b") : value("label");
        site.sql("INSERT INTO %s VALUES (%d, %s, %s, %s)".formatted(table, id, value("k"), rest, time()));
        log(table, "I", " WHERE id = " + id);
    }

    private void log(String table, String operation, String row) throws SQLException {
        site.sql("INSERT INTO %s_log SELECT %s, '%s', %d FROM %1$s%s"
                .formatted(table, table.equals("facts") ? FACT : LABEL, operation, ++clock, row));
    }
}
