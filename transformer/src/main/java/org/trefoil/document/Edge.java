package org.trefoil.document;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Schema;

/**
 * An edge from an output port to an input port, between nodes named by id.
 *
 * @param schema empty if only the engine can tell, as with a component's own template or a database table
 * @param metadataId empty if no declared metadata reaches the edge, which may still have a derived schema
 * @param attributes the other raw attributes, without those that only draw the edge
 */
public record Edge(
        String id,
        String from,
        int fromPort,
        String to,
        int toPort,
        Optional<Schema> schema,
        Optional<String> metadataId,
        Map<String, String> attributes) {
    public Edge {
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
    }

    /** An edge without metadata. */
    public static Edge of(String id, String from, int fromPort, String to, int toPort) {
        return new Edge(id, from, fromPort, to, toPort, Optional.empty(), Optional.empty(), Map.of());
    }

    public Edge withId(String newId) {
        return new Edge(newId, from, fromPort, to, toPort, schema, metadataId, attributes);
    }

    public Edge startingAt(String node, int port) {
        return new Edge(id, node, port, to, toPort, schema, metadataId, attributes);
    }

    public Edge endingAt(String node, int port) {
        return new Edge(id, from, fromPort, node, port, schema, metadataId, attributes);
    }

    public Edge withMetadata(Optional<Schema> newSchema, Optional<String> newMetadataId) {
        return new Edge(id, from, fromPort, to, toPort, newSchema, newMetadataId, attributes);
    }

    /** The id of the edge that {@code metadataRef} points at. */
    public Optional<String> metadataRef() {
        return Optional.ofNullable(attributes.get("metadataRef"))
                .filter(reference -> !reference.isEmpty())
                .map(reference -> reference.substring(reference.lastIndexOf('/') + 1));
    }

    /** This edge as the Designer writes it. Metadata is named by id alone, which makes a reference needless. */
    public XmlElement toElement() {
        Map<String, String> all = new TreeMap<>(attributes);
        all.putAll(Map.of("id", id, "fromNode", from + ":" + fromPort, "toNode", to + ":" + toPort));
        all.putAll(Map.of("guiBendpoints", "", "guiRouter", "Manhattan"));
        all.putAll(Map.of("inPort", "Port " + toPort + " (in)", "outPort", "Port " + fromPort + " (out)"));
        metadataId.ifPresent(metadata -> {
            all.put("metadata", metadata);
            all.keySet().removeAll(Set.of("metadataRef", "metadataRefState"));
        });
        return XmlElement.withProperties("Edge", all);
    }
}
