package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.document.Projects;
import org.trefoil.incremental.database.Site.Kind;
import org.trefoil.runner.Job;
import org.trefoil.testing.EmbeddedClover;
import org.trefoil.testing.PgBouncer;
import org.trefoil.testing.PostgresServer;

/** A derived graph runs wherever its original does. */
@Tag("slow")
class SurroundingsTest extends CustomerTables {
    private static final String TABLES = "customer, customer_log, address, address_log, state, state_log";

    /** Lets the graph log in with no right but to read the sources and to load the targets. */
    private static void restrictAccount(Site site) throws SQLException {
        String account = "loader" + Integer.toUnsignedString(site.url().hashCode());
        site.sql("CREATE USER " + account + " PASSWORD '" + PostgresServer.PASSWORD + "'");
        site.sql(
                "GRANT SELECT ON " + TABLES + " TO " + account,
                "GRANT SELECT, INSERT, DELETE ON warehouse, expected TO " + account);
        if (site.kind() == Kind.H2) {
            site.edit("user='sa'", "user='" + account + "' password='" + PostgresServer.PASSWORD + "'");
        } else {
            site.sql(
                    "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
                    "REVOKE TEMPORARY ON DATABASE "
                            + site.rows("SELECT current_database()").get(0).replace("'", "") + " FROM PUBLIC");
            site.edit("user='" + PostgresServer.USER + "'", "user='" + account + "'");
        }
    }

    @EachPlan
    void needsNoRightToCreateTables(Kind kind, boolean magic) throws SQLException {
        try (Site site = site(kind, magic)) {
            restrictAccount(site);
            derive(site, magic);
            site.checkFullLoad("the account may neither create nor write the table trefoil_state");
            site.sql(
                    "CREATE TABLE trefoil_state (target VARCHAR(400) PRIMARY KEY, stamp VARCHAR(64),"
                            + " positions VARCHAR, row_count BIGINT, checksum VARCHAR(100))",
                    "GRANT SELECT, INSERT, UPDATE ON trefoil_state TO PUBLIC");
            site.checkFullLoad("the table has no state yet");
            put(site, "customer", "1", "'bob', 2");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void truncatesAPublishedTableThatAllowsNoDeletes(boolean magic) throws SQLException {
        try (Site site = site(Kind.POSTGRESQL, magic, "DELETE FROM ${TARGET}", "TRUNCATE TABLE ${TARGET}")) {
            site.check();
            site.sql("CREATE PUBLICATION copies FOR TABLE warehouse");
            remove(site, "customer", "1");
            site.checkFullLoad("the table is published");
            site.sql("ALTER TABLE warehouse REPLICA IDENTITY FULL");
            site.check();
            remove(site, "customer", "2");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void followsALinkedConnectionToAnotherDatabase(boolean magic) throws SQLException, IOException {
        try (Site site = site(Kind.H2, magic)) {
            String graph = Files.readString(folder.resolve("job.grf"));
            site.edit(
                    StringUtils.substringBetween(graph, "<Connection", "/>"), " id='DB' type='JDBC' dbConfig='db.cfg'");
            site.sql("CREATE USER loader PASSWORD 'sesame' ADMIN");
            String linked = "dbDriver=org.h2.Driver\nuser=loader\npassword=sesame\ndbURL=";
            Projects.write(folder, "db.cfg", linked + site.url());
            derive(site, magic);
            assertThat(folder.resolve("derived.grf")).content().doesNotContain("sesame");
            site.check();
            put(site, "customer", "1", "'bob', 2");
            site.checkIncremental();

            try (Site other = new Site(Files.createDirectory(folder.resolve("other")), Kind.H2)) {
                site.sql("SCRIPT TO '" + folder.resolve("copy.sql") + "'");
                other.sql("RUNSCRIPT FROM '" + folder.resolve("copy.sql") + "'");
                other.sql("UPDATE state SET name = 'elsewhere'", "DELETE FROM expected");
                Projects.write(folder, "db.cfg", linked + other.url());
                site.run(Map.of());
                site.run(folder.resolve("job.grf"), Map.of("TARGET", "expected"), line -> {});
                assertThat(other.rows("SELECT * FROM warehouse"))
                        .isEqualTo(other.rows("SELECT * FROM expected"))
                        .anyMatch(row -> row.contains("elsewhere"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void runsBehindAPoolerThatForgetsTheSessionAfterEachTransaction(boolean magic) throws SQLException, IOException {
        try (Site site = site(Kind.POSTGRESQL, magic);
                PgBouncer pooler = new PgBouncer(site.url())) {
            site.useClover();
            site.edit(site.url(), pooler.url());
            derive(site, magic);
            site.checkFullLoad("the table has no state yet");
            put(site, "customer", "1", "'bob', 2");
            site.checkIncremental();
        }
    }

    @EachPlan
    void logsNoWarningOnTheEngineAndMakesNoTemporaryTable(Kind kind, boolean magic) throws SQLException {
        try (Site site = site(kind, magic, "printLog(warn, \"cleansed\");", "")) {
            site.useClover();
            assertThat(site.check().lines()).isNotEmpty().allMatch(line -> line.contains("full load: "));
            put(site, "customer", "1", "'bob', 2");
            assertThat(site.check()).isEmpty();
            assertThat(folder.resolve("derived.grf")).content().doesNotContainIgnoringCase("TEMPORARY TABLE");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void runsSeveralTimesAsOneGraphObject(boolean magic) throws SQLException {
        try (Site site = site(Kind.POSTGRESQL, magic)) {
            List<String> log = new ArrayList<>();
            new EmbeddedClover()
                    .run(
                            new Job(folder.resolve("derived.grf"), folder, Map.of()),
                            log::add,
                            List.of(
                                    () -> {},
                                    Failable.asRunnable(() -> put(site, "customer", "1", "'bob', 2")),
                                    Failable.asRunnable(() -> remove(site, "customer", "2"))));
            site.compare("*", Map.of());
            assertThat(log).filteredOn(line -> line.endsWith("(LOAD)")).hasSize(1);
        }
    }
}
