package org.trefoil.document.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.Suggestions;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Edge;
import org.trefoil.document.Metadata;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.Reading;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Schema;

/** The nodes and edges of a document in file order, disabled ones included, with only the metadata that edges name. */
record WrittenGraph(List<Node> nodes, List<Edge> edges, Map<String, Integer> edgeLines) {
    private static final Pattern END = Pattern.compile("([^:]+):(\\d{1,9})");
    private static final Set<String> NOT_EDGE_ATTRIBUTES =
            Set.of("id", "fromNode", "toNode", "metadata", "inPort", "outPort", "router", "persistedImplicitMetadata");

    private record Port(String node, int number, String side) {}

    static WrittenGraph read(Reading reading, Parameters parameters, Map<String, Metadata> metadata) {
        Map<String, Node> nodes = readNodes(reading, parameters);
        List<Edge> edges = new ArrayList<>();
        Map<String, Integer> lines = new HashMap<>();
        Map<Port, String> usedPorts = new HashMap<>();
        for (XmlElement element : reading.document().root().descendants("Edge")) {
            reading.attempt(element, () -> {
                parameters.admit(element);
                Map<String, String> attributes = element.properties();
                UnaryOperator<String> value = key -> parameters.resolveShown(attributes.getOrDefault(key, ""));
                String id = value.apply("id");
                if (id.isEmpty()) {
                    throw incomplete("An edge has no id");
                }
                if (lines.putIfAbsent(id, element.line()) != null) {
                    throw TrefoilException.badInput(duplicate("edge", id));
                }
                Port from = port(id, value.apply("fromNode"), "Output", nodes, usedPorts);
                Port to = port(id, value.apply("toNode"), "Input", nodes, usedPorts);
                Optional<String> metadataId =
                        Optional.of(value.apply("metadata")).filter(text -> !text.isEmpty());
                Optional<Schema> schema = metadataId.flatMap(wanted -> schema(reading, element, wanted, metadata));
                attributes.keySet().removeIf(key -> NOT_EDGE_ATTRIBUTES.contains(key) || key.startsWith("gui"));
                usedPorts.putAll(Map.of(from, id, to, id));
                return edges.add(new Edge(
                        id, from.node(), from.number(), to.node(), to.number(), schema, metadataId, attributes));
            });
        }
        return new WrittenGraph(List.copyOf(nodes.values()), List.copyOf(edges), lines);
    }

    private static Map<String, Node> readNodes(Reading reading, Parameters parameters) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        for (XmlElement phase : reading.document().root().descendants("Phase")) {
            int number =
                    reading.attempt(phase, () -> phaseNumber(phase, parameters)).orElse(0);
            for (XmlElement element : phase.children()) {
                if (element.name().equalsIgnoreCase("Node")) {
                    Limits.NODES.check(nodes.size() + 1L, reading.document().file());
                    reading.attempt(element, () -> add(Node.read(element, number, parameters), nodes));
                }
            }
        }
        return nodes;
    }

    private static Node add(Node node, Map<String, Node> nodes) {
        node.parameters().admit(node.element());
        if (node.id().isEmpty() || node.type().isEmpty()) {
            throw incomplete(node.id().isEmpty() ? "A node has no id" : "Node " + node.id() + " has no type");
        }
        if (nodes.putIfAbsent(node.id(), node) != null) {
            throw TrefoilException.badInput(duplicate("node", node.id()));
        }

        return node;
    }

    private static int phaseNumber(XmlElement phase, Parameters parameters) {
        try {
            return Integer.parseInt(parameters.resolve(phase.attribute("number").orElse("")));
        } catch (NumberFormatException e) {
            throw incomplete("A phase has no whole number");
        }
    }

    private static Port port(String edge, String text, String side, Map<String, Node> nodes, Map<Port, String> used) {
        Matcher end = END.matcher(text);
        if (!end.matches()) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "dangling-edge", "Edge " + edge + " has the end '" + text + "'", "Write each end as NODE:PORT"));
        }
        Port port = new Port(end.group(1), Integer.parseInt(end.group(2)), side);
        if (!nodes.containsKey(port.node())) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "dangling-edge",
                    "Edge " + edge + " names the node " + port.node() + ", which does not exist",
                    Suggestions.remedy(port.node(), nodes.keySet())));
        }
        if (used.containsKey(port)) {
            throw TrefoilException.badInput(Diagnostic.of(
                            "port-used-twice",
                            side + " port " + port.number() + " has the edges " + used.get(port) + " and " + edge,
                            "Move one of them to another port")
                    .atNode(port.node()));
        }
        return port;
    }

    private static Optional<Schema> schema(Reading reading, XmlElement edge, String id, Map<String, Metadata> all) {
        Metadata metadata = all.get(id);
        if (metadata == null) {
            reading.problem(
                    edge.line(),
                    Diagnostic.of(
                            "unknown-metadata",
                            "An edge names the metadata " + id + ", which does not exist",
                            Suggestions.remedy(id, all.keySet())));
            return Optional.empty();
        }
        return metadata.schema();
    }

    static Diagnostic duplicate(String what, String id) {
        return Diagnostic.of("duplicate-id", "The " + what + " id " + id + " is used twice", "Rename one of them");
    }

    private static TrefoilException incomplete(String cause) {
        return TrefoilException.badInput(Diagnostic.of("missing-attribute", cause, "Add it"));
    }
}
