package org.trefoil.document.build;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.document.Graph;
import org.trefoil.document.Metadata;
import org.trefoil.document.xml.XmlContent;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Schema;

/** The Global element of a graph that is being put together, with the ids and record names in use. */
public final class GlobalElement {
    private final XmlElement original;
    private final List<XmlContent> added = new ArrayList<>();
    private final List<XmlElement> parameters = new ArrayList<>();
    private final List<XmlElement> entries = new ArrayList<>();
    private final UniqueNames ids = new UniqueNames();
    private final UniqueNames recordNames = new UniqueNames();
    private final Map<Schema, String> metadataIds = new HashMap<>();
    private final Map<String, Metadata> registered = new HashMap<>();

    /** Starts empty. */
    public GlobalElement() {
        original = XmlElement.of("Global");
    }

    /** Starts with all that is in the graph's Global. */
    public GlobalElement(Graph graph) {
        original = graph.document().global();
        reserveIds(original);
        graph.metadata().values().forEach(this::register);
    }

    /** The ids in use, which nodes, edges and global elements share. */
    public UniqueNames ids() {
        return ids;
    }

    public UniqueNames recordNames() {
        return recordNames;
    }

    /** Metadata that equals {@code other} whatever values the parameters have. */
    public Optional<Metadata> findSame(Metadata other) {
        return other.schema()
                .map(metadataIds::get)
                .map(registered::get)
                .filter(found -> found.parameters().equals(other.parameters()));
    }

    /** The id of metadata that equals {@code schema}, declared now if need be, under a record name of its own. */
    public String declare(Schema schema) {
        return metadataIds.computeIfAbsent(schema, unknown -> {
            String name = recordNames.fresh(schema.name());
            String id = ids.fresh(name + "_metadata");
            added.add(Metadata.toElement(id, schema.renamed(name)));
            return id;
        });
    }

    /** Adds another graph's metadata as written. Its id and record name must not be in use for something else. */
    public void add(Metadata metadata) {
        add(metadata.element());
        register(metadata);
    }

    private void register(Metadata metadata) {
        ids.reserve(metadata.id());
        registered.put(metadata.id(), metadata);
        metadata.record().flatMap(record -> record.attribute("name")).ifPresent(recordNames::reserve);
        metadata.schema().ifPresent(schema -> {
            recordNames.reserve(schema.name());
            metadataIds.putIfAbsent(schema, metadata.id());
        });
    }

    /** Adds an element as it is. Parameters, their files and dictionary entries go at the end of their lists. */
    public void add(XmlElement element) {
        reserveIds(element);
        element.descendants("Record").forEach(record -> record.attribute("name").ifPresent(recordNames::reserve));
        switch (element.name()) {
            case "GraphParameter", "GraphParameterFile" -> parameters.add(element);
            case "GraphParameters" -> parameters.addAll(element.children());
            case "Entry" -> entries.add(element);
            case "Dictionary" -> entries.addAll(element.children());
            default -> added.add(element);
        }
    }

    private void reserveIds(XmlElement element) {
        element.attribute("id").ifPresent(ids::reserve);
        element.children().forEach(this::reserveIds);
    }

    public XmlElement toElement() {
        List<XmlContent> parts = new ArrayList<>(original.parts());
        parts.addAll(added);
        extend(parts, "GraphParameters", parameters);
        extend(parts, "Dictionary", entries);
        return original.withLines(parts);
    }

    private static void extend(List<XmlContent> parts, String name, List<XmlElement> extra) {
        if (extra.isEmpty()) {
            return;
        }
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) instanceof XmlElement list && list.name().equals(name)) {
                parts.set(i, list.plus(extra));
                return;
            }
        }
        parts.add(XmlElement.of(name).withLines(extra));
    }
}
