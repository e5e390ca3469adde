package org.trefoil.document;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.trefoil.document.xml.XmlContent;
import org.trefoil.document.xml.XmlElement;

/** A component of a graph. Nodes are equal if their id, type, phase, name and attributes are. */
public final class Node implements Configured {
    private static final Map<String, String> ALIASES = Map.of(
            "DATA_READER", "FLAT_FILE_READER",
            "DATA_WRITER", "FLAT_FILE_WRITER",
            "HASH_JOIN", "EXT_HASH_JOIN",
            "MERGE_JOIN", "EXT_MERGE_JOIN",
            "SORTED_JOIN", "EXT_MERGE_JOIN");
    private static final Set<String> NOT_ATTRIBUTES =
            Set.of("id", "type", "guiName", "guiX", "guiY", "guiWidth", "guiHeight");
    private static final Set<String> NOT_SETTINGS = Set.of(
            "enabled", "passThroughInputPort", "passThroughOutputPort", "debugInput", "debugOutput", "guiDescription");

    private final String id;
    private final String writtenType;
    private final String type;
    private final int phase;
    private final String name;
    private final Map<String, String> attributes;
    private final Parameters parameters;
    private final XmlElement element;

    /** A node made from scratch. Give {@code attributes} a defined order, as it is the order in the file. */
    public Node(String id, String type, int phase, String name, Map<String, String> attributes) {
        this(id, type, phase, name, attributes, Parameters.NONE, XmlElement.of("Node"));
    }

    private Node(
            String id,
            String writtenType,
            int phase,
            String name,
            Map<String, String> attributes,
            Parameters parameters,
            XmlElement element) {
        String resolvedType = parameters.resolveShown(writtenType);
        this.id = id;
        this.writtenType = writtenType;
        this.type = ALIASES.getOrDefault(resolvedType, resolvedType);
        this.phase = phase;
        this.name = name;
        this.attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
        this.parameters = parameters;
        this.element = element;
    }

    public static Node read(XmlElement element, int phase, Parameters parameters) {
        Map<String, String> attributes = element.properties();
        String id = parameters.resolveShown(attributes.getOrDefault("id", ""));
        String type = attributes.getOrDefault("type", "");
        String name = attributes.getOrDefault("guiName", id);
        attributes.keySet().removeAll(NOT_ATTRIBUTES);
        return new Node(id, type, phase, name, attributes, parameters, element);
    }

    public String id() {
        return id;
    }

    /** The component type, with parameters resolved and an alias replaced by its current name. */
    public String type() {
        return type;
    }

    /** Whether {@code typeName} is its type, or an alias of it. */
    public boolean hasType(String typeName) {
        return type.equals(ALIASES.getOrDefault(typeName, typeName));
    }

    /** The type as in the file, and as it is written back. */
    public String writtenType() {
        return writtenType;
    }

    public int phase() {
        return phase;
    }

    /** The display name, or the id if there is none. */
    public String name() {
        return name;
    }

    /** All but the id, type, name and position. */
    @Override
    public Map<String, String> attributes() {
        return attributes;
    }

    /** The attributes that the component itself reads: without {@code enabled} and others that only the graph does. */
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>(attributes);
        settings.keySet().removeAll(NOT_SETTINGS);
        return settings;
    }

    @Override
    public Parameters parameters() {
        return parameters;
    }

    /** The element that it was read from, or an empty one. */
    public XmlElement element() {
        return element;
    }

    /** The child elements that are not attributes, such as XML_EXTRACT's Mapping. */
    public List<XmlElement> children() {
        return element.children().stream().filter(child -> !child.isAttr()).toList();
    }

    /** Whether a parameter decides if it runs or what it is. */
    public boolean isSwitched() {
        return writtenType.contains("${") || raw("enabled").orElse("").contains("${");
    }

    public Node withId(String newId) {
        return new Node(newId, writtenType, phase, name, attributes, parameters, element);
    }

    public Node withType(String newType) {
        return new Node(id, newType, phase, name, attributes, parameters, element);
    }

    public Node withPhase(int newPhase) {
        return new Node(id, writtenType, newPhase, name, attributes, parameters, element);
    }

    public Node withName(String newName) {
        return new Node(id, writtenType, phase, newName, attributes, parameters, element);
    }

    public Node withAttributes(Map<String, String> raw) {
        return new Node(id, writtenType, phase, name, raw, parameters, element);
    }

    public Node withParameters(Parameters other) {
        return new Node(id, writtenType, phase, name, attributes, other, element);
    }

    /** This node with the values in its {@link #children} and its body text changed. */
    public Node mapChildren(UnaryOperator<String> change) {
        return new Node(id, writtenType, phase, name, attributes, parameters, element.mapValues(change));
    }

    public Node with(String key, String raw) {
        Map<String, String> changed = new LinkedHashMap<>(attributes);
        changed.put(key, raw);
        return withAttributes(changed);
    }

    public Node without(String... keys) {
        Map<String, String> changed = new LinkedHashMap<>(attributes);
        Arrays.stream(keys).forEach(changed::remove);
        return withAttributes(changed);
    }

    /** This node as XML, without a position. Attributes are sorted by name, as the Designer sorts them. */
    public XmlElement toElement() {
        Map<String, String> all = new TreeMap<>(attributes);
        all.putAll(Map.of("id", id, "type", writtenType, "guiName", name));
        XmlElement written = XmlElement.withProperties("Node", all).plus(children());
        // Old components such as DB_EXECUTE may hold their code as the element's own text.
        List<XmlContent> content = new ArrayList<>(written.content());
        if (!element.text().isBlank()) {
            content = new ArrayList<>(written.parts());
            content.add(0, new XmlContent.Text(element.text(), true));
        }
        return new XmlElement("Node", written.attributes(), content, element.line());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Node node
                && id.equals(node.id)
                && type.equals(node.type)
                && phase == node.phase
                && name.equals(node.name)
                && attributes.equals(node.attributes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, type, phase);
    }

    /** Leaves the attributes out, as they may be secret. */
    @Override
    public String toString() {
        return id + " (" + type + ")";
    }
}
