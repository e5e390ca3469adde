package org.trefoil.report;

import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.trefoil.emit.OutputFile;

/** Writes a report's records as JSON. docs/reports.md has the keys. */
final class JsonReport {
    /** It changes when a key goes or gets another meaning, not when one is added. */
    private static final int VERSION = 1;

    private final StringBuilder json = new StringBuilder();

    private JsonReport() {}

    static String render(Report report) {
        Map<String, @Nullable Object> root = new LinkedHashMap<>();
        root.put("generator", OutputFile.MARKER);
        root.put("version", VERSION);
        root.put("kind", report instanceof Survey ? "survey" : "graphs");
        root.putAll(members(report));
        JsonReport writer = new JsonReport();
        writer.value(root, "\n");
        return writer.json.append('\n').toString();
    }

    private static Map<String, @Nullable Object> members(Object record) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        try {
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                members.put(component.getName(), component.getAccessor().invoke(record));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(record.getClass() + " is not public", e);
        }
        return members;
    }

    private void value(@Nullable Object value, String indent) {
        if (value == null || value instanceof Integer || value instanceof Boolean) {
            json.append(value);
        } else if (value instanceof Double number) {
            json.append(English.number(number));
        } else if (value instanceof Optional<?> optional) {
            value(optional.orElse(null), indent);
        } else if (value instanceof List<?> list) {
            array(list, indent);
        } else if (value instanceof Record) {
            object(members(value), indent);
        } else if (value instanceof Map<?, ?> map) {
            object(map, indent);
        } else {
            string(value instanceof Enum<?> constant ? English.lower(constant) : value.toString());
        }
    }

    private void array(List<?> items, String indent) {
        boolean nested = !items.isEmpty() && items.get(0) instanceof Record;
        json.append('[');
        for (int i = 0; i < items.size(); i++) {
            json.append(i == 0 ? "" : nested ? "," : ", ").append(nested ? indent + "  " : "");
            value(items.get(i), indent + "  ");
        }
        json.append(nested ? indent : "").append(']');
    }

    private void object(Map<?, ?> members, String indent) {
        char before = '{';
        for (Map.Entry<?, ?> member : members.entrySet()) {
            json.append(before)
                    .append(indent)
                    .append("  \"")
                    .append(member.getKey())
                    .append("\": ");
            value(member.getValue(), indent + "  ");
            before = ',';
        }
        json.append(indent).append('}');
    }

    private void string(String text) {
        json.append('"');
        text.chars().forEach(letter -> {
            if (letter < ' ' || letter > '~') {
                json.append(String.format(Locale.ROOT, "\\u%04x", letter));
            } else {
                json.append(letter == '"' || letter == '\\' ? "\\" : "").append((char) letter);
            }
        });
        json.append('"');
    }
}
