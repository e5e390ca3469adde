package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.incremental.database.Site.Kind;

/** Every row arrives, also where a source does not keep to its declaration. */
@Tag("slow")
class CheckedSourcesTest extends CustomerTables {
    private static final String MISMATCH = "the change table customer_log does not add up";
    private static final String STATIC =
            "<source node='ADDRESSES' key='id'><static/></source><source node='STATES' key='code'><static/></source>";

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aRowArrivesWhateverItsTimestamp(Kind kind) throws SQLException {
        try (Site site = site(kind, TIMESTAMPS)) {
            site.check();
            int id = 50;
            for (String time : List.of("'2999-01-01 00:00:00'", "LOCALTIMESTAMP", "NULL", "'1999-01-01 00:00:00'")) {
                id++;
                site.sql(
                        "INSERT INTO customer VALUES (%d, 'new', 0, %s)".formatted(id, time),
                        "UPDATE customer SET name = 'n%d', changed = %s WHERE id = 1".formatted(id, time));
                assertThat(cleansed(site)).isEqualTo(1);
            }
            site.sql("UPDATE customer SET name = 'hidden' WHERE id = 3");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aDeleteThatWasDeclaredAbsentMeansAFullLoad(Kind kind) throws SQLException {
        try (Site site = site(kind, TIMESTAMPS)) {
            site.check();
            remove(site, "customer", "3");
            put(site, "customer", "30", "'bob', 1");
            site.checkFullLoad("CUSTOMERS is declared to keep its keys");
            site.checkIncremental();
            site.sql(
                    "CREATE TABLE copy AS SELECT * FROM customer WHERE id <> 5",
                    "TRUNCATE TABLE customer",
                    "INSERT INTO customer SELECT * FROM copy");
            put(site, "customer", "20", "'below the highest', 1");
            put(site, "customer", "21", "'below the highest', 1");
            site.checkFullLoad("CUSTOMERS is declared to keep its keys");
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aPurgedLogIsFollowedUntilItsTableIsTruncated(Kind kind) throws SQLException {
        try (Site site = site(kind, LOGS)) {
            site.check();
            site.sql("DELETE FROM customer_log", "DELETE FROM state_log WHERE seq < 7");
            put(site, "state", "'CA'", "'second'");
            site.checkIncremental();
            put(site, "customer", "3", "'bob', 0");
            site.checkIncremental();
            site.sql("DELETE FROM customer_log", "TRUNCATE TABLE customer");
            put(site, "customer", "4", "'eve', 0");
            site.checkFullLoad(MISMATCH);
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aLogMayStartItsNumbersAgain(Kind kind) throws SQLException {
        try (Site site = site(kind, LOGS)) {
            site.check();
            site.sql("DELETE FROM customer_log");
            clock = 0;
            put(site, "customer", "3", "'bob', 0");
            site.checkFullLoad(MISMATCH);
            put(site, "customer", "4", "'eve', 0");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aLogThatDoesNotFitItsTableMeansAFullLoad(Kind kind) throws SQLException {
        try (Site site = site(kind, LOGS)) {
            site.check();
            for (String fault : List.of(
                    "INSERT INTO customer_log VALUES (77, 'nobody', 0, NULL, 'D', 900)",
                    "UPDATE customer SET name = 'unlogged' WHERE id = 1",
                    "UPDATE customer SET name = 'bob' WHERE id = 2;"
                            + " INSERT INTO customer_log VALUES (2, 'bob', 1, NULL, 'U', 901)",
                    "INSERT INTO customer VALUES (60, 'new', 0, NULL);"
                            + " INSERT INTO customer_log VALUES (60, 'new', 0, NULL, 'I', NULL)")) {
                site.sql(fault);
                site.checkFullLoad(MISMATCH);
            }
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void checksAppendOnlyAndStaticTables(Kind kind) throws SQLException {
        try (Site site = site(kind, "<source node='CUSTOMERS'><appendOnly column='id'/></source>" + STATIC)) {
            site.check();
            put(site, "customer", "30", "'bob', 1");
            assertThat(cleansed(site)).isEqualTo(1);
            for (String key : List.of("20", "NULL", "3")) {
                put(site, "customer", key, "'late', 2");
                site.checkFullLoad("CUSTOMERS is declared append-only");
            }
            put(site, "state", "'CA'", "'second'");
            site.checkFullLoad("STATES is declared static, but has changed");
            site.sql("UPDATE state SET name = name");
            site.checkIncremental();
        }
    }

    @Test
    void checksAStaticSourceThatIsNoPlainTable() throws SQLException {
        try (Site site = site(Kind.H2, LOGS)) {
            site.edit("select code, name from state order by code;", "SELECT code, MAX(name) FROM state GROUP BY code");
            String declarations = log("CUSTOMERS", "customer", "id") + STATIC;
            assertThat(Site.about(site.derive(declarations), "LOAD").choice()).isEqualTo("magic");
            site.check();
            site.checkIncremental();
            put(site, "state", "'CA'", "'second'");
            site.checkFullLoad("STATES is declared static, but has changed");
        }
    }
}
