package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.edges;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.document.Projects;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.database.Site.Kind;

/** Tables that get the difference between two whole results. */
class TableDiffTest {
    private static final String ITEM = Site.record(
            "item", "id integer", "code string", "price decimal length='8' scale='3'", "weight number", "made date");
    private static final String LOSSY = "id INT, code CHAR(4), price NUMERIC(8,1), weight REAL, made DATE";
    private static final String INSERT = "INSERT INTO ${TARGET} (id, code, price, weight, made) VALUES (?, ?, ?, ?, ?)";
    private static final String COLUMNS = "id, code, price, weight, made";
    private static final String DECLARED = "<target node='LOAD'/>";
    private static final String CLEAR = "DELETE FROM ${TARGET}";

    @TempDir
    Path folder;

    private Site site(Kind kind, String columns, String script, String writer) throws SQLException {
        Site site = new Site(folder, kind);
        site.sql(
                "CREATE TABLE items (n INT, id INT, code VARCHAR(4), price NUMERIC(8,3), weight FLOAT, made TIMESTAMP)");
        site.sql(item(1, 1), item(2, 2), item(3, 3));
        site.createTargets(columns);
        graph(site, script, writer);
        return site;
    }

    private Site site(Kind kind) throws SQLException {
        Site site = site(kind, LOSSY, CLEAR, Site.table("LOAD", "DB_OUTPUT_TABLE", INSERT));
        site.derive(DECLARED);
        return site;
    }

    private static void graph(Site site, String script, String writer) {
        site.graph(
                ITEM,
                script,
                Site.table("ITEMS", "DB_INPUT_TABLE", "SELECT " + COLUMNS + " FROM items")
                        + Site.code("COPY", "REFORMAT", "", "$out.0.* = $in.0.*;")
                        + writer
                        + edges("ITEMS:0>COPY:0 item", "COPY:0>LOAD:0 item"));
    }

    private static String item(int number, int id) {
        return "INSERT INTO items VALUES (%d, %d, 'a', 1.25, 0.1, '2020-01-01 10:00:00')".formatted(number, id);
    }

    private static String pick(Random random, String... values) {
        return values[random.nextInt(values.length)];
    }

    /** Few values, so that there are duplicates, and rows that differ only until they are stored. */
    private static void change(Site site, Random random, int round) throws SQLException {
        site.sql("DELETE FROM items WHERE MOD(n, 7) = " + random.nextInt(7));
        for (int i = 0; i < 12; i++) {
            site.sql("INSERT INTO items VALUES (%d, %s, %s, %s, %s, %s)"
                    .formatted(
                            round * 12 + i,
                            pick(random, "1", "NULL"),
                            pick(random, "'a'", "'a '", "'null'", "NULL"),
                            pick(random, "1.251", "1.252", "NULL"),
                            pick(random, "0.1", "0.10000000001"),
                            pick(random, "'2020-01-01 10:00:00'", "NULL")));
        }
    }

