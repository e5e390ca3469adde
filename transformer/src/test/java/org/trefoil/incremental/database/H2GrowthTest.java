package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.h2.api.DatabaseEventListener;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.database.Site.Kind;

/** H2 runs some subqueries again for each row. No statement of a run may have one. */
public class H2GrowthTest {
    private static final int ROWS = 2_000;
    private static final AtomicLong REPORTS = new AtomicLong();

    @TempDir
    Path folder;

    /** H2 reports progress when a query starts, and after every 128 rows. */
    public static final class Progress implements DatabaseEventListener {
        @Override
        public void setProgress(int state, String name, long done, long all) {
            if (state == STATE_STATEMENT_PROGRESS && !String.valueOf(name).startsWith("INSERT")) {
                REPORTS.incrementAndGet();
            }
        }
    }

    /** What is declared, which decides how rows are found and deleted. */
    enum Declared {
        NOTHING("<target node='LOAD'/>"),
        KEY("<target node='LOAD' key='id'/>"),
        TIMESTAMP("<source node='ITEMS' key='id'><timestamp column='changed' deletes='absent'/></source>"),
        LOG(CustomerTables.log("ITEMS", "item", "id"));

        final String xml;

        Declared(String xml) {
            this.xml = xml;
        }
    }

    @ParameterizedTest
    @CsvSource({"NOTHING,integer,''", "KEY,integer,PRIMARY KEY", "TIMESTAMP,integer,''", "LOG,string,PRIMARY KEY"})
    void startsNoQueryForEachRow(Declared declared, String type, String index) throws SQLException {
        try (Site site = loaded(declared, type, index, ROWS)) {
            update(site, ROWS / 5);
            site.sql("SET DATABASE_EVENT_LISTENER '" + Progress.class.getName() + "'");
            REPORTS.set(0);
            assertThat(site.run(Map.of())).doesNotContain("full load");
            assertThat(REPORTS).hasValueBetween(1, ROWS / 5);
            site.compare("*", Map.of());
        }
    }

    @Test
    @Tag("slow")
    void deletesMoreRowsThanAnArrayHolds() throws SQLException {
        try (Site site = loaded(Declared.LOG, "integer", "PRIMARY KEY", 140_000)) {
            update(site, 66_000);
            assertThat(site.run(Map.of())).doesNotContain("full load");
            assertThat(site.rows("SELECT name, COUNT(*) FROM warehouse GROUP BY name"))
                    .containsExactly("'new' '66000'", "'old' '74000'");
        }
    }

    @Test
    void loadsInFullWhereBracketsAreQuotes() throws SQLException {
        try (Site site = loaded(Declared.KEY, "integer", "", 10)) {
            update(site, 2);
            site.sql("SET MODE MSSQLServer");
            site.checkFullLoad("the database takes brackets for quotes");
        }
    }

    private Site loaded(Declared declared, String type, String index, int rows) throws SQLException {
        Site site = new Site(folder, Kind.H2);
        String columns = "id %s, name VARCHAR(20)".formatted(type.equals("string") ? "VARCHAR(20)" : "INT");
        site.createTargets(columns.replaceFirst(",", " " + index + ","));
        site.sql(
                "CREATE TABLE item (" + columns + ", serial INT, changed TIMESTAMP)",
                "CREATE TABLE item_log (" + columns + ", op CHAR(1), seq BIGINT AUTO_INCREMENT)",
                "INSERT INTO item SELECT x, 'old', x, DATE '2020-01-01' FROM SYSTEM_RANGE(1, " + rows + ")");
        site.graph(
                Site.record("item", "id " + type, "name string"),
                "DELETE FROM ${TARGET}",
                Site.table("ITEMS", "DB_INPUT_TABLE", "SELECT id, name FROM item")
                        + Site.table("LOAD", "DB_OUTPUT_TABLE", "INSERT INTO ${TARGET} VALUES (?, ?)")
                        + edges("ITEMS:0>LOAD:0 item"));
        boolean magic = declared.xml.startsWith("<source");
        assertThat(Site.about(site.derive(declared.xml, magic ? Strategy.MAGIC : Strategy.AUTO), "LOAD")
                        .choice())
                .isEqualTo(magic ? "magic" : "table changes");
        site.run(Map.of());
        return site;
    }

    private static void update(Site site, int rows) throws SQLException {
        String log = "INSERT INTO item_log (id, name, op) SELECT id, name, '%s' FROM item WHERE serial <= " + rows;
        site.sql(
                log.formatted("D"),
                "UPDATE item SET name = 'new', changed = DATE '2021-01-01' WHERE serial <= " + rows,
                log.formatted("I"));
    }
}
