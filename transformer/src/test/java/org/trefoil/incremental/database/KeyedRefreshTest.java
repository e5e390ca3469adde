package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.document.Projects;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.database.Site.Kind;

/** Tables that are kept up to date from the changes that their source tables tell. */
@Tag("slow")
class KeyedRefreshTest extends CustomerTables {
    @ParameterizedTest
    @CsvSource({
        "H2,true,inner,false", "H2,false,leftOuter,false", "POSTGRESQL,true,leftOuter,false",
        "POSTGRESQL,false,inner,false", "H2,true,leftOuter,true", "POSTGRESQL,true,inner,true"
    })
    void equalsTheOriginalOverRandomChanges(Kind kind, boolean logs, String joinType, boolean clover)
            throws SQLException {
        try (Site site = site(kind, LOGS)) {
            dimension(site, joinType, text -> text);
            site.derive(logs ? LOGS : TIMESTAMPS);
            if (clover) {
                site.useClover();
            }
            site.sql("INSERT INTO warehouse (id) VALUES (99)");
            site.checkFullLoad("the table has no state yet");
            Random random = new Random(2);
            for (int round = 0; round < 12; round++) {
                change(site, random, logs);
                if (!clover) {
                    site.checkIncremental();
                }
            }
            site.checkIncremental();
            assertThat(folder.resolve("derived.grf")).content().doesNotContain("GENERIC_COMPONENT");
        }
    }

