package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.incremental.database.Site.Kind;

/** Keys that the database compares or stores otherwise than Clover. */
@Tag("slow")
class KeyEqualityTest extends CustomerTables {
    private static final String BY_STATE = "<target node='LOAD' key='state'/>";

    private static String uuid(int number) {
        return "'0a0b0c0d-0000-4000-8000-00000000000" + number + "'";
    }

    /** Counts the addresses of each state. */
    private Site totals(Kind kind, String stateType) throws SQLException {
        Site site = sources(kind);
        site.sql("DELETE FROM address", "DELETE FROM address_log");
        site.createTargets("state " + site.typeOf(stateType) + ", n INT, smallest INT");
        site.graph(
                RECORDS,
                "DELETE FROM ${TARGET}",
                Site.table("ADDRESSES", "DB_INPUT_TABLE", "SELECT id, street, state FROM address")
                        + Site.node(
                                "COUNT",
                                "AGGREGATE",
                                "aggregateKey='state' sorted='false' equalNULL='true'",
                                "mapping",
                                "$state:=$state;$n:=count();$least:=min($id);")
                        + Site.table("LOAD", "DB_OUTPUT_TABLE", "INSERT INTO ${TARGET} VALUES (?, ?, ?)")
                        + edges("ADDRESSES:0>COUNT:0 address", "COUNT:0>LOAD:0 total"));
        assertThat(Site.about(site.derive(log("ADDRESSES", "address", "id") + BY_STATE), "LOAD")
                        .choice())
                .isEqualTo("magic");
        return site;
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aKeyThatDiffersOnlyInCaseKeepsItsRow(Kind kind) throws SQLException {
        try (Site site = totals(kind, Site.CASE_BLIND)) {
            put(site, "address", "1", "'main', 'ca'");
            put(site, "address", "2", "'main', 'CA'");
            site.check();
            put(site, "address", "3", "'main', 'CA'");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aPaddedKeyIsRefreshedUntilTwoKeysBecomeOne(Kind kind) throws SQLException {
        try (Site site = totals(kind, "CHAR(5)")) {
            put(site, "address", "1", "'main', 'CA'");
            put(site, "address", "2", "'main', 'N'");
            site.check();
            put(site, "address", "3", "'main', 'CA'");
            site.checkIncremental();
            put(site, "address", "4", "'main', 'CA '");
            site.checkFullLoad("the column of state may store different values as one");
            remove(site, "address", "1");
            site.check();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aUuidKeyInTheTargetIsRefreshed(Kind kind) throws SQLException {
        try (Site site = totals(kind, "UUID")) {
            for (String table : List.of("address", "address_log")) {
                site.sql("ALTER TABLE " + table + " ALTER COLUMN state SET DATA TYPE VARCHAR(40)");
            }
            put(site, "address", "1", "'main', " + uuid(1));
            put(site, "address", "2", "'main', " + uuid(2));
            site.check();
            put(site, "address", "2", "'main', " + uuid(3));
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aUuidColumnIsJoinedWithAnyText(Kind kind) throws SQLException {
        try (Site site = site(kind, true)) {
            for (String table : List.of("state", "state_log")) {
                site.sql(
                        "DELETE FROM " + table,
                        "ALTER TABLE " + table + " ALTER COLUMN code SET DATA TYPE UUID USING CAST(code AS UUID)");
            }
            for (String table : List.of("address", "address_log", "warehouse", "expected")) {
                site.sql("ALTER TABLE " + table + " ALTER COLUMN state SET DATA TYPE VARCHAR(40)");
            }
            put(site, "state", uuid(1), "'first'");
            site.check();
            put(site, "address", "1", "'main', " + uuid(1));
            put(site, "address", "2", "'main', 'no uuid'");
            put(site, "address", "3", "'main', " + uuid(1).toUpperCase(Locale.ROOT));
            site.checkIncremental();
            put(site, "state", uuid(1), "'second'");
            site.checkIncremental();
        }
    }

    @EachPlan
    void theSmallestIntegerIsAKeyToo(Kind kind, boolean magic) throws SQLException {
        try (Site site = site(kind, magic)) {
            put(site, "customer", "NULL", "'nobody', 1");
            site.check();
            put(site, "customer", "-2147483648", "'least', 1");
            site.checkIncremental();
            put(site, "customer", "NULL", "'somebody', 1");
            site.checkIncremental();
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aColumnMayBeNamedLikeAKeyword(Kind kind) throws SQLException {
        String query = "SELECT id, \"group\", address FROM customer WHERE \"group\" <> 'order by'";
        try (Site site = site(kind, true, CUSTOMERS, query)) {
            for (String table : List.of("customer", "customer_log")) {
                site.sql("ALTER TABLE " + table + " RENAME COLUMN name TO \"group\"");
            }
            site.check();
            put(site, "customer", "40", "'bob', 1");
            assertThat(cleansed(site)).isEqualTo(1);
        }
    }
}
