package org.trefoil.incremental;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/**
 * The fields {@code k|j|v|t|x|y} of a random job, with the texts that its sources hold. The first four are whole numbers
 * and strings. The others have any type that a flat file can hold.
 */
final class RandomRecord {
    private static final String EMOJI = "\ud83d\ude00";
    private static final List<String> DIGITS = List.of("0", "1", "2", "3", "4", "5", "6");
    private static final List<String> DECIMALS = List.of("1.5", "-0.25", "2.999", "0", "100.01");
    private static final List<String> BYTES = List.of("ab", "a", "B", "0");
    private static final List<Column> ANY_TYPE = List.of(
            column(FieldType.NUMBER, Map.of(), "2.5", List.of("0.1", "1.0E16", "-1.0E16", "0.3", "-0.0", "0.0")),
            column(FieldType.NUMBER, Map.of("format", "0.0"), "2.5", List.of("0.11", "0.12", "7.0", "-3.55")),
            column(FieldType.INTEGER, Map.of("format", "000"), "009", List.of("001", "-002", "100")),
            column(FieldType.LONG, Map.of(), "9", List.of("-1", "1", "4294967296", "-9223372036854775808")),
            column(FieldType.DECIMAL, Map.of(), "9.99", DECIMALS),
            column(FieldType.DECIMAL, Map.of("length", "14", "scale", "3", "format", "#,##0.0"), "9.9", DECIMALS),
            column(FieldType.DECIMAL, Map.of("length", "24", "scale", "2"), "9.99", DECIMALS),
            column(FieldType.BOOLEAN, Map.of(), "true", List.of("true", "false")),
            column(FieldType.BOOLEAN, Map.of("format", "/Y/N/Y/N/"), "N", List.of("Y", "N")),
            column(FieldType.DATE, Map.of(), "2001-01-01", List.of("1969-12-31", "1970-01-01", "2024-02-29")),
            column(
                    FieldType.DATE,
                    Map.of("format", "dd.MM.yyyy HH:mm:ss.SSS", "timeZone", "Europe/Prague"),
                    "01.01.2001 00:00:00.000",
                    List.of("27.10.2024 02:30:00.000", "27.10.2024 02:30:00.001", "01.01.1900 12:00:00.000")),
            column(FieldType.BYTE, Map.of(), "01", BYTES),
            column(FieldType.CBYTE, Map.of(), "01", BYTES),
            column(FieldType.STRING, Map.of(), "none", List.of("", " ", "a", "a ", "\u017e", EMOJI)),
            column(FieldType.STRING, Map.of("trim", "true"), "none", List.of(" a", "b ", "c", "")),
            column(FieldType.STRING, Map.of("locale", "cs.CZ"), "none", List.of("ch", "h", "c", "C", "\u010d")));

    private final List<Column> columns = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final List<Field> otherFields = new ArrayList<>();

    private record Column(FieldType type, Map<String, String> attributes, String fallback, List<String> texts) {}

    RandomRecord(long seed) {
        Random random = new Random(seed * 0xD1B54A32D192ED03L);
        Map<String, String> padded = random.nextInt(4) == 0 ? Map.of("format", "00") : Map.of();
        columns.add(column(FieldType.INTEGER, padded, "7", DIGITS));
        columns.add(column(FieldType.STRING, Map.of(), "e", List.of("a", "b", "c", "d", "null", "A")));
        columns.add(column(FieldType.INTEGER, Map.of(), "7", DIGITS));
        columns.add(column(FieldType.STRING, Map.of(), "T", List.of("T0", "T1", "T2", "T5", "T6", "T7", "T8")));
        columns.add(ANY_TYPE.get((int) (seed % ANY_TYPE.size())));
        columns.add(ANY_TYPE.get(random.nextInt(ANY_TYPE.size())));
        boolean strict = random.nextInt(3) > 0;
        boolean differ = strict && random.nextBoolean();
        for (int i = 0; i < columns.size(); i++) {
            String name = "kjvtxy".substring(i, i + 1);
            fields.add(field(name, columns.get(i), strict, random));
            otherFields.add(differ ? field(name, columns.get(i), true, random) : fields.get(i));
        }
    }

    private static Column column(FieldType type, Map<String, String> attributes, String fallback, List<String> texts) {
        return new Column(type, attributes, fallback, texts);
    }

    private static Field field(String name, Column column, boolean strict, Random random) {
        Field field = new Field(name, column.type(), column.attributes());
        return switch (random.nextInt(6)) {
            case 0 -> field.with("default", column.fallback());
            case 1, 2 -> field.with("default", column.fallback()).with("nullable", String.valueOf(!strict));
            default -> field;
        };
    }

    boolean isNullable() {
        return Stream.concat(fields.stream(), otherFields.stream()).allMatch(Field::nullable)
                && fields.equals(otherFields);
    }

    boolean hasBytes() {
        return fields.stream().anyMatch(field -> field.type() == FieldType.BYTE || field.type() == FieldType.CBYTE);
    }

    List<Field> fields() {
        return fields;
    }

    /** The same fields, perhaps with other nullability and defaults. */
    List<Field> otherFields() {
        return otherFields;
    }

    /** A line of a source. Values are few, so that keys repeat, are null and meet each other. */
    String row(Random random) {
        List<String> values = new ArrayList<>();
        for (Column column : columns) {
            String text = column.texts().get(random.nextInt(column.texts().size()));
            values.add(random.nextInt(9) == 0 ? "NULL" : text);
        }
        String row = String.join("|", values);
        // Beside a byte field, the engine reads nothing after an emoji.
        return hasBytes() ? row.replace(EMOJI, "e") : row;
    }
}
