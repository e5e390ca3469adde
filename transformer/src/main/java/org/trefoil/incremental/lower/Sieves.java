package org.trefoil.incremental.lower;

import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.component.Writers;
import org.trefoil.document.Node;
import org.trefoil.emit.Semijoins;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Puts the plugin's sieve before the reader of a plain delimited file, which then parses only the likely lines. */
final class Sieves {
    private static final Set<String> READER =
            Set.of("fileURL", "charset", "skipRows", "skipSourceRows", "trim", "verbose");
    private static final Set<String> RECORD = Set.of(
            "type",
            "fieldDelimiter",
            "recordDelimiter",
            "skipSourceRows",
            "eofAsDelimiter",
            "nullValue",
            "label",
            "description",
            "previewAttachment",
            "previewAttachmentCharset");
    private static final Set<String> ABOUT_BORDERS = Set.of("delimiter", "size", "shift");
    private static final Set<String> KEY_FIELD = Set.of("label", "description", "eofAsDelimiter", "trim");
    private static final Set<FieldType> KEY_TYPES = Set.of(FieldType.STRING, FieldType.INTEGER, FieldType.LONG);
    private static final Outlet URL = Outlet.of(Schema.of("trefoil_url", List.of(Field.of("url", FieldType.STRING))));

    private Sieves() {}

    /** At least the rows of {@code reader} that meet a match. */
    static Flow before(TaskSteps tasks, Steps steps, Semijoins semijoins, Step reader, List<Match> matches) {
        Flow rows = reader.outputs().get(0);
        Schema schema = rows.schema();
        Node node = reader.node();
        if (!isPlain(node) || !isPlain(schema) || !matches.stream().allMatch(match -> isPlain(match, schema))) {
            return rows;
        }
        int headerLines = Stream.of(
                        node.raw("skipRows"), node.raw("skipSourceRows"), schema.attribute("skipSourceRows"))
                .flatMap(Optional::stream)
                .mapToInt(Integer::parseInt)
                .sum();
        String key = matches.stream()
                .map(match -> match.fields().stream()
                        .map(field -> "" + schema.indexOf(field))
                        .collect(Collectors.joining(";")))
                .collect(Collectors.joining("#"));
        Map<String, String> attributes = Map.of(
                Attributes.FILE, node.raw("fileURL").orElseThrow(),
                Attributes.DELIMITER,
                        String.valueOf((int) delimiter(schema, "fieldDelimiter").charAt(0)),
                Attributes.CRLF,
                        String.valueOf(delimiter(schema, "recordDelimiter").equals("\r\n")),
                Attributes.COLUMNS, String.valueOf(schema.fields().size()),
                Attributes.HEADER_LINES, String.valueOf(headerLines),
                Attributes.KEY, key);
        Step sieve = tasks.of(
                steps,
                Task.SIEVE,
                "Sieve: " + reader.name(),
                attributes,
                matches.stream()
                        .map(match -> semijoins.keys(steps, match.keys()))
                        .toList(),
                Step.ports(List.of(URL)));
        return new Step(
                        new TaskSteps.Physical("parse"),
                        node.with("fileURL", "port:$0.url:source"),
                        Step.ports(sieve.outputs()),
                        reader.outlets(),
                        steps.provenance())
                .output(rows.port());
    }

    private static boolean isPlain(Node reader) {
        return reader.type().equals("FLAT_FILE_READER")
                && READER.containsAll(reader.settings().keySet())
                && reader.resolved("fileURL")
                        .filter(url -> url.matches("([A-Za-z]:)?[^:;*?#]*"))
                        .isPresent()
                && Writers.hasAsciiCharset(reader)
                && Stream.of("skipRows", "skipSourceRows").allMatch(key -> isCount(reader.raw(key)));
    }

    private static boolean isPlain(Schema schema) {
        return RECORD.containsAll(schema.attributes().keySet())
                && schema.attribute("type").equals(Optional.of("delimited"))
                && isCount(schema.attribute("skipSourceRows"))
                && delimiter(schema, "fieldDelimiter").matches("[\\t!-~]")
                && delimiter(schema, "recordDelimiter").matches("\r?\n")
                && schema.fields().stream()
                        .flatMap(field -> field.attributes().keySet().stream())
                        .noneMatch(ABOUT_BORDERS::contains);
    }

    /** The text for null, unless it is empty, would be taken for a key. */
    private static boolean isPlain(Match match, Schema schema) {
        return !match.fields().isEmpty()
                && !(match.nullsMatch() && schema.attribute("nullValue").isPresent())
                && match.fields().stream()
                        .map(schema::field)
                        .allMatch(field -> KEY_TYPES.contains(field.type())
                                && KEY_FIELD.containsAll(field.attributes().keySet()));
    }

    private static boolean isCount(Optional<String> text) {
        return text.orElse("0").matches("[0-9]{1,8}");
    }

    private static String delimiter(Schema schema, String key) {
        return Escapes.unescape(schema.attribute(key).orElse(""));
    }
}
