package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;

/**
 * A field with the types of its source and target columns, which need not suit it.
 *
 * @param field its type and attributes
 * @param targets the target's type, and then one that it may be changed to
 * @param values literals that fit all these types
 */
record RandomColumn(String field, String source, List<String> targets, List<String> values) {
    private static final String TEXT = "VARCHAR(40)";
    private static final String UUID = "0a0b0c0d-0000-4000-8000-00000000000";
    private static final String MOMENTS = "'2020-01-01 10:00:00.123'|'2020-01-01 10:00:00.9'|'1969-12-31 23:59:59.5'"
            + "|'2021-03-28 02:30:00'|'1500-01-01 00:00:00'";

    static RandomColumn key(Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> of(random, "integer", "INT", "INT|BIGINT|NUMERIC(12)|" + TEXT, "1|2|0|-1|2147483647|-2147483648");
            case 1 ->
                of(random, "long", "BIGINT", "BIGINT|NUMERIC(20)|REAL", "1|2|16777216|16777217|-9223372036854775808");
            case 2 ->
                of(
                        random,
                        "string",
                        "UUID|" + TEXT,
                        "UUID|CHAR(36)|" + TEXT,
                        "'%s1'|'%1$s2'|'%1$s3'|'%1$s4'|'%s1'".formatted(UUID, UUID.toUpperCase(Locale.ROOT)));
            default -> text(random);
        };
    }

    static RandomColumn any(Random random) {
        return switch (random.nextInt(9)) {
            case 0 ->
                of(
                        random,
                        "decimal length='10' scale='3'|decimal length='24' scale='2'",
                        "NUMERIC(10,4)",
                        "NUMERIC(10,1)|NUMERIC(12,4)|REAL|BIGINT",
                        "1.25|1.2549|-0.05|2.5|0");
            case 1 ->
                of(
                        random,
                        "number",
                        "DOUBLE PRECISION",
                        "DOUBLE PRECISION|REAL|NUMERIC(20,2)",
                        "0.1|0.10000000001|1E15|-2.675|1E-9");
            case 2 ->
                of(
                        random,
                        "date|date format='yyyy-MM-dd'|date format='yyyy-MM-dd HH:mm:ss'",
                        "TIMESTAMP",
                        "TIMESTAMP|TIMESTAMP(0)|DATE|TIMESTAMP WITH TIME ZONE",
                        MOMENTS);
            case 3 -> of(random, "boolean", "BOOLEAN", "BOOLEAN", "TRUE|FALSE");
            case 4 -> of(random, "byte|cbyte", "BYTEA", "BYTEA", "CAST('a' AS BYTEA)|CAST('é ' AS BYTEA)");
            case 5 -> of(random, "integer nullable='false' default='7'", "INT", "INT|SMALLINT", "7|8");
            case 6 -> of(random, "string nullable='false' default='none'", TEXT, TEXT, "'none'|'some'|''");
            default -> key(random);
        };
    }

    private static RandomColumn text(Random random) {
        String types = TEXT + "|" + TEXT + "|CHAR(12)|" + Site.CASE_BLIND;
        return of(random, "string", types, types, "'a'|'A'|'b'|'a '|''|'O''H;$x'|'é\\n?'|'null'");
    }

    /** Each argument lists its choices between bars. Some columns get only a few of the values. */
    private static RandomColumn of(Random random, String fields, String sources, String targets, String values) {
        List<String> all = List.of(StringUtils.split(values, '|'));
        List<String> some = new ArrayList<>(all.subList(0, 2 + random.nextInt(all.size() - 1)));
        some.add("NULL");
        return new RandomColumn(
                pick(random, fields),
                pick(random, sources),
                List.of(pick(random, targets), pick(random, targets)),
                some);
    }

    static String pick(Random random, String choices) {
        String[] all = StringUtils.split(choices, '|');
        return all[random.nextInt(all.length)];
    }

    String value(Random random) {
        return values.get(random.nextInt(values.size()));
    }
}
