package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;

import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.document.Projects;
import org.trefoil.incremental.database.Site.Kind;

/** Affected keys are found through each kind of step. */
@Tag("slow")
class AffectedKeysTest extends CustomerTables {
    @ParameterizedTest
    @EnumSource(Kind.class)
    void keepsGroupsRight(Kind kind) throws SQLException {
        try (Site site = sources(kind)) {
            site.createTargets("state VARCHAR(20), n INT, low INT");
            site.graph(
                    RECORDS,
                    "TRUNCATE TABLE ${TARGET}",
                    Site.table("ADDRESSES", "DB_INPUT_TABLE", "SELECT id, street, state FROM address")
                            + Site.node(
                                    "SUM",
                                    "AGGREGATE",
                                    "aggregateKey='state' sorted='false' equalNULL='true'",
                                    "mapping",
                                    "$state:=$state;$n:=count();$least:=min($id);")
                            + Site.node("MANY", "EXT_FILTER", "", "filterExpression", "//#CTL2\n$in.0.n > 1")
                            + Site.table("LOAD", "DB_OUTPUT_TABLE", "INSERT INTO ${TARGET} VALUES ($state, $n, $least)")
                            + edges("ADDRESSES:0>SUM:0 address", "SUM:0>MANY:0 total", "MANY:0>LOAD:0 total"));
            assertThat(Site.about(site.derive(log("ADDRESSES", "address", "id")), "LOAD")
                            .reason())
                    .contains("affected state");
            site.check();
            Random random = new Random(3);
            for (int round = 0; round < 12; round++) {
                change(site, random, true);
                site.checkIncremental();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void joinsATableWithItself(Kind kind) throws SQLException {
        try (Site site = sources(kind)) {
            site.createTargets("id INT, name VARCHAR(20), address INT");
            site.graph(
                    RECORDS + Site.record("stamped", "id integer", "name string", "address integer", "changed date"),
                    "DELETE FROM ${TARGET}",
                    Site.table("CUSTOMERS", "DB_INPUT_TABLE", "SELECT * FROM customer WHERE name <> 'hidden'")
                            + Projects.node("FORK", "SIMPLE_COPY")
                            + Site.code(
                                    "JOIN",
                                    "EXT_HASH_JOIN",
                                    "joinKey='$address=$id'",
                                    "$out.0.* = $in.0.*; $out.0.name = $in.0.name + $in.1.name;")
                            + Site.table("LOAD", "DB_OUTPUT_TABLE", "INSERT INTO ${TARGET} VALUES (?, ?, ?)")
                            + edges(
                                    "CUSTOMERS:0>FORK:0 stamped",
                                    "FORK:0>JOIN:0 stamped",
                                    "FORK:1>JOIN:1 stamped",
                                    "JOIN:0>LOAD:0 customer"));
            assertThat(Site.about(site.derive(TIMESTAMPS.lines().findFirst().orElseThrow()), "LOAD")
                            .choice())
                    .isEqualTo("magic");
            site.check();
            Random random = new Random(4);
            for (int round = 0; round < 10; round++) {
                change(site, random, false);
                site.checkIncremental();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void keepsTheOrderThatAMergeJoinNeedsBelowAUnionAndAGroup(Kind kind) throws SQLException {
        try (Site site = sources(kind)) {
            site.createTargets("id INT, name VARCHAR(40), address INT");
            Projects.write(folder, "extra.txt", "1|filed|1\n5|filed|2\n");
            site.graph(
                    RECORDS,
                    "DELETE FROM ${TARGET}",
                    Site.table("CUSTOMERS", "DB_INPUT_TABLE", CUSTOMERS + " ORDER BY address NULLS FIRST")
                            + Site.table(
                                    "ADDRESSES",
                                    "DB_INPUT_TABLE",
                                    "SELECT id, street, state FROM address ORDER BY id NULLS FIRST")
                            + Projects.node("EXTRA", "FLAT_FILE_READER", "fileURL='extra.txt'")
                            + Site.code(
                                    "JOIN",
                                    "EXT_MERGE_JOIN",
                                    "joinKey='$address#$id'",
                                    "$out.0.* = $in.0.*; $out.0.name = $in.1.street;")
                            + Projects.node("ALL", "CONCATENATE")
                            + Site.node(
                                    "COUNT",
                                    "AGGREGATE",
                                    "aggregateKey='address' sorted='false' equalNULL='true'",
                                    "mapping",
                                    "$address:=$address;$id:=count();$name:=max($name);")
                            + Site.table("LOAD", "DB_OUTPUT_TABLE", "INSERT INTO ${TARGET} VALUES (?, ?, ?)")
                            + edges(
                                    "CUSTOMERS:0>JOIN:0 customer",
                                    "ADDRESSES:0>JOIN:1 address",
                                    "JOIN:0>ALL:0 customer",
                                    "EXTRA:0>ALL:1 customer",
                                    "ALL:0>COUNT:0 customer",
                                    "COUNT:0>LOAD:0 customer"));
            String declarations = log("CUSTOMERS", "customer", "id") + log("ADDRESSES", "address", "id");
            assertThat(Site.about(site.derive(declarations + "<source node='EXTRA'><appendOnly/></source>"), "EXTRA")
                            .reason())
                    .isEqualTo("All its rows are read in spite of its declaration, because EXTRA reads no table.");
            assertThat(Site.about(site.derive(declarations + "<source node='EXTRA'><static/></source>"), "LOAD")
                            .reason())
                    .contains("affected address");
            site.check();
            Random random = new Random(6);
            for (int round = 0; round < 10; round++) {
                change(site, random, true);
                site.checkIncremental();
            }
        }
    }
}
