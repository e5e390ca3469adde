package org.trefoil.incremental.slice;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** A record with a field of each type, of which some are nullable, and the texts that its sources hold. */
final class Columns {
    private static final List<String> WHOLE = List.of("0", "1", "2", "3", "-1", "255", "256", "-257");
    private static final List<String> DECIMALS = List.of("1.5", "1.50", "-0.25", "2.999", "0", "100.01", "-7.777");
    private static final List<String> TEXTS = List.of("", "a", "a ", "ab", "B", "\u00fd", "\u00fe", "\u017e", "\uff21");
    private static final String EMOJI = "\ud83d\ude00";

    private final List<Column> all = new ArrayList<>();
    private final Random random;
    private final int padding;

    /** @param pattern makes further texts from a number */
    record Column(String name, String type, String attributes, boolean nullable, String pattern, List<String> texts) {
        String xml(boolean allowsNull) {
            return "<Field name='%s' type='%s' %s nullable='%s' default='%s'/>"
                    .formatted(name, type, attributes, allowsNull, texts.get(1));
        }
    }

    /** @param padding so many characters make each row bulky */
    Columns(Random random, int padding) {
        this.random = random;
        this.padding = padding;
        boolean hasBytes = random.nextInt(6) == 0;
        List<String> texts = new ArrayList<>(TEXTS);
        // Beside a byte field, the engine reads nothing after an emoji.
        texts.add(hasBytes ? "e" : EMOJI);
        add("i", "integer", "", "%d", WHOLE);
        add("j", "integer", "", "-%d", WHOLE);
        add("l", "long", "", "%d", List.of("0", "1", "-1", "4294967296", "-4294967297"));
        add("n", "number", "", "%d.1", List.of("0.0", "0.1", "0.0", "1.0E16", "-1.0E16", "-0.3"));
        add("d", "decimal", "length='12' scale='2'", "%d.07", DECIMALS);
        add("e", "decimal", "length='18' scale='3'", "-%d.119", DECIMALS);
        add("h", "decimal", "length='24' scale='2'", "%d.555", DECIMALS);
        add("t", "date", "format='yyyy-MM-dd SSS'", "2001-01-01 %03d", List.of("1969-12-31 999", "1970-01-01 000"));
        add("b", "boolean", "", "false", List.of("true", "false", "true"));
        add("s", "string", "", "s%d", texts);
        add("u", "string", "", "%du", texts);
        add("y", hasBytes ? "byte" : "string", "", "y%d", List.of("ab", "a", "B"));
    }

    private void add(String name, String type, String attributes, String pattern, List<String> texts) {
        all.add(new Column(name, type, attributes, random.nextInt(3) > 0, pattern, texts));
    }

    List<Column> all() {
        return all;
    }

    Column named(String name) {
        return all.stream()
                .filter(column -> column.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    /** @param lax whether every field is nullable */
    String record(String name, boolean lax) {
        return all.stream()
                .map(column -> column.xml(lax || column.nullable()))
                .collect(Collectors.joining(
                        "\n",
                        "<Record name='" + name
                                + "' type='delimited' fieldDelimiter='|' recordDelimiter='\\n' nullValue='NULL'>\n",
                        "<Field name='p' type='string'/></Record>"));
    }

    /** Values repeat, are null and meet each other. The greater the spread, the more of them are rare. */
    String row(int spread) {
        StringBuilder row = new StringBuilder();
        for (Column column : all) {
            int values = column.type().equals("date") ? Math.min(spread, 1000) : spread;
            String text = random.nextInt(spread + 20) < 20
                    ? column.texts().get(random.nextInt(column.texts().size()))
                    : column.pattern().formatted(random.nextInt(values));
            row.append(random.nextInt(9) == 0 ? "NULL" : text).append('|');
        }
        return row.append("p".repeat(padding)).toString();
    }
}
