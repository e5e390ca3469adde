package org.trefoil.document.subgraph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.trefoil.diagnostic.Limits;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.Resource;
import org.trefoil.document.Wiring;
import org.trefoil.document.build.GlobalElement;
import org.trefoil.document.build.PhaseElements;
import org.trefoil.document.build.UniqueNames;
import org.trefoil.document.read.SubgraphPort;
import org.trefoil.document.xml.XmlContent;
import org.trefoil.document.xml.XmlElement;

/** A caller's nodes, edges and Global element, into which subgraphs are put one by one. */
final class Inliner {
    private static final String NO_ROWS = "//#CTL2\nfunction integer generate() {\n\treturn SKIP;\n}\n";

    private final Graph caller;
    private final GlobalElement globals;
    private final ParameterScope scope;
    private final Map<Resource.Kind, UniqueNames> resourceNames = new HashMap<>();

    private final Wiring wiring;
    private final PhaseShift phases;
    private final boolean hasSwitches;
    private final Set<String> referencedEdges = new HashSet<>();
    private long nodeCount;

    Inliner(Graph caller, boolean copiesFromFiles) {
        this.caller = caller;
        globals = new GlobalElement(caller);
        scope = new ParameterScope(caller, copiesFromFiles);
        phases = new PhaseShift(caller);
        hasSwitches = !caller.switchedNodes().isEmpty();
        for (Resource.Kind kind : Resource.Kind.values()) {
            UniqueNames names = new UniqueNames();
            caller.resources(kind).forEach(resource -> names.reserve(resource.name()));
            resourceNames.put(kind, names);
        }
        caller.writtenNodes().forEach(node -> globals.ids().reserve(node.id()));
        nodeCount = caller.writtenNodes().size();
        wiring = new Wiring(caller.writtenEdges());
        for (Edge edge : caller.writtenEdges()) {
            globals.ids().reserve(edge.id());
            edge.metadataRef().ifPresent(referencedEdges::add);
        }
    }

    boolean isEmpty() {
        return phases.isEmpty();
    }

    /** Returns the new id of each node of the subgraph. If it throws, the graph is as it was. */
    Map<String, String> inline(SubgraphCall call) {
        call.checkInlinable();
        String callId = call.node().id();
        Node input = call.boundary(SubgraphPort.INPUT);
        Node output = call.boundary(SubgraphPort.OUTPUT);
        checkPorts(call, input, output);
        List<Integer> ownPhases =
                call.body().stream().map(Node::phase).distinct().sorted().toList();
        Unexpandable.unless(
                ownPhases.size() <= 1 || !hasSwitches, "it has phases, and parameters switch the caller's nodes");
        ParameterScope.Import parameters = scope.new Import(call);
        GlobalImport imported = new GlobalImport(call, globals, resourceNames, parameters);
        Map<String, String> ids = new HashMap<>();
        call.subgraph().writtenNodes().forEach(node -> ids.put(node.id(), prefixed(callId, node.id())));
        call.subgraph().writtenEdges().forEach(edge -> ids.put(edgeKey(edge.id()), prefixed(callId, edge.id())));
        UnaryOperator<String> newId = id -> ids.getOrDefault(id, id);

        List<Node> body = new ArrayList<>();
        for (Node node : call.body()) {
            XmlElement element = node.toElement().mapValues(parameters::translate);
            body.add(Node.read(element, ownPhases.indexOf(node.phase()), Parameters.NONE)
                    .withAttributes(imported.translate(node.attributes()))
                    .withId(newId.apply(node.id()))
                    .withName(call.node().name() + ": " + node.name()));
        }
        List<Edge> inner = new ArrayList<>();
        for (Edge edge : call.subgraph().writtenEdges()) {
            Map<String, String> attributes = imported.translate(edge.attributes());
            edge.metadataRef().ifPresent(id -> {
                referencedEdges.add(newId.apply(edgeKey(id)));
                attributes.put("metadataRef", "#//" + newId.apply(edgeKey(id)));
            });
            inner.add(new Edge(
                    newId.apply(edgeKey(edge.id())),
                    newId.apply(edge.from()),
                    edge.fromPort(),
                    newId.apply(edge.to()),
                    edge.toPort(),
                    edge.schema(),
                    edge.metadataId().map(imported::id),
                    attributes));
        }
        nodeCount += body.size();
        Limits.NODES.check(nodeCount, caller.file());

        imported.commit();
        inner.forEach(wiring::put);
        int lastPhase = Math.max(ownPhases.size() - 1, 0);
        body.addAll(joinInputs(call, newId.apply(input.id())));
        body.addAll(joinOutputs(call, newId.apply(output.id()), lastPhase, Set.copyOf(ids.values())));
        wiring.disconnect(callId);
        phases.replace(callId, body, lastPhase + 1);
        return ids;
    }

    private static String edgeKey(String id) {
        return "edge " + id;
    }

    private String prefixed(String callId, String id) {
        return globals.ids().fresh(callId + "_" + id);
    }

