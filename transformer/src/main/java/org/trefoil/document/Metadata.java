package org.trefoil.document;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Schema;

/**
 * A Metadata element.
 *
 * @param schema empty if it comes from a database, or could not be read
 * @param file the file that it is linked from
 * @param parameters the names that its link and its record refer to, directly or not
 * @param record the Record element as written, here or in the linked file
 */
public record Metadata(
        String id,
        Optional<Schema> schema,
        Optional<Path> file,
        Set<String> parameters,
        XmlElement element,
        Optional<XmlElement> record) {
    public Metadata {
        parameters = Collections.unmodifiableSet(new TreeSet<>(parameters));
    }

    /** The element that declares {@code schema} inside a graph. */
    public static XmlElement toElement(String id, Schema schema) {
        List<XmlElement> fields = schema.fields().stream()
                .map(field -> element(
                        "Field",
                        field.attributes(),
                        Map.of("name", field.name(), "type", field.type().text())))
                .toList();
        XmlElement record = element("Record", schema.attributes(), Map.of("name", schema.name()));
        return XmlElement.of("Metadata").with("id", id).withLines(List.of(record.withLines(fields)));
    }

    private static XmlElement element(String name, Map<String, String> attributes, Map<String, String> identity) {
        Map<String, String> all = new TreeMap<>(attributes);
        all.putAll(identity);
        return XmlElement.of(name).withAttributes(all);
    }
}
