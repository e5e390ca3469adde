package org.trefoil.emit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** Pieces of the CTL that Trefoil writes. */
public final class CtlText {
    public static final String COPY = "$out.0.* = $in.0.*;";
    private static final int FIELDS_PER_LINE = 4;

    private CtlText() {}

    public static String program(String... declarations) {
        return "//#CTL2\n\n" + String.join("\n", declarations);
    }

    public static String function(String signature, String... statements) {
        String body = String.join("\n", statements)
                .lines()
                .map(line -> "\t" + line + "\n")
                .collect(Collectors.joining());
        return "function " + signature + " {\n" + body + "}\n";
    }

    public static String transform(String... statements) {
        return function("integer transform()", statements);
    }

    /** What a reference to the parameter stands for at run time. {@code getParamValue} would miss the environment. */
    public static String parameter(String name) {
        return "resolveParams(" + Ctl.quote("${" + name + "}") + ")";
    }

    public static String assign(String output, int port, String input) {
        return "$out.0." + output + " = $in." + port + "." + input + ";";
    }

    /** Copies by position the fields that input 0 and an output both have. */
    public static String copyByPosition(Schema from, int port, Schema to) {
        int count = Math.min(from.fields().size(), to.fields().size());
        List<String> sources = from.fieldNames().subList(0, count);
        List<String> targets = to.fieldNames().subList(0, count);
        if (sources.equals(targets)) {
            return "$out." + port + ".* = $in.0.*;";
        }
        return from.hidesDigits()
                ? "copyByPosition($out." + port + ", $in.0);"
                : IntStream.range(0, count)
                        .mapToObj(i -> "$out." + port + "." + targets.get(i) + " = $in.0." + sources.get(i) + ";")
                        .collect(Collectors.joining("\n"));
    }

    /**
     * A function {@code name()} whose text is equal for two rows of input 0 just when the fields are, nulls included. It
     * lacks {@link Field#hidesDigits hidden digits}.
     */
    public static String textFunction(String name, Schema schema, List<String> fields) {
        List<String> statements = new ArrayList<>(List.of("string text = \"#\";"));
        for (int from = 0; from < fields.size(); from += FIELDS_PER_LINE) {
            statements.add(fields.subList(from, Math.min(fields.size(), from + FIELDS_PER_LINE)).stream()
                    .map(field -> "\"|\" + " + text(schema.field(field)))
                    .collect(Collectors.joining(" + ", "text += ", ";")));
        }
        statements.add("return text;");
        return function("string " + name + "()", statements.toArray(String[]::new));
    }

    private static String text(Field field) {
        String value = "$in.0." + field.name();
        return switch (field.type()) {
            case STRING -> "length(" + value + ") + \":\" + " + value;
            case DATE -> "(isnull(" + value + ") ? \"null\" : toString(date2long(" + value + ")))";
            case BYTE, CBYTE -> "(isnull(" + value + ") ? \"null\" : byte2hex(" + value + "))";
            default -> value;
        };
    }
}