    @ParameterizedTest
    @CsvSource({"H2,false", "POSTGRESQL,false", "H2,true"})
    @Tag("slow")
    void deletesRowsWithNullsDuplicatesAndValuesThatTheTableRounds(Kind kind, boolean clover) throws SQLException {
        try (Site site = site(
                kind,
                LOSSY,
                "TRUNCATE TABLE ${TARGET}",
                Projects.node("LOAD", "DB_OUTPUT_TABLE", "dbConnection='DB' dbTable='${TARGET}'"))) {
            site.derive(DECLARED);
            if (clover) {
                site.useClover();
            }
            Random random = new Random(1);
            change(site, random, 0);
            site.sql("INSERT INTO warehouse (id) VALUES (99)");
            site.checkFullLoad("the table has no state yet");
            for (int round = 1; round <= (clover ? 1 : 8); round++) {
                change(site, random, round);
                site.checkIncremental();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void leavesUnchangedRowsWithTheirGeneratedValues(Kind kind) throws SQLException {
        String columns = "serial INT GENERATED ALWAYS AS IDENTITY, " + LOSSY;
        try (Site site = site(kind, columns, CLEAR, Site.table("LOAD", "DB_OUTPUT_TABLE", INSERT))) {
            site.derive("<target node='LOAD' key='id'/>");
            site.sql("INSERT INTO items (n, code) VALUES (4, 'x')");
            site.check(COLUMNS, Map.of());
            site.sql("UPDATE items SET code = 'b' WHERE n IN (2, 4)", "DELETE FROM items WHERE n = 3");
            assertThat(site.check(COLUMNS, Map.of())).doesNotContain("full load");
            assertThat(site.check(COLUMNS, Map.of())).doesNotContain("full load");
            assertThat(site.rows("SELECT serial FROM warehouse")).containsExactly("'1'", "'5'", "'6'");
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void survivesAKeyThatIsNotUnique(Kind kind) throws SQLException {
        try (Site site = site(kind)) {
            site.derive("<target node='LOAD' key='code'/>", Strategy.MAGIC);
            site.check();
            site.sql("DELETE FROM items WHERE n = 2");
            site.checkFullLoad("the deleted rows do not each match one row");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void repairsATableThatSomethingElseHasChanged(Kind kind) throws SQLException {
        try (Site site = site(kind)) {
            site.check();
            for (String damage : List.of(
                    "DELETE FROM warehouse",
                    "INSERT INTO warehouse (id) VALUES (9)",
                    "UPDATE warehouse SET code = 'z' WHERE id = 1")) {
                site.sql(damage);
                site.checkFullLoad("something else has changed the table");
            }
            site.sql("DROP TABLE warehouse; CREATE TABLE warehouse (" + LOSSY + ")");
            site.checkFullLoad("");
            site.sql("DROP TABLE trefoil_state");
            site.checkFullLoad("the table has no state yet");
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void recoversFromStateThatIsLostOrBehindTheTable(Kind kind) throws SQLException, IOException {
        try (Site site = site(kind)) {
            Path state = folder.resolve("data-state");
            site.check();
            PathUtils.copyDirectory(state, folder.resolve("before"));
            site.sql(item(4, 4));
            site.checkIncremental();
            // As after a kill between the two commits.
            PathUtils.deleteDirectory(state);
            Files.move(folder.resolve("before"), state);
            site.sql(item(5, 5));
            site.checkFullLoad("the state folder does not hold");
            PathUtils.deleteDirectory(state);
            site.checkFullLoad("the state folder does not hold");
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void undoesItsDeletesWhenAnInsertFails(Kind kind) throws SQLException {
        try (Site site = site(kind)) {
            site.sql("ALTER TABLE warehouse ADD CHECK (id < 10)");
            site.check();
            site.sql("DELETE FROM items WHERE n = 1", item(4, 4), item(5, 50));
            assertThatThrownBy(() -> site.run(Map.of())).hasMessageContaining("violat");
            assertThat(site.rows("SELECT id FROM warehouse")).containsExactly("'1'", "'2'", "'3'");
            site.sql("DELETE FROM items WHERE n = 5");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @CsvSource({"H2,false", "POSTGRESQL,false", "POSTGRESQL,true"})
    void loadsTablesThatReferToEachOtherAsTheOriginalDoes(Kind kind, boolean clover) throws SQLException {
        try (Site site = site(kind, LOSSY + ", PRIMARY KEY (id)", "", "")) {
            site.sql(
                    "CREATE TABLE warehouse_parts (id INT REFERENCES warehouse)",
                    "CREATE TABLE expected_parts (id INT)");
            graph(
                    site,
                    "DELETE FROM ${TARGET}_parts; DELETE FROM ${TARGET};",
                    Site.table("LOAD", "DB_OUTPUT_TABLE", INSERT));
            String parts = "<Phase number='2'>"
                    + Site.table("IDS", "DB_INPUT_TABLE", "SELECT " + COLUMNS + " FROM items")
                    + Site.table("PARTS", "DB_OUTPUT_TABLE", "INSERT INTO ${TARGET}_parts VALUES ($id)")
                    + edges("IDS:0>PARTS:0 item") + "</Phase></Graph>";
            site.edit("</Graph>", parts);
            site.derive(DECLARED + "<target node='PARTS'/>");
            site.check();
            if (clover) {
                site.useClover();
            }
            site.sql("UPDATE items SET code = 'b' WHERE n = 1", "DELETE FROM items WHERE n = 2");
            site.checkFullLoad("the table has foreign keys");
            assertThat(site.rows("SELECT id FROM warehouse_parts")).containsExactly("'1'", "'3'");
        }
    }

    @Test
    void replacesATableThatIsDeclaredSo() throws SQLException {
        try (Site site = site(Kind.H2, LOSSY, "", Site.table("LOAD", "DB_OUTPUT_TABLE", INSERT))) {
            site.derive("<target node='LOAD' mode='replace'/>");
            site.run(Map.of());
            site.sql("DELETE FROM items WHERE n = 1");
            site.checkIncremental();
        }
    }

    @Test
    void followsLinkedMetadataThatHasChanged() throws SQLException {
        try (Site site = site(Kind.H2)) {
            String record = ITEM.replaceAll("</?Metadata[^>]*>", "");
            Projects.write(folder, "item.fmt", record);
            site.edit(ITEM, "<Metadata id='item' fileURL='item.fmt'/>");
            site.derive(DECLARED);
            site.check();
            Projects.write(folder, "item.fmt", record.replace("scale='3'", "scale='0'"));
            site.checkFullLoad("the state folder does not hold");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            DELETE FROM ${TARGET}#DELETE FROM ${TARGET} WHERE id > 1#no earlier phase clears
            DELETE FROM ${TARGET}#TRUNCATE TABLE ${TARGET} RESTART IDENTITY#no earlier phase clears
            DELETE FROM ${TARGET}#DELETE FROM ${TARGET}; INSERT INTO warehouse (id) VALUES (0)#CLEAR may use too
            DELETE FROM ${TARGET}#DELETE FROM ${TARGET}; CALL prepare()#CLEAR may use too
            FROM items#FROM items WHERE id NOT IN (SELECT id FROM Warehouse)#ITEMS may use too
            ?, ?)#?, NOW())#does more than insert
            ?, ?)#?, ?) ON CONFLICT DO NOTHING#does more than insert
            id='LOAD'#id='LOAD' maxErrors='5'#may drop rows
            id='LOAD'#id='LOAD' atomicSQL='true'#attribute atomicSQL
            id='CLEAR'#id='CLEAR' enabled='${SWITCH}'#if a parameter says so
            jdbc:h2:#jdbc:mysql:#not known to be H2 or PostgreSQL
            user='sa'#user='sa' threadSafeConnection='false'#shares its transaction
            """)
    void leavesAWriterAloneWithoutProof(String text, String replacement, String reason) throws SQLException {
        try (Site site = site(Kind.H2)) {
            site.edit(text, replacement);
            Decision decision = Site.about(site.derive(DECLARED), "LOAD");
            assertThat(decision.choice()).isEqualTo(Decision.UNCHANGED);
            assertThat(decision.reason()).contains(reason);
            assertThat(folder.resolve("derived.grf")).content().doesNotContain("trefoil_state");
        }
    }

    @Test
    void givesACheapJobNoState() throws SQLException {
        try (Site site = site(Kind.H2)) {
            assertThat(Site.about(site.derive(""), "LOAD").reason()).contains("No other step needs state");
            site.checkIncremental();
            assertThat(folder.resolve("data-state")).doesNotExist();
        }
    }
}
