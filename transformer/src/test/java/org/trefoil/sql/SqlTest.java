package org.trefoil.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            SELECT a, "group" FROM t#true
            select x.a from s.t x where x.b in (1, 2) and c like 'a union b' order by a desc#true
            SELECT * FROM t /* JOIN u */ WHERE a IS NOT NULL -- LIMIT 1#true
            SELECT a FROM t GROUP BY a#false
            SELECT DISTINCT a FROM t#false
            SELECT a FROM t, u#false
            SELECT a FROM t LIMIT 1#false
            SELECT a FROM t WHERE b IN (SELECT b FROM u)#false
            SELECT a FROM t TABLESAMPLE SYSTEM (1)#false
            """)
    void aPlainSelectPicksRowsAndColumnsOfOneTable(String sql, boolean plain) {
        assertThat(PlainSelect.parse(sql).isPresent()).isEqualTo(plain);
    }

    @Test
    void aSelectKnowsItsParts() {
        PlainSelect select = PlainSelect.parse("SELECT $id:=c.no, \"order\" FROM shop.c c WHERE c.age > 17 ORDER BY no")
                .orElseThrow();
        assertThat(select.table()).isEqualTo("shop.c");
        assertThat(select.items())
                .containsExactly(
                        new PlainSelect.Item(Optional.of("id"), "no"),
                        new PlainSelect.Item(Optional.empty(), "\"order\""));
        assertThat(select.where()).contains("c.age > 17");
        assertThat(select.tested()).containsExactly("age");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            SELECT count(*), 'delete' FROM t#true
            SELECT "update" FROM t -- insert#true
            SELECT refresh()#false
            SELECT a FROM t WHERE is_valid(a)#false
            SELECT s.upper(a) FROM t#false
            SELECT a INTO u FROM t#false
            WITH gone AS (DELETE FROM t RETURNING a) SELECT a FROM gone#false
            CALL report#false
            """)
    void aQueryOnlyReadsIfAllItsCallsAreKnown(String sql, boolean onlyReads) {
        assertThat(SqlStatement.of(sql).onlyReads()).isEqualTo(onlyReads);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            delete /* all */ from Dim#true
            TRUNCATE dim#true
            DELETE FROM dim WHERE id > 0#false
            TRUNCATE TABLE dim CASCADE#false
            TRUNCATE TABLE dim RESTART IDENTITY#false
            DELETE FROM other.dim#false
            """)
    void onlyAWholeDeleteClearsATable(String sql, boolean clears) {
        assertThat(SqlStatement.of(sql).clears("dim")).isEqualTo(clears);
    }
}
