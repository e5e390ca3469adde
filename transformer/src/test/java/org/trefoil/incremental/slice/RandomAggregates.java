package org.trefoil.incremental.slice;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.trefoil.incremental.slice.Columns.Column;

/** Mappings of an AGGREGATE from {@link Columns} to the same. */
record RandomAggregates(Columns columns, Random random) {
    /** For each numeric field, those whose sum it holds without loss. */
    private static final Map<String, String> EXACT =
            Map.of("i", "ij", "j", "ij", "l", "ijl", "n", "ijln", "d", "ijde", "e", "ijde", "h", "ijlde");

    private static final Map<String, String> LOSSY =
            Map.of("i", "de", "j", "dh", "l", "deh", "n", "deh", "d", "h", "e", "h", "h", "hn");

    String mapping(List<String> key) {
        boolean anyFunction = random.nextInt(3) == 0;
        StringBuilder mapping = new StringBuilder("$p:=first($p);");
        for (Column column : columns.all()) {
            if (key.contains(column.name()) || random.nextInt(8) > 0) {
                String value = key.contains(column.name()) ? "$" + column.name() : value(column, anyFunction);
                mapping.append("$%s:=%s;".formatted(column.name(), value));
            }
        }
        return mapping.toString();
    }

    private String value(Column result, boolean anyFunction) {
        String name = result.name();
        String alike = switch (result.type()) {
            case "integer" -> "ij";
            case "string" -> "su";
            case "decimal" -> anyFunction ? "deh" : "de";
            default -> name;
        };
        List<String> choices = new ArrayList<>();
        calls(choices, result, alike, "first", "last", "firstnonnull", "lastnonnull");
        if (!result.type().equals("byte") && (anyFunction || !name.equals("b"))) {
            calls(choices, result, alike, "min", "max");
        }
        if (EXACT.containsKey(name)) {
            calls(choices, result, EXACT.getOrDefault(name, ""), "sum", "avg");
            choices.addAll(List.of("count()", "countnonnull($s)", "countnonnull($b)", "countnonnull($n)"));
            if (anyFunction) {
                calls(choices, result, LOSSY.getOrDefault(name, ""), "sum", "avg");
                calls(choices, result, name, "median", "modus");
                calls(choices, result, result.nullable() ? "i" : "", "stddev");
                choices.add("countunique($u)");
            }
        }
        if (choices.isEmpty()) {
            return "last($" + name + ")";
        }
        choices.add(name.equals("i") ? "7" : result.type().equals("string") ? "\"same\"" : choices.get(0));
        return choices.get(random.nextInt(choices.size()));
    }

    private void calls(List<String> calls, Column result, String arguments, String... functions) {
        for (int i = 0; i < arguments.length(); i++) {
            String argument = arguments.substring(i, i + 1);
            if (result.nullable() || !columns.named(argument).nullable()) {
                for (String function : functions) {
                    calls.add(function + "($" + argument + ")");
                }
            }
        }
    }
}
