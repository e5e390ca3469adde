package org.trefoil.merge.net;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.Metadata;
import org.trefoil.merge.batch.CanonicalXml;
import org.trefoil.plan.Outlet;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Records without their names and defaults. */
public final class NormalRecords {
    private static final Map<String, String> DEFAULTS =
            Map.of("nullable", "true", "shift", "0", "size", "0", "recordSize", "-1", "skipSourceRows", "0");
    private static final Set<String> FILE_FORMAT = Set.of(
            "type",
            "fieldDelimiter",
            "recordDelimiter",
            "delimiter",
            "size",
            "shift",
            "recordSize",
            "eofAsDelimiter",
            "skipSourceRows",
            "quotedStrings",
            "quoteChar",
            "trim",
            "label",
            "auto_filling",
            "keyFieldNames");

    private final Graph graph;
    private final Map<String, Optional<String>> parameterized = new HashMap<>();

    NormalRecords(Graph graph) {
        this.graph = graph;
    }

    /** The record as it is written, if it holds parameters or one names its file. */
    Optional<String> withParameters(Outlet outlet) {
        return outlet.edge().flatMap(Edge::metadataId).flatMap(this::withParameters);
    }

    Optional<String> withParameters(String metadataId) {
        return parameterized.computeIfAbsent(
                metadataId, id -> Optional.ofNullable(graph.metadata().get(id)).flatMap(NormalRecords::written));
    }

    private static Optional<String> written(Metadata metadata) {
        return metadata.element()
                .attribute("fileURL")
                .filter(link -> FilenameUtils.getName(link).contains("${"))
                .or(() -> metadata.record()
                        .filter(record -> record.values().anyMatch(value -> value.contains("${")))
                        .map(record -> CanonicalXml.of(record.with("name", ""))));
    }

    /**
     * One line for the record and one for each field.
     *
     * @param format whether the way in which it is written to files counts
     */
    static String of(Schema schema, boolean format, UnaryOperator<String> canonical) {
        StringBuilder text = new StringBuilder("the record");
        append(text, schema.attributes(), format, Map.of());
        for (Field field : schema.fields()) {
            text.append("\nthe field ")
                    .append(canonical.apply(field.name()))
                    .append(' ')
                    .append(field.type().text());
            Map<String, String> attributes = new TreeMap<>(field.attributes());
            if (field.type() == FieldType.DECIMAL) {
                attributes.put("length", String.valueOf(field.precision()));
                attributes.put("scale", String.valueOf(field.scale()));
            }
            append(text, attributes, format, schema.attributes());
        }
        return text.toString();
    }

    private static void append(
            StringBuilder text, Map<String, String> attributes, boolean format, Map<String, String> inherited) {
        attributes.forEach((key, value) -> {
            boolean unstated = value.equals(DEFAULTS.get(key))
                    || (key.equals("eofAsDelimiter") && value.equals(inherited.getOrDefault(key, "false")))
                    || key.startsWith("preview")
                    || key.equals("description");
            if (!unstated && (format || !FILE_FORMAT.contains(key))) {
                text.append(' ').append(key).append('=').append(Ctl.quote(value));
            }
        });
    }
}
