package org.trefoil.merge.batch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.emit.WatchedFile;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.merge.result.Renamed;
import org.trefoil.settings.Settings;

/**
 * Graphs one after the other in the phases of one, with their names kept apart. It does what the batch does, and
 * shares nothing yet. Its phases are called times, to tell them from those of the merged graph.
 *
 * @param graph without the nodes that are disabled or that parameters switch
 * @param settings with the declared stages under their new ids
 * @param origins by node id
 * @param graphAt by time, the number of the graph that runs then
 * @param sameStage by node id, the number of the group of stages that are declared equal
 * @param whyUntouched why no node may be shared or moved, as a phrase that follows its name
 */
public record Combination(
        Graph graph,
        Settings settings,
        Map<String, NodeRef> origins,
        List<Integer> graphAt,
        Map<String, Integer> sameStage,
        AsWritten asWritten,
        List<Renamed> renamed,
        Guarded guarded,
        Optional<String> whyUntouched) {
    /**
     * The files that must stay as they are.
     *
     * @param always those that count even if one graph stands alone, and nothing in it is shared or moved
     */
    public record Guarded(List<WatchedFile> all, List<WatchedFile> always) {}

    /**
     * What goes into the merged graph unchanged but for its names and phases.
     *
     * @param edges those between the switched nodes
     */
    public record AsWritten(List<Node> disabled, List<Node> switched, List<Edge> edges) {}

    public NodeRef origin(Node node) {
        return requireNonNull(origins.get(node.id()));
    }
}
