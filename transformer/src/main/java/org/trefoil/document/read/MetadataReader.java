package org.trefoil.document.read;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Metadata;
import org.trefoil.document.Parameters;
import org.trefoil.document.Reading;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Reads internal, linked and grouped metadata. */
final class MetadataReader {
    /** The engine matches these names in any case. */
    private static final Map<String, String> SPELLINGS = Stream.of(
                    ("name type label recordDelimiter fieldDelimiter skipSourceRows recordSize quotedStrings quoteChar"
                                    + " locale collator_sensitivity timeZone nullValue keyFieldNames eofAsDelimiter"
                                    + " containerType size delimiter default nullable format trim auto_filling shift"
                                    + " compressed")
                            .split(" ", -1))
            .collect(Collectors.toUnmodifiableMap(name -> name.toLowerCase(Locale.ROOT), name -> name));

    private final Reading reading;
    private final Parameters parameters;

    MetadataReader(Reading reading, Parameters parameters) {
        this.reading = reading;
        this.parameters = parameters;
    }

    Map<String, Metadata> read() {
        Map<String, Metadata> all = new LinkedHashMap<>();
        for (XmlElement element : reading.document().global().descendants("Metadata")) {
            reading.attempt(element, () -> read(element)).ifPresent(metadata -> {
                if (all.putIfAbsent(metadata.id(), metadata) != null) {
                    reading.problem(element.line(), WrittenGraph.duplicate("metadata", metadata.id()));
                }
            });
        }
        return all;
    }

    private Metadata read(XmlElement element) {
        Map<String, String> attributes = element.properties();
        String id = parameters.resolveShown(attributes.getOrDefault("id", ""));
        String link = attributes.getOrDefault("fileURL", "");
        Optional<Path> file = Optional.empty();
        Optional<XmlElement> record = Optional.empty();
        if (!link.isEmpty()) {
            file = reading.attempt(element, () -> reading.linked(link, parameters, "metadata file"));
            record = file.flatMap(
                    path -> reading.attempt(element, () -> reading.project().xml(path)));
        } else if (attributes.getOrDefault("connection", "").isEmpty()) {
            record = reading.attempt(
                    element,
                    () -> element.child("Record")
                            .orElseThrow(() -> invalid("Metadata " + id + " has no Record, file or connection")));
        }
        parameters.admit(record.orElse(element));
        Set<String> used = new TreeSet<>(parameters.transitiveReferences(link));
        record.stream()
                .flatMap(XmlElement::values)
                .filter(value -> value.contains("${"))
                .forEach(value -> used.addAll(parameters.transitiveReferences(value)));
        Path where = file.orElse(reading.document().file());
        Optional<Schema> schema = record.flatMap(found -> reading.attempt(where, found, () -> schema(found)))
                .flatMap(known -> known);
        return new Metadata(id, schema, file, used, element, record);
    }

    /** Empty if a parameter without a value hides a field's name or type. */
    private Optional<Schema> schema(XmlElement record) {
        Map<String, String> attributes = resolved(record);
        String name = attributes.remove("name");
        if (!record.name().equals("Record") || name == null) {
            throw invalid("Expected a Record element with a name, but found " + record.name());
        }
        Map<String, Field> fields = new LinkedHashMap<>();
        for (XmlElement element : record.children("Field")) {
            Map<String, String> format = resolved(element);
            if (Stream.of("name", "type", "length", "scale", "containerType")
                    .anyMatch(key -> format.getOrDefault(key, "").contains("${"))) {
                return Optional.empty();
            }
            Field field = field(name, format);
            if (fields.put(field.name(), field) != null) {
                throw invalid("Record " + name + " has two fields named " + field.name());
            }
        }
        return Optional.of(new Schema(name, List.copyOf(fields.values()), attributes));
    }

    private static Field field(String record, Map<String, String> format) {
        String name = Objects.requireNonNullElse(format.remove("name"), "");
        String typeName = Objects.requireNonNullElse(format.remove("type"), "");
        if (name.isEmpty()) {
            throw invalid("A field of record " + record + " has no name");
        }
        String which = "Field " + name + " of record " + record;
        FieldType type = FieldType.named(typeName)
                .orElseThrow(() -> invalid(which + " has the unknown type '" + typeName + "'"));
        if (type == FieldType.BYTE && Boolean.parseBoolean(format.get("compressed"))) {
            type = FieldType.CBYTE;
        }
        for (String key : List.of("length", "scale")) {
            format.remove(key, "");
            if (type == FieldType.DECIMAL && !format.getOrDefault(key, "0").matches("-?\\d{1,9}")) {
                throw invalid(which + " has a " + key + " that is not a whole number");
            }
        }
        return new Field(name, type, format);
    }

    private Map<String, String> resolved(XmlElement element) {
        Map<String, String> resolved = new HashMap<>();
        element.attributes()
                .forEach((key, value) -> resolved.put(
                        SPELLINGS.getOrDefault(key.toLowerCase(Locale.ROOT), key), parameters.resolveShown(value)));
        return resolved;
    }

    private static TrefoilException invalid(String cause) {
        return TrefoilException.badInput(Diagnostic.of("invalid-metadata", cause, "Correct the metadata"));
    }
}
