package org.trefoil.document.build;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.trefoil.document.Edge;
import org.trefoil.document.Node;
import org.trefoil.document.xml.XmlContent;
import org.trefoil.document.xml.XmlElement;

/** Writes nodes and edges as Phase elements. */
public final class PhaseElements {
    private PhaseElements() {}

    /** An edge goes in the phase of the node that writes to it, as in the engine. */
    public static List<XmlElement> toElements(
            Collection<Node> nodes, Collection<Edge> edges, Function<Node, XmlElement> nodeElement) {
        Map<Integer, List<XmlElement>> phases = new TreeMap<>();
        Map<String, List<XmlElement>> phaseOfNode = new HashMap<>();
        for (Node node : nodes) {
            List<XmlElement> phase = phases.computeIfAbsent(node.phase(), number -> new ArrayList<>());
            phase.add(nodeElement.apply(node));
            phaseOfNode.put(node.id(), phase);
        }
        edges.forEach(edge -> requireNonNull(phaseOfNode.get(edge.from())).add(edge.toElement()));
        if (phases.isEmpty()) {
            phases.put(0, List.of());
        }
        return phases.entrySet().stream()
                .map(phase -> XmlElement.of("Phase")
                        .with("number", phase.getKey().toString())
                        .withLines(phase.getValue()))
                .toList();
    }

    /** What a Graph element holds besides Global, phases and edges. */
    public static List<XmlContent> otherParts(XmlElement graph) {
        Set<String> known = Set.of("Global", "Phase", "Edge");
        return graph.parts().stream()
                .filter(part -> !(part instanceof XmlElement element && known.contains(element.name())))
                .toList();
    }
}