    @ParameterizedTest
    @CsvSource({"H2,true", "H2,false", "POSTGRESQL,true", "POSTGRESQL,false"})
    void cleansesOnlyTheRowsThatMeetAChange(Kind kind, boolean logs) throws SQLException {
        try (Site site = site(kind, logs ? LOGS : TIMESTAMPS)) {
            assertThat(cleansed(site)).isEqualTo(12);
            assertThat(cleansed(site)).isZero();
            put(site, "address", "1", "'new', 'CA'");
            put(site, "address", "9", "'nobody lives here', 'CA'");
            put(site, "customer", "7", "'bob', 4");
            assertThat(cleansed(site)).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"H2,true", "H2,false", "POSTGRESQL,true", "POSTGRESQL,false"})
    void losesNoRowThatCommitsLate(Kind kind, boolean logs) throws SQLException {
        try (Site site = site(kind, logs ? LOGS : TIMESTAMPS);
                Connection slow = site.connect();
                Statement writer = slow.createStatement()) {
            slow.setAutoCommit(false);
            site.check();
            for (int runsMeanwhile = 1; runsMeanwhile <= 3; runsMeanwhile++) {
                // Its timestamp is exactly the overlap before the next row's.
                for (String sql : insertion("customer", "10" + runsMeanwhile, "'late', 0", ++clock)) {
                    writer.execute(sql);
                }
                site.sql(insertion("customer", "20" + runsMeanwhile, "'prompt', 0", clock += 10));
                for (int run = 0; run < runsMeanwhile; run++) {
                    site.run(Map.of());
                }
                assertThat(site.rows("SELECT id FROM warehouse")).doesNotContain("'10" + runsMeanwhile + "'");
                slow.commit();
                site.checkIncremental();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void seesUpdatesThatKeepTheLatestTimestamp(Kind kind) throws SQLException {
        try (Site site = site(kind, TIMESTAMPS.replace("PT10S", "PT0S"))) {
            site.check();
            for (String name : List.of("'bob' WHERE id = 11", "'hidden' WHERE id = 3")) {
                site.sql("UPDATE customer SET changed = (SELECT MAX(changed) FROM customer), name = " + name);
                site.checkIncremental();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void loadsInFullWhenTheTableTheCodeOrAParameterHasChanged(Kind kind) throws SQLException {
        try (Site site = site(kind, LOGS)) {
            site.check();
            site.sql("DELETE FROM warehouse WHERE id = 1");
            site.checkFullLoad("something else has changed the table");
            site.sql(
                    "DROP TABLE warehouse",
                    "CREATE TABLE warehouse AS SELECT * FROM expected",
                    "UPDATE warehouse SET name = 'x'");
            site.checkFullLoad("");
            assertThat(site.check("*", Map.of("SUFFIX", "b"))).contains("full load: the code, a parameter");
            site.checkFullLoad("the code, a parameter");

            String code = "function string tidy(string text) { return %s(text); }";
            Projects.write(folder, "tidy.ctl", code.formatted("lowerCase"));
            dimension(
                    site,
                    "leftOuter",
                    text -> text.replace("upperCase", "tidy").replaceFirst("//#CTL2\n", "$0import \"tidy.ctl\";\n"));
            site.derive(LOGS);
            site.checkFullLoad("the code, a parameter");
            site.checkIncremental();
            Projects.write(folder, "tidy.ctl", code.formatted("upperCase"));
            site.checkFullLoad("tidy.ctl has changed");
            site.checkFullLoad("tidy.ctl has changed");
            Projects.write(folder, "tidy.ctl", code.formatted("lowerCase"));
            site.checkFullLoad("the code, a parameter");
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void loadsInFullWhereAColumnComparesOtherwiseThanItsField(Kind kind) throws SQLException {
        try (Site site = site(kind, LOGS)) {
            String alter = "ALTER TABLE %s ALTER COLUMN %s SET DATA TYPE %s";
            site.check();
            site.sql(alter.formatted("customer", "address", "NUMERIC(5,1)"));
            site.checkFullLoad("address in CUSTOMERS has a column type");
            site.sql(alter.formatted("warehouse", "id", "REAL"), alter.formatted("expected", "id", "REAL"));
            site.checkFullLoad("the column of id may store different values as one");
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void readsOneStateWhileOthersWrite(Kind kind) throws SQLException {
        try (Site site = site(kind, LOGS)) {
            site.check();
            put(site, "customer", "0", "'bob', 0");
            // The runner cleanses before it asks for the states.
            site.run(Map.of(), Failable.asConsumer(line -> put(site, "state", "'CA'", "'later'")));
            assertThat(site.rows("SELECT name FROM state WHERE code = 'CA'")).containsExactly("'later'");
            assertThat(site.rows("SELECT name, region FROM warehouse WHERE state = 'CA'"))
                    .containsExactly("'ann' 'first'", "'bob' 'first'");
            site.checkIncremental();
        }
    }

    @Test
    void keepsItsRowsAndItsPositionWhenARunFailsOnTheEngine() throws SQLException {
        try (Site site = site(Kind.POSTGRESQL, LOGS)) {
            site.check();
            List<String> before = site.rows("SELECT * FROM warehouse");
            site.sql("ALTER TABLE warehouse ADD CONSTRAINT once UNIQUE (id, name) DEFERRABLE INITIALLY DEFERRED");
            put(site, "customer", "1", "'bob', 0");
            site.sql(insertion("customer", "2", "'ann', 0", clock += 3));
            site.useClover();
            assertThatThrownBy(() -> site.run(Map.of())).hasMessageContaining("once");
            assertThat(site.rows("SELECT * FROM warehouse")).isEqualTo(before);
            site.sql("ALTER TABLE warehouse DROP CONSTRAINT once");
            site.checkIncremental();
        }
    }

    @Test
    void leavesOutAListOfKeysThatIsTooLong() throws SQLException {
        try (Site site = site(Kind.POSTGRESQL, LOGS)) {
            site.sql(
                    "ALTER TABLE address ALTER state TYPE text",
                    "ALTER TABLE address_log ALTER state TYPE text",
                    "ALTER TABLE warehouse ALTER state TYPE text",
                    "ALTER TABLE expected ALTER state TYPE text");
            site.check();
            site.useClover();
            for (int length : List.of(95_000, 150_000)) {
                put(site, "address", "1", "'far', repeat('x', " + length + ")");
                put(site, "address", "2", "'far', repeat('y', " + length + ")");
                put(site, "address", "3", "'near" + length + "', 'CA'");
                site.checkIncremental();
            }
        }
    }

    @Test
    void copesWithManyChanges() throws SQLException {
        try (Site site = site(Kind.POSTGRESQL, TIMESTAMPS)) {
            site.check();
            site.sql("INSERT INTO customer SELECT n, 'bob', 1, '2021-01-01' FROM generate_series(100, 10200) n");
            assertThat(site.run(Map.of())).contains("full load: more than half");
            assertThat(site.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM warehouse"))
                    .containsExactly("'10113' '10113'");
        }
    }

    @Test
    void twoRunsAtOnceTakeTurns() throws SQLException {
        try (Site site = site(Kind.POSTGRESQL, LOGS)) {
            site.check();
            Random random = new Random(5);
            for (int round = 0; round < 3; round++) {
                change(site, random, true);
                put(site, "customer", "4" + round, "'new', 0");
                CompletableFuture<String> other =
                        CompletableFuture.supplyAsync(Failable.asSupplier(() -> site.run(Map.of())));
                assertThat(site.run(Map.of()) + other.join()).doesNotContain("full load");
                site.compare("*", Map.of());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            deletes='absent'/></source>#/></source>#may lose rows
            node='ADDRESSES' key='id'#node='ADDRESSES'#unless its key is declared as id
            node='CUSTOMERS' key='id'#node='CUSTOMERS'#does not tell the old id
            name <> 'hidden'#changed < CURRENT_TIMESTAMP#may depend on the time
            name <> 'hidden'#changed < NOW ()#may depend on the time
            name <> 'hidden'#id IN (SELECT id FROM address)#one table
            name <> 'hidden'#id > 0 ORDER BY id LIMIT 3#one table
            upperCase($in.0.street)#toString(length(randomUUID()))#CLEANSE
            $out.0.state = $in.1.state;#$out.0.state = trim($in.1.state);#LIVES does not just hand on state
            """)
    void readsAllRowsWhereTheDeclarationsDoNotSuffice(String text, String replacement, String reason)
            throws SQLException {
        try (Site site = site(Kind.H2, LOGS)) {
            dimension(site, "inner", graph -> graph.replace(text, replacement));
            Decision decision = Site.about(
                    site.derive(TIMESTAMPS.replace(text, replacement) + "<target node='LOAD'/>"), "CUSTOMERS");
            assertThat(decision.reason()).startsWith("All its rows are read").contains(reason);
            assertThat(decision.fallback()).isTrue();
            site.check();
            remove(site, "customer", "2");
            site.checkIncremental();
        }
    }
}
