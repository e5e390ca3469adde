package org.trefoil.runtime.clover;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;

/** What results depend on, and only classes outside the engine's public API tell. Any release may drop those. */
record RunSettings(String locale, String timeZone, List<URL> classPath) {
    private static final Pattern FORMATS = Pattern.compile("FORMAT|LOCALE|TIME_ZONE|REGEXP|CHARSET|DECIMAL");

    static RunSettings of(Object graph) {
        Object context = Api.get(graph, "getRuntimeContext");
        List<URL> urls = new ArrayList<>(List.of((URL[]) Api.get(context, "getRuntimeClassPath")));
        urls.addAll(List.of((URL[]) Api.get(context, "getCompileClassPath")));
        return new RunSettings(
                String.valueOf(Api.call(context, "getLocale")), String.valueOf(Api.call(context, "getTimeZone")), urls);
    }

    /** Why {@link #of} fails, or null. */
    static @Nullable String doubt(Object graph) {
        try {
            of(graph);
            formats();
            return null;
        } catch (Api.Missing | ClassCastException e) {
            return "the engine's settings cannot be read, as " + e.getMessage();
        }
    }

    /** The engine's defaults for reading, computing and writing values, which its option {@code -config} can change. */
    static String formats() {
        List<Class<?>> groups =
                new ArrayList<>(List.of(Api.type("data.Defaults").getClasses()));
        groups.add(Api.type("data.Defaults"));
        SortedMap<String, String> defaults = new TreeMap<>();
        for (Class<?> group : groups) {
            for (Field field : group.getFields()) {
                if (Modifier.isStatic(field.getModifiers())
                        && FORMATS.matcher(field.getName()).find()) {
                    defaults.put(field.getName(), valueOf(field));
                }
            }
        }
        return defaults.toString();
    }

    private static String valueOf(Field field) {
        try {
            return String.valueOf(field.get(null));
        } catch (IllegalAccessException e) {
            throw new Api.Missing(field.toString());
        }
    }

    /** Of a reader that names none. Empty if the engine does not tell. */
    static String readerCharset() {
        try {
            return String.valueOf(Api.type("data.Defaults$DataParser")
                    .getField("DEFAULT_CHARSET_DECODER")
                    .get(null));
        } catch (ReflectiveOperationException | Api.Missing e) {
            return "";
        }
    }

    /** Of a writer that names none. */
    static String defaultCharset() {
        try {
            return (String) Api.type("data.Defaults$DataFormatter")
                    .getField("DEFAULT_CHARSET_ENCODER")
                    .get(null);
        } catch (ReflectiveOperationException | Api.Missing e) {
            throw new TaskException(
                    "charset",
                    "this engine does not tell its default. Give the writer one, and derive the graph again.");
        }
    }
}
