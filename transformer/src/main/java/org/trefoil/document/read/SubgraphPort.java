package org.trefoil.document.read;

import java.util.Optional;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Node;
import org.trefoil.document.xml.XmlElement;

/**
 * What a subgraph declares about one of its ports.
 *
 * @param keepEdge whether the edge inside stays when the caller leaves an optional port unconnected
 * @param connected whether it counts as connected when the subgraph runs by itself
 */
public record SubgraphPort(boolean required, boolean keepEdge, boolean connected) {
    public static final String INPUT = "SUBGRAPH_INPUT";
    public static final String OUTPUT = "SUBGRAPH_OUTPUT";

    public static SubgraphPort of(GraphDocument subgraph, boolean input, int number) {
        XmlElement port = subgraph.global().child(input ? "inputPorts" : "outputPorts").stream()
                .flatMap(ports -> ports.children("singlePort").stream())
                .filter(single -> single.attribute("name").equals(Optional.of(String.valueOf(number))))
                .findFirst()
                .orElseGet(() -> XmlElement.of("singlePort"));
        return new SubgraphPort(
                flag(port, "required", true), flag(port, "keepEdge", false), flag(port, "connected", true));
    }

    private static boolean flag(XmlElement port, String key, boolean otherwise) {
        return port.attribute(key).map(Boolean::parseBoolean).orElse(otherwise);
    }

    public static boolean isBoundary(Node node) {
        return node.type().equals(INPUT) || node.type().equals(OUTPUT);
    }
}