    private void checkPorts(SubgraphCall call, Node input, Node output) {
        String id = call.node().id();
        Graph subgraph = call.subgraph();
        boolean allLive = wiring.inputs(id).size() == caller.inputs(id).size()
                && wiring.outputs(id).size() == caller.outputs(id).size();
        Unexpandable.unless(allLive || !hasSwitches, "a parameter may decide which of its ports are connected");
        Unexpandable.unless(
                subgraph.inputs(input.id()).isEmpty()
                        && subgraph.outputs(output.id()).isEmpty(),
                "it has nodes outside its boundary that are not marked as debug nodes");
        caller.inputs(id)
                .forEach(edge -> Unexpandable.unless(
                        subgraph.output(input.id(), edge.toPort()).isPresent(),
                        "it has no input port " + edge.toPort()));
        caller.outputs(id)
                .forEach(edge -> Unexpandable.unless(
                        subgraph.input(output.id(), edge.fromPort()).isPresent(),
                        "it has no output port " + edge.fromPort()));
        for (Edge edge : subgraph.outputs(input.id())) {
            boolean vanishes = caller.input(id, edge.fromPort()).isEmpty()
                    && !port(call, true, edge.fromPort()).keepEdge();
            Unexpandable.unless(
                    !vanishes
                            || !edge.to().equals(output.id())
                            || caller.output(id, edge.toPort()).isEmpty(),
                    "nothing leads to its output port " + edge.toPort());
        }
        subgraph.outputs(input.id())
                .forEach(edge -> Unexpandable.unless(
                        caller.input(id, edge.fromPort()).isPresent()
                                || !port(call, true, edge.fromPort()).required(),
                        "its required input port " + edge.fromPort() + " has no edge"));
        subgraph.inputs(output.id())
                .forEach(edge -> Unexpandable.unless(
                        caller.output(id, edge.toPort()).isPresent()
                                || !port(call, false, edge.toPort()).required(),
                        "its required output port " + edge.toPort() + " has no edge"));
    }

    private static SubgraphPort port(SubgraphCall call, boolean input, int number) {
        return SubgraphPort.of(call.subgraph().document(), input, number);
    }

    /** Returns the nodes that stand in for ports. */
    private List<Node> joinInputs(SubgraphCall call, String boundary) {
        List<Node> added = new ArrayList<>();
        String id = call.node().id();
        for (Edge inner : wiring.outputs(boundary)) {
            int port = inner.fromPort();
            Optional<Edge> outer = caller.input(id, port).flatMap(live -> wiring.input(id, port));
            if (outer.isPresent()) {
                join(outer.get(), inner, () -> standIn(call, "SIMPLE_COPY", "input " + port, 0, added));
            } else if (port(call, true, port).keepEdge()) {
                wiring.put(inner.startingAt(standIn(call, "DATA_GENERATOR", "no input " + port, 0, added), 0));
            } else {
                wiring.remove(inner);
            }
        }
        return added;
    }

    private List<Node> joinOutputs(SubgraphCall call, String boundary, int phase, Set<String> own) {
        List<Node> added = new ArrayList<>();
        String id = call.node().id();
        for (Edge inner : wiring.inputs(boundary)) {
            int port = inner.toPort();
            Optional<Edge> outer = caller.output(id, port).flatMap(live -> wiring.output(id, port));
            if (outer.isPresent()) {
                join(inner, outer.get(), () -> standIn(call, "SIMPLE_COPY", "output " + port, phase, added));
            } else if (port(call, false, port).keepEdge() || !own.contains(inner.from())) {
                wiring.put(inner.endingAt(standIn(call, "TRASH", "unused output " + port, phase, added), 0));
            } else {
                wiring.remove(inner);
            }
        }
        return added;
    }

    /** Makes one edge of two. Where each has metadata of its own, rows pass by position, so a copy stays between. */
    private void join(Edge first, Edge second, Supplier<String> copy) {
        boolean differ = first.metadataId().isPresent()
                && second.metadataId().isPresent()
                && !first.metadataId().equals(second.metadataId());
        if (differ
                || referencedEdges.contains(second.id())
                || first.metadataRef().isPresent()
                || second.metadataRef().isPresent()) {
            String between = copy.get();
            wiring.put(first.endingAt(between, 0));
            wiring.put(second.startingAt(between, 0));
        } else {
            Edge typed = first.metadataId().isPresent() ? first : second;
            wiring.remove(second);
            wiring.put(first.endingAt(second.to(), second.toPort()).withMetadata(typed.schema(), typed.metadataId()));
        }
    }

    private String standIn(SubgraphCall call, String type, String role, int phase, List<Node> added) {
        Map<String, String> attributes =
                type.equals("DATA_GENERATOR") ? Map.of("recordsNumber", "1", "generate", NO_ROWS) : Map.of();
        String id = prefixed(call.node().id(), role.toUpperCase(Locale.ROOT));
        added.add(new Node(id, type, phase, call.node().name() + ": " + role, attributes));
        return id;
    }

    /** The Graph element with all subgraphs so far. */
    XmlElement toElement() {
        XmlElement root = caller.document().root();
        List<XmlContent> parts = new ArrayList<>(List.of(globals.toElement()));
        parts.addAll(PhaseElements.toElements(phases.nodes(), wiring.edges(), Node::toElement));
        parts.addAll(PhaseElements.otherParts(root));
        return root.withLines(parts);
    }
}
