package org.trefoil.document.subgraph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.document.ExecutionConfig;
import org.trefoil.document.Graph;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.Resource;
import org.trefoil.document.read.Enablement;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.read.SubgraphPort;
import org.trefoil.document.xml.XmlContent;
import org.trefoil.document.xml.XmlElement;

/** A SUBGRAPH node, and its file as that call runs it: with its parameters and ports, and without debug nodes. */
record SubgraphCall(Graph caller, Node node, Graph subgraph) {
    private static final String PASSED = "__";
    private static final Set<String> HARMLESS_SETTINGS = Set.of("jobURL", "skipCheckConfig", "executionLabel");
    private static final Set<String> JOB_CONTROL = Set.of("GET_JOB_INPUT", "SET_JOB_OUTPUT");

    static SubgraphCall read(Graph caller, Node node, GraphDocument document) {
        Map<String, String> overrides = new HashMap<>();
        passed(node).forEach((name, raw) -> {
            // What the caller leaves unresolved must not be taken for the subgraph's parameter of that name.
            String value =
                    Parameters.renameReferences(caller.parameters().resolve(raw), unknown -> "caller__" + unknown);
            if (!value.isEmpty()) {
                overrides.put(name, value);
            }
        });
        ReadOptions options = new ReadOptions(overrides, false, caller.options().evaluator());
        List<XmlContent> parts = new ArrayList<>();
        Set<String> debug = document.root().descendants("Node").stream()
                .filter(SubgraphCall::isDebug)
                .flatMap(element -> element.attribute("id").stream())
                .collect(Collectors.toSet());
        for (XmlElement part : document.root().children()) {
            parts.add(part.withLines(part.children().stream()
                    .filter(child -> !isDebug(child) && !touches(child, debug))
                    .map(child -> decidePorts(child, caller, node, document))
                    .toList()));
        }
        GraphDocument asCalled = GraphDocument.of(document.root().withLines(parts), document.file());
        return new SubgraphCall(caller, node, GraphReader.read(asCalled, caller.project(), options));
    }

    /** The raw values that the call gives to the subgraph's parameters. */
    static Map<String, String> passed(Node node) {
        Map<String, String> passed = new LinkedHashMap<>();
        node.attributes().forEach((key, raw) -> {
            if (key.startsWith(PASSED)) {
                passed.put(key.substring(PASSED.length()), raw);
            }
        });
        return passed;
    }

    private static boolean isDebug(XmlElement element) {
        return Stream.of("debugInput", "debugOutput")
                .anyMatch(key -> Boolean.parseBoolean(element.attributes().get(key)));
    }

    private static boolean touches(XmlElement edge, Set<String> nodes) {
        return Stream.of("fromNode", "toNode")
                .flatMap(key -> edge.attribute(key).stream())
                .anyMatch(end -> nodes.contains(end.split(":", -1)[0]));
    }

    private static XmlElement decidePorts(XmlElement element, Graph caller, Node node, GraphDocument document) {
        Matcher condition =
                Enablement.BY_PORT.matcher(element.attribute("enabled").orElse(""));
        if (!condition.matches()) {
            return element;
        }
        boolean input = condition.group(1).equals("Input");
        int port = Integer.parseInt(condition.group(2));
        boolean connected = (input ? caller.input(node.id(), port) : caller.output(node.id(), port)).isPresent();
        boolean enabled = SubgraphPort.of(document, input, port).required()
                || connected == condition.group(3).equals("Connected");
        return element.with("enabled", enabled ? "enabled" : "disabled");
    }

    /** Declines a call whose nodes would behave differently inside the caller. */
    void checkInlinable() {
        Unexpandable.unless(subgraph.nature() == Graph.Nature.SUBGRAPH, "its file is not a subgraph");
        Unexpandable.unless(!node.isSwitched(), "a parameter decides whether it runs");
        ExecutionConfig config = ExecutionConfig.of(subgraph);
        Unexpandable.unless(
                config.bearingOnRows().isEmpty()
                        && !config.mayEncrypt()
                        && config.unknownProperty().isEmpty(),
                "it has execution properties of its own");
        Unexpandable.unless(subgraph.unknownGlobal().isEmpty(), "it has a global element that Trefoil does not know");
        for (String key : node.settings().keySet()) {
            boolean known = key.startsWith(PASSED) || HARMLESS_SETTINGS.contains(key);
            Unexpandable.unless(known || node.raw(key).isEmpty(), "it has the attribute " + key);
        }
        passed(node).forEach((name, raw) -> {
            String value = caller.parameters().resolve(raw);
            Unexpandable.unless(
                    value.indexOf('\\') < 0, "the value for " + name + " has a backslash, which may be an escape");
            Unexpandable.unless(
                    !value.isEmpty()
                            || subgraph.parameters().value(name).orElse("").isEmpty(),
                    "the value for " + name + " is empty, which may select the default");
        });
        for (Node inner : subgraph.writtenNodes()) {
            String enabled = inner.resolved("enabled").orElse("");
            Unexpandable.unless(
                    !JOB_CONTROL.contains(inner.type()), "its node " + inner.id() + " talks to the calling job");
            Unexpandable.unless(
                    !enabled.equalsIgnoreCase("trash")
                            && !Enablement.BY_PORT.matcher(enabled).matches(),
                    "the enabled value of its node " + inner.id() + " would reach into the caller");
        }
        subgraph.resources().forEach(this::checkResource);
    }

    private void checkResource(Resource resource) {
        Unexpandable.unless(
                resource.flag("threadSafeConnection", true), "its " + resource + " commits when the subgraph ends");
        boolean loadsAtStart = resource.kind() == Resource.Kind.LOOKUP_TABLE
                && resource.raw("fileURL").isPresent();
        Unexpandable.unless(
                !loadsAtStart || node.phase() == caller.nodes().get(0).phase(),
                "its " + resource + " would be loaded before the caller's earlier phases");
    }

    /** The SUBGRAPH_INPUT or SUBGRAPH_OUTPUT node. */
    Node boundary(String type) {
        List<Node> found = subgraph.nodes().stream()
                .filter(inner -> inner.type().equals(type))
                .toList();
        Unexpandable.unless(found.size() == 1, "it does not have exactly one " + type);
        return found.get(0);
    }

    /** The subgraph's own nodes, disabled ones included. */
    List<Node> body() {
        return subgraph.writtenNodes().stream()
                .filter(inner -> !SubgraphPort.isBoundary(inner))
                .toList();
    }
}
