package org.trefoil.document;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Schema;

/** An immutable graph as the engine would run it: disabled nodes gone, metadata propagated, no cycle. */
public final class Graph {
    /** What kind of job a file is. */
    public enum Nature {
        GRAPH,
        SUBGRAPH,
        JOBFLOW,
        /** A data service or a profiler job. */
        OTHER
    }

    private static final Set<String> KNOWN_GLOBALS = Set.of(
            "Metadata",
            "MetadataGroup",
            "Connection",
            "LookupTable",
            "Sequence",
            "Property",
            "GraphParameters",
            "Dictionary",
            "Note",
            "RichTextNote",
            "ExecutionConfig",
            "inputPorts",
            "outputPorts");

    private final Reading reading;
    private final Parameters parameters;
    private final Map<String, Metadata> metadata;
    private final List<Resource> resources;
    private final List<Node> writtenNodes;
    private final List<Edge> writtenEdges;
    private final List<Node> nodes;
    private final Map<String, Node> nodesById = new HashMap<>();
    private final List<Edge> edges;
    private final Wiring wiring;
    private final List<Node> disabled;
    private final Map<String, String> unexpanded;

    public Graph(
            Reading reading,
            Parameters parameters,
            Map<String, Metadata> metadata,
            List<Resource> resources,
            List<Node> writtenNodes,
            List<Edge> writtenEdges,
            List<Node> nodes,
            Wiring wiring,
            List<Node> disabled,
            Map<String, String> unexpanded) {
        this.reading = reading;
        this.parameters = parameters;
        this.metadata = Collections.unmodifiableMap(metadata);
        this.resources = List.copyOf(resources);
        this.writtenNodes = List.copyOf(writtenNodes);
        this.writtenEdges = List.copyOf(writtenEdges);
        this.nodes = List.copyOf(nodes);
        this.wiring = wiring;
        this.edges = nodes.stream()
                .flatMap(node -> wiring.outputs(node.id()).stream())
                .toList();
        this.disabled = disabled;
        this.unexpanded = Collections.unmodifiableMap(new TreeMap<>(unexpanded));
        nodes.forEach(node -> nodesById.put(node.id(), node));
    }

    /** The absolute path. */
    public Path file() {
        return document().file();
    }

    public GraphDocument document() {
        return reading.document();
    }

    public Project project() {
        return reading.project();
    }

    public ReadOptions options() {
        return reading.options();
    }

    public String name() {
        return document().root().attribute("name").orElseGet(() -> String.valueOf(file().getFileName()));
    }

    public Nature nature() {
        String byExtension = file().toString().endsWith("jbf") ? "jobflow" : "graph";
        return switch (document().root().attribute("nature").orElse(byExtension).toLowerCase(Locale.ROOT)) {
            case "", "graph", "etlgraph" -> Nature.GRAPH;
            case "subgraph" -> Nature.SUBGRAPH;
            case "jobflow", "subjobflow" -> Nature.JOBFLOW;
            default -> Nature.OTHER;
        };
    }

    public Parameters parameters() {
        return parameters;
    }

    /** The nodes that run, by phase and so that every edge points forwards. */
    public List<Node> nodes() {
        return nodes;
    }

    /** A node that runs. */
    public Optional<Node> node(String id) {
        return Optional.ofNullable(nodesById.get(id));
    }

    /** The edges that carry rows, in the order of their writers and ports. */
    public List<Edge> edges() {
        return edges;
    }

    /** In port order. Ports may have gaps. */
    public List<Edge> inputs(String node) {
        return wiring.inputs(node);
    }

    /** In port order. Ports may have gaps. */
    public List<Edge> outputs(String node) {
        return wiring.outputs(node);
    }

    public Optional<Edge> input(String node, int port) {
        return wiring.input(node, port);
    }

    public Optional<Edge> output(String node, int port) {
        return wiring.output(node, port);
    }

    /** The numbers of the phases that have nodes, ascending. */
    public List<Integer> phases() {
        return nodes.stream().map(Node::phase).distinct().sorted().toList();
    }

    /** All nodes in file order, disabled ones included. */
    public List<Node> writtenNodes() {
        return writtenNodes;
    }

    /** All edges in file order, with only the metadata that they name themselves. */
    public List<Edge> writtenEdges() {
        return writtenEdges;
    }

    /**
     * The written nodes that are disabled, or blocked by {@code enabled="trash"}. One that still swallows rows is also
     * among {@link #nodes}, as a TRASH.
     */
    public List<Node> disabledNodes() {
        return disabled;
    }

    /** The written nodes with a parameter in {@code enabled} or {@code type}. One without a value counts as enabled. */
    public List<Node> switchedNodes() {
        return writtenNodes.stream().filter(Node::isSwitched).toList();
    }

    /**
     * The parameters that decide which nodes run, their types and phases, how edges join them and which metadata edges
     * name. This graph's shape holds only for the values that they have now.
     */
    public SortedSet<String> shapingParameters() {
        SortedSet<String> names = new TreeSet<>();
        Map.of(
                        "Phase",
                        List.of("number"),
                        "Node",
                        List.of("id", "type", "enabled", "passThroughInputPort", "passThroughOutputPort"),
                        "Edge",
                        List.of("fromNode", "toNode", "metadata"))
                .forEach((tag, keys) -> document().root().descendants(tag).stream()
                        .map(XmlElement::properties)
                        .flatMap(attributes -> keys.stream().map(key -> attributes.getOrDefault(key, "")))
                        .forEach(raw -> names.addAll(parameters.transitiveReferences(raw))));
        return names;
    }

    /** By id, in file order. */
    public Map<String, Metadata> metadata() {
        return metadata;
    }

    public Optional<Schema> schema(String metadataId) {
        return Optional.ofNullable(metadata.get(metadataId)).flatMap(Metadata::schema);
    }

    public List<Resource> resources() {
        return resources;
    }

    public List<Resource> resources(Resource.Kind kind) {
        return resources.stream().filter(resource -> resource.kind() == kind).toList();
    }

    public Optional<Resource> resource(Resource.Kind kind, String id) {
        return resources(kind).stream()
                .filter(resource -> resource.id().equals(id))
                .findFirst();
    }

    /** The name of the first child of Global whose meaning is not known. */
    public Optional<String> unknownGlobal() {
        return document().global().children().stream()
                .map(XmlElement::name)
                .filter(name -> !KNOWN_GLOBALS.contains(name))
                .findFirst();
    }

    /** The graph's file and every file that reading it opened. Code files are listed by {@link Code#files}. */
    public List<Path> files() {
        return List.copyOf(reading.files());
    }

    /** What tolerant reading found wrong. A graph with any is incomplete, and must not be rewritten or run. */
    public List<Diagnostic> diagnostics() {
        return List.copyOf(reading.diagnostics());
    }

    /** After expansion, the SUBGRAPH nodes that stayed, each with the reason. */
    public Map<String, String> unexpandedSubgraphs() {
        return unexpanded;
    }

    /**
     * A node's code, from the attribute {@code inlineKey} or else from the file in {@code urlKey}.
     *
     * @throws TrefoilException if that file cannot be read, in tolerant mode too
     */
    public Optional<Code> code(Node node, String inlineKey, String urlKey, String charsetKey) {
        return Code.of(this, node, inlineKey, urlKey, charsetKey);
    }

    /** Places a diagnostic at a node of this graph. */
    public Diagnostic at(Node node, Diagnostic diagnostic) {
        return diagnostic.in(file()).atLine(node.element().line()).atNode(node.id());
    }
}
