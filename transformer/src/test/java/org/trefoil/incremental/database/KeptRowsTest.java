package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.incremental.database.Site.Kind;

/** A row that stays in its table equals the row that a reload would write. */
@Tag("slow")
class KeptRowsTest extends CustomerTables {
    private static final String VALUES = "VALUES (?, ?, ?, ?, ?)";

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aScriptThatRestartsASequenceNumbersAllRowsAgain(Kind kind) throws SQLException {
        try (Site site = site(kind, LOGS)) {
            site.onTargets("CREATE SEQUENCE %s_numbers");
            site.onTargets("ALTER TABLE %s ADD serial INT DEFAULT nextval('%s_numbers')");
            site.edit("DELETE FROM ${TARGET}", "DELETE FROM ${TARGET}; ALTER SEQUENCE ${TARGET}_numbers RESTART");
            site.edit(VALUES, "(id, name, street, state, region) " + VALUES);
            assertThat(Site.about(site.derive(LOGS), "LOAD").reason()).contains("CLEAR may use too");
            site.check();
            remove(site, "customer", "2");
            site.check();
        }
    }

    @EachPlan
    void repairsAnOutsideUpdateOfAnyColumn(Kind kind, boolean magic) throws SQLException {
        try (Site site = site(kind, magic, VALUES, "VALUES ($id, $name, $street, $state, $region, 'shop', $name)")) {
            site.onTargets("ALTER TABLE %s ADD origin VARCHAR(9)");
            site.onTargets("ALTER TABLE %s ADD name_again VARCHAR(20)");
            site.check();
            for (String column : List.of("name", "origin", "name_again")) {
                site.sql("UPDATE warehouse SET " + column + " = 'edited' WHERE id = 1");
                site.checkFullLoad("something else has changed the table");
            }
            site.checkIncremental();
        }
    }

    @EachPlan
    void aColumnThatIsRedefinedGetsItsValuesAgain(Kind kind, boolean magic) throws SQLException {
        try (Site site = site(kind, magic, "$out.0.region = $in.1.name;", "$out.0.region = \"ab    \";")) {
            site.onTargets("ALTER TABLE %s ALTER COLUMN region SET DATA TYPE CHAR(8)");
            site.check();
            site.onTargets("ALTER TABLE %s ALTER COLUMN region SET DATA TYPE VARCHAR(20)");
            site.checkFullLoad("the definition of the table has changed");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aSourceColumnThatIsRedefinedIsReadAgain(Kind kind) throws SQLException {
        try (Site site = site(kind, true)) {
            site.check();
            site.sql("ALTER TABLE customer ALTER COLUMN name SET DATA TYPE CHAR(8)");
            site.checkFullLoad("the definition of CUSTOMERS has changed");
        }
    }

    @EachPlan
    void aDefaultThatTellsTheTimeIsWrittenInEachRun(Kind kind, boolean magic) throws SQLException {
        try (Site site = site(kind, magic, VALUES, "(id, name, street, state, region) " + VALUES)) {
            site.onTargets("ALTER TABLE %s ADD loaded TIMESTAMP(6) DEFAULT LOCALTIMESTAMP");
            site.run(Map.of());
            List<String> before = site.rows("SELECT loaded FROM warehouse");
            assertThat(site.check("id, name", Map.of())).contains("full load: a column that the insert leaves out");
            assertThat(site.rows("SELECT loaded FROM warehouse")).doesNotContainAnyElementsOf(before);
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aSourceThatIsAViewOnTheTargetSeesItEmpty(Kind kind) throws SQLException {
        try (Site site = site(kind, false, "FROM customer", "FROM ${TARGET}_missing")) {
            site.onTargets("CREATE VIEW %s_missing AS SELECT * FROM customer WHERE id NOT IN (SELECT id FROM %s)");
            site.check();
            site.checkFullLoad(Neighbours.SEEN);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLaterPhaseMayUpdateTheTableThroughAFunction(boolean declared) throws SQLException {
        try (Site site = site(Kind.POSTGRESQL, LOGS)) {
            site.onTargets(
                    "CREATE FUNCTION mark_%s() RETURNS void LANGUAGE sql" + " AS 'UPDATE %s SET name = name || ''!'''");
            String later = Site.table("MARK", "DB_EXECUTE", "SELECT mark_${TARGET}()");
            site.edit("</Graph>", "<Phase number='2'>" + later + "</Phase></Graph>");
            site.derive((declared ? LOGS : "") + "<target node='LOAD'/>");
            site.check();
            site.checkFullLoad("something else has changed the table");
        }
    }
}
