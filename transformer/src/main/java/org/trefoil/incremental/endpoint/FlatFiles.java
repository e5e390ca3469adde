package org.trefoil.incremental.endpoint;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.file.AutoFields;
import org.trefoil.runtime.file.FileFormat;
import org.trefoil.runtime.file.SourceFiles;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Describes the files of a FLAT_FILE_READER to the task that finds their records without parsing them. */
public final class FlatFiles {
    /** Besides those that the task gets. The reader sees all bad records and so keeps its limit on them. None reads the rest. */
    private static final Set<String> READER = Set.of(
            "fileURL",
            "maxErrorCount",
            "DataPolicy",
            "OneRecordPerLine",
            "byteMode",
            "enableIncomplete",
            "startRecord",
            "finalRecord");

    private static final Set<String> RECORD = Set.of(
            "type",
            "fieldDelimiter",
            "recordDelimiter",
            "recordSize",
            "skipSourceRows",
            "eofAsDelimiter",
            "quotedStrings",
            "quoteChar",
            "nullValue",
            "locale",
            "timeZone",
            "collator_sensitivity",
            "keyFieldNames",
            "label",
            "description",
            "previewAttachment",
            "previewAttachmentCharset",
            "previewAttachmentMetadataRow",
            "previewAttachmentSampleDataRow");
    private static final Set<String> FIELD = Set.of(
            "delimiter",
            "size",
            "shift",
            "eofAsDelimiter",
            "auto_filling",
            "containerType",
            "trim",
            "format",
            "length",
            "scale",
            "nullable",
            "nullValue",
            "default",
            "locale",
            "timeZone",
            "collator_sensitivity",
            "label",
            "description");
    private static final Set<FieldType> NOT_TEXT = Set.of(FieldType.BYTE, FieldType.CBYTE, FieldType.VARIANT);
    private static final Pattern ALTERNATIVES = Pattern.compile("\\\\\\|");

    private FlatFiles() {}

    /**
     * The raw attributes that {@link SourceFiles} reads.
     *
     * @throws NotUnderstood unless each record is known to give one row or error row, wherever it stands
     */
    public static Map<String, String> format(Graph graph, Step reader) {
        Node node = reader.node();
        require(node.type().equals("FLAT_FILE_READER"), "is no flat file reader");
        require(reader.inputs().isEmpty() && graph.inputs(node.id()).isEmpty(), "has an input edge");
        require(reader.outlets().containsKey(0), "has an edge only on its error port");
        require(Set.of(0, 1).containsAll(reader.outlets().keySet()), "has an edge on an unknown port");
        String errorFields =
                reader.outlets().containsKey(1) ? errorFields(reader.output(1).schema()) : "";
        return format(node, reader.output(0).schema(), errorFields);
    }

    private static String errorFields(Schema errors) {
        String types = errors.fields().stream()
                .map(field -> field.container() == Field.Container.SINGLE
                        ? field.type().text()
                        : "container")
                .collect(Collectors.joining(" "));
        require(
                types.matches("(integer|long) integer( string){2,3}"),
                "has other fields on its error port than two numbers and two or three strings");
        return String.valueOf(errors.fields().size());
    }

    static Map<String, String> format(Node node, Schema schema) {
        return format(node, schema, "");
    }

    private static Map<String, String> format(Node node, Schema schema, String errorFields) {
        node.settings().forEach((key, value) -> {
            boolean known = READER.contains(key) || FileFormat.READER.contains(key);
            require(known || value.isEmpty(), "has the attribute " + key);
        });
        String url = node.raw("fileURL").orElseThrow(() -> new NotUnderstood("names no file"));
        require(SourceFiles.passesByPort(node.parameters().resolve(url)), "reads a port, the dictionary or a request");
        Map<String, String> attributes = new LinkedHashMap<>();
        attributes.put(Attributes.FILE, url);
        attributes.put(FileFormat.ERROR_FIELDS, errorFields);
        describe(schema, attributes);
        for (String key : FileFormat.READER) {
            node.raw(key).ifPresent(raw -> attributes.put(FileFormat.copied(key), raw));
        }
        attributes.values().removeIf(String::isEmpty);
        try {
            new FileFormat(key -> node.parameters().resolve(attributes.getOrDefault(key, "")), "UTF-8");
        } catch (FileFormat.Unsupported e) {
            throw new NotUnderstood(String.valueOf(e.getMessage()));
        }
        return attributes;
    }

