package org.trefoil.merge;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.trefoil.merge.Drawing.Rows;

/** Fields of every type after k, s and v, with formats, defaults and nullability, and stages that work on them. */
final class RandomFields {
    /**
     * @param values as they stand in a file
     * @param change CTL for another value
     */
    private record Kind(String attributes, List<String> values, String change) {
        Kind(String attributes, String values, String change) {
            this(attributes, List.of(values.split(";", -1)), change);
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind("type='long'", "-1;4294967296;7", "$in.0.k"),
            new Kind("type='long' format='#,##0'", "1,000;12;-5", "1234567L"),
            new Kind("type='integer' format='000'", "007;012;7", "$in.0.v"),
            new Kind("type='number'", "0.1;-0.0;0.0;1.0E-5", "0.29"),
            new Kind("type='number' format='0.00' locale='de.DE'", "1,50;2,25;1,5", "1.005"),
            new Kind("type='decimal' length='8' scale='2'", "1.5;1.50;-3;0.009", "1.999D"),
            new Kind("type='decimal' length='6' scale='1' format='0.0#'", "2.5;2.55;10", "0.29"),
            new Kind("type='decimal' length='24' scale='4'", "1;1.00001;12345678901234567890.5", "2.00005D"),
            new Kind("type='date'", "2020-02-29;1969-12-31", "long2date(86400123L)"),
            new Kind(
                    "type='date' format='dd.MM.yyyy HH:mm:ss.SSS' timeZone='Europe/Prague'",
                    "01.01.2021 00:00:00.001;01.01.2021 00:00:00.000;31.10.2021 02:30:00.000",
                    "long2date(0L)"),
            new Kind("type='boolean'", "true;false;F", "$in.0.k == 1"),
            new Kind("type='boolean' format='/Y/N/'", "Y;N", "$in.0.k == 2"),
            new Kind("type='byte'", "ab;a;AB", "str2byte(\"x\", \"UTF-8\")"),
            new Kind("type='cbyte'", "aaaaaaaa;b", "str2byte(\"y\", \"UTF-8\")"),
            new Kind("type='string' trim='true'", "p; p ;P", "\"\""),
            new Kind("type='string' nullValue='NULL'", "q;NULL;Q", "\" \""));

    /** What an empty value means. */
    private enum Blank {
        NULL,
        NULL_THOUGH_THERE_IS_A_DEFAULT,
        DEFAULT,
        NOT_ALLOWED
    }

    private record Field(String name, Kind kind, Blank blank) {
        String xml(Blank meaning) {
            boolean strict = meaning == Blank.DEFAULT || meaning == Blank.NOT_ALLOWED;
            boolean hasDefault = meaning != Blank.NULL && meaning != Blank.NOT_ALLOWED;
            return "<Field name='" + name + "' " + kind.attributes() + (strict ? " nullable='false'" : "")
                    + (hasDefault ? " default='" + kind.values().get(0) + "'" : "") + "/>";
        }
    }

    private final Random random;
    private final List<Field> fields = new ArrayList<>();

    RandomFields(Random random, int count) {
        this.random = random;
        for (int i = 0; i < count; i++) {
            Blank blank = random.nextInt(12) == 0 ? Blank.NOT_ALLOWED : Blank.values()[random.nextInt(3)];
            fields.add(new Field("x" + i, KINDS.get(random.nextInt(KINDS.size())), blank));
        }
    }

    boolean isEmpty() {
        return fields.isEmpty();
    }

    /** For one graph, which now and then has its own idea of an empty value. */
    String xml() {
        return fields.stream()
                .map(field -> field.xml(random.nextInt(12) == 0 ? Blank.values()[random.nextInt(3)] : field.blank()))
                .collect(Collectors.joining("", Drawing.FIELDS, ""));
    }

    /** The end of a line, each value after a delimiter. */
    String values() {
        return fields.stream()
                .map(field -> field.blank() != Blank.NOT_ALLOWED && random.nextInt(5) == 0
                        ? "|"
                        : "|"
                                + field.kind()
                                        .values()
                                        .get(random.nextInt(
                                                field.kind().values().size())))
                .collect(Collectors.joining());
    }

    /** Equal numbers give equal stages. */
    Rows stage(Rows rows, int number) {
        Field field = fields.get(number / 8 % fields.size());
        String name = field.name();
        String counts = "$" + name + ":=$" + name + ";$k:=count();$v:=sum($v);";
        return switch (number % 8) {
            case 0 -> rows.sort(name + "(d)");
            case 1 -> rows.then("DEDUP", "dedupKey", name, "sorted", "false");
            case 2 -> rows.sort(name + "(a)").then("DEDUP", "dedupKey", name + "(a)", "keep", "last");
            case 3 -> rows.then("AGGREGATE", "aggregateKey", name, "sorted", "false", "mapping", counts);
            case 4 ->
                rows.sort(name + "(a)").then("AGGREGATE", "aggregateKey", name, "equalNULL", "true", "mapping", counts);
            case 5 -> rows.join(rows.graph().read("b"), "s", "joinKey", "$" + name + "=$" + name);
            case 6 -> rows.filter("!isnull($in.0." + name + ")");
            default ->
                rows.map("$out.0." + name + " = " + field.kind().change() + "; if ($in.0.s == \"x\") $out.0." + name
                        + " = null;");
        };
    }
}
