package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.emit.CtlText;

/** SQL that a derived graph puts together while it runs: text with holes, which CTL expressions fill. */
final class Sql {
    /** No graph can hold this character. */
    private static final String HOLE = "\0";

    /** CTL that writes any text as a literal, with no sign that the engine or a driver could take for its own. */
    static final String QUOTE = CtlText.function(
            "string quote(string text)",
            "if (matches(text, \"[\\\\p{L}\\\\p{N} _.,:;|=@/+#!()-]*\")) {\n\treturn \"'\" + text + \"'\";\n}",
            "string units = replace(byte2hex(str2byte(text, \"UTF-16BE\")), \"(....)\", \"!$1\");",
            "return \"U&'\" + units + \"' UESCAPE '!'\";");

    private Sql() {}

    /** Stands for the value of a CTL expression. */
    static String hole(String expression) {
        return HOLE + expression + HOLE;
    }

    /** Stands for the value of a CTL expression, as a literal. */
    static String literalHole(String expression) {
        return hole("quote(" + expression + ")");
    }

    /** Stands for one of two texts, by a CTL condition. */
    static String either(String condition, String then, String otherwise) {
        return hole("(" + condition + " ? " + ctl(then) + " : " + ctl(otherwise) + ")");
    }

    /** The CTL expression for a text with holes. */
    static String ctl(String sql) {
        String[] parts = sql.split(HOLE, -1);
        List<String> terms = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            if (i % 2 == 1) {
                terms.add(parts[i]);
            } else if (i == 0 || !parts[i].isEmpty()) {
                terms.add(Arrays.stream(parts[i].split("(?<=\\n)", -1))
                        .map(Ctl::quote)
                        .collect(Collectors.joining("\n\t+ ")));
            }
        }
        return String.join(" + ", terms);
    }

    static String script(List<String> statements) {
        return statements.stream().map(statement -> statement + ";\n").collect(Collectors.joining());
    }

    /** A WHEN clause that gives a reason. */
    static String when(String condition, String reason) {
        return "WHEN " + condition + " THEN " + literalHole(Ctl.quote(reason)) + "\n";
    }

    /** An aggregate as text, which is 0 for no rows. */
    static String sum(String value) {
        return "CAST(COALESCE(SUM(" + value + "), 0) AS VARCHAR)";
    }

    /** The names c1, c2 and so on, for columns that are known by position. */
    static List<String> numbered(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> "c" + n).toList();
    }
}