    private static void describe(Schema schema, Map<String, String> attributes) {
        requireKnown(schema.attributes().keySet(), RECORD, "a record");
        require(schema.attribute("type").orElse("").matches("delimited|fixed|mixed"), "has an unknown type of record");
        Field last = schema.fields().stream()
                .filter(field -> field.attribute("auto_filling").isEmpty())
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new NotUnderstood("reads no field"));
        List<String> words = new ArrayList<>();
        for (Field field : schema.fields()) {
            requireKnown(field.attributes().keySet(), FIELD, "the field " + field.name());
            words.add(word(schema, field, field.equals(last)));
        }
        attributes.put(FileFormat.FIELDS, String.join(" ", words));
        attributes.put(FileFormat.RECORD_DELIMITERS, FileFormat.encode(split(schema.attribute("recordDelimiter"))));
        attributes.put(FileFormat.FIELD_DELIMITERS, FileFormat.encode(split(schema.attribute("fieldDelimiter"))));
        if (Boolean.parseBoolean(schema.attribute("quotedStrings").orElse(""))) {
            attributes.put(
                    FileFormat.QUOTE, stated(schema.attribute("quoteChar")).orElse("both"));
        }
        attributes.put(FileFormat.HEADER, schema.attribute("skipSourceRows").orElse(""));
        Optional<String> eof = stated(schema.attribute("eofAsDelimiter")).or(() -> last.attribute("eofAsDelimiter"));
        attributes.put(FileFormat.EOF_ENDS, Boolean.parseBoolean(eof.orElse("")) ? "true" : "");
    }

    /** @param last whether it is the last field that the file holds */
    private static String word(Schema schema, Field field, boolean last) {
        String type = schema.attribute("type").orElseThrow();
        String size = type.equals("delimited") ? "0" : field.attribute("size").orElse("0");
        boolean fixed = !size.equals("0");
        require(
                !fixed || field.attribute("delimiter").isEmpty(),
                "has both a size and a delimiter for the field " + field.name());
        require(
                !field.attribute("delimiter").equals(Optional.of(""))
                        || (last && stated(schema.attribute("recordDelimiter")).isPresent()),
                "has an empty delimiter for the field " + field.name());
        require(field.attribute("shift").orElse("0").equals("0"), "shifts the field " + field.name());
        String delimiters = fixed ? "" : FileFormat.encode(delimiters(schema, field, last));
        Optional<String> function = field.attribute("auto_filling").map(name -> name.toLowerCase(Locale.ROOT));
        require(
                field.container() == Field.Container.SINGLE
                        && !NOT_TEXT.contains(field.type())
                        && !field.attribute("format").orElse("").matches("(?is)binary.*"),
                "has the field " + field.name() + ", which is not read as text");
        if (function.isPresent()) {
            List<String> types = AutoFields.TYPES.getOrDefault(function.get(), List.of());
            require(
                    function.get().equals(AutoFields.CONSTANT)
                            || types.contains(field.type().text()),
                    "fills the " + field.type().text() + " field " + field.name() + " with " + function.get());
            return function.get() + ":" + delimiters;
        }
        require(!field.hasTwoDigitYear(), "reads the field " + field.name() + " with a year of two digits");
        if (fixed) {
            require(size.matches("[0-9]+"), "has no plain size for the field " + field.name());
            return FileFormat.FIXED + ":" + size;
        }
        boolean trimmed =
                field.attribute("trim").map(text -> text.matches("[tTyY].*")).orElse(field.type() != FieldType.STRING);
        return (trimmed ? FileFormat.TRIMMED : FileFormat.DELIMITED) + ":" + delimiters;
    }

    /** The last field ends with its own delimiter, if it has one, and then the record's. */
    private static List<String> delimiters(Schema schema, Field field, boolean last) {
        List<String> own = split(field.attribute("delimiter"));
        List<String> ofRecord = split(schema.attribute("recordDelimiter"));
        if (last && !ofRecord.isEmpty()) {
            return own.isEmpty()
                    ? ofRecord
                    : own.stream()
                            .flatMap(head -> ofRecord.stream().map(tail -> head + tail))
                            .toList();
        }
        return own.isEmpty() ? split(schema.attribute("fieldDelimiter")) : own;
    }

    private static List<String> split(Optional<String> attribute) {
        return stated(attribute)
                .map(text -> {
                    List<String> alternatives = List.of(ALTERNATIVES.split(Escapes.unescape(text), -1));
                    require(
                            Escapes.allKnown(text) && !alternatives.contains(""),
                            "has a delimiter that is empty or has an unknown escape");
                    return alternatives;
                })
                .orElse(List.of());
    }

    private static Optional<String> stated(Optional<String> attribute) {
        return attribute.filter(text -> !text.isEmpty());
    }

    private static void requireKnown(Collection<String> keys, Set<String> known, String owner) {
        keys.forEach(key -> require(known.contains(key), "has " + owner + " with the attribute " + key));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new NotUnderstood(otherwise);
        }
    }
}
