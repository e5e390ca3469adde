package org.trefoil.incremental.database;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How one kind of declaration finds a source's changed rows, and checks that there are no others. All CTL may use the
 * list {@code old}, which holds the last run's position, or dashes.
 *
 * @param values SQL for each value that the judgement needs, by name
 * @param from what the query reads, with its WHERE
 * @param judgement CTL that takes the values as {@code $in.0.NAME}, and may call for a full load
 * @param since CTL for the SQL condition that the changed rows meet. It may use what the judgement declares.
 * @param position CTL for each part of the new position. None holds a semicolon or a bar.
 */
record Scan(Map<String, String> values, String from, String judgement, String since, List<String> position) {
    static final int MOST_PARTS = 8;

    static String old(int part) {
        return "old[" + part + "]";
    }

    static String isUnknown(int part) {
        return old(part) + " == \"-\"";
    }

    /** CTL for a value of a column as a part of a position. */
    static String packed(String value) {
        return "(isnull(%s) ? \"-\" : \"x\" + byte2hex(str2byte(%1$s, \"UTF-8\")))".formatted(value);
    }

    /** The literal for such a part. */
    static String unpacked(int part) {
        return Sql.literalHole("byte2str(hex2byte(substring(%s, 1, length(%1$s))), \"UTF-8\")".formatted(old(part)));
    }

    /** The SQL condition that a column is above such a part. All rows are above a part that is not known. */
    static String above(String column, int part) {
        return Sql.either(isUnknown(part), column + " IS NOT NULL", column + " > " + unpacked(part));
    }

    static String where(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }

    static Map<String, String> values(String... namesAndSql) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < namesAndSql.length; i += 2) {
            values.put(namesAndSql[i], namesAndSql[i + 1]);
        }
        return values;
    }
}
