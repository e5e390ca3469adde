package org.trefoil.document.subgraph;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Node;
import org.trefoil.document.Reading;
import org.trefoil.document.read.GraphReader;

/**
 * Replaces SUBGRAPH nodes by the nodes of their files. The result's document holds those nodes, so it can be run and
 * emitted like any other. A call that cannot be expanded safely stays, and {@link Graph#unexpandedSubgraphs} says why.
 */
public final class Subgraphs {
    static final String TYPE = "SUBGRAPH";

    private final Deque<Path> callers = new ArrayDeque<>();
    private final boolean copiesFromFiles;
    private int calls;

    private Subgraphs(boolean copiesFromFiles) {
        this.copiesFromFiles = copiesFromFiles;
    }

    /** The graph itself if it calls no subgraph. A recursive call or a missing file is a problem of reading. */
    public static Graph expand(Graph graph) {
        return new Subgraphs(true).expandAll(graph);
    }

    /** As {@link #expand}, but a call stays if a value would have to be copied out of a parameter file. */
    public static Graph expandKeepingParameterFiles(Graph graph) {
        return new Subgraphs(false).expandAll(graph);
    }

    private Graph expandAll(Graph graph) {
        List<Node> callNodes =
                graph.nodes().stream().filter(node -> node.type().equals(TYPE)).toList();
        if (callNodes.isEmpty()) {
            return graph;
        }
        Reading reading = new Reading(graph.document(), graph.project(), graph.options());
        reading.files().addAll(graph.files());
        reading.diagnostics().addAll(graph.diagnostics());
        Inliner inliner = new Inliner(graph, copiesFromFiles);
        Map<String, String> unexpanded = new HashMap<>();
        callers.push(graph.file());
        try {
            for (Node node : callNodes) {
                try {
                    SubgraphCall call = load(graph, node);
                    reading.files().addAll(call.subgraph().files());
                    Map<String, String> ids = inliner.inline(call);
                    call.subgraph().unexpandedSubgraphs().forEach((id, reason) -> unexpanded.put(ids.get(id), reason));
                } catch (Unexpandable e) {
                    unexpanded.put(node.id(), e.reason());
                } catch (TrefoilException e) {
                    Diagnostic found = e.diagnostic();
                    reading.problem(found.file() == null ? TrefoilException.badInput(graph.at(node, found)) : e);
                    unexpanded.put(node.id(), found.cause());
                }
            }
        } finally {
            callers.pop();
        }
        GraphDocument document =
                inliner.isEmpty() ? graph.document() : GraphDocument.of(inliner.toElement(), graph.file());
        return GraphReader.read(
                new Reading(document, graph.project(), graph.options(), reading.files(), reading.diagnostics()),
                unexpanded);
    }

    private SubgraphCall load(Graph caller, Node node) {
        String url = node.resolved("jobURL").orElse("");
        if (caller.project().localPath(url).isEmpty()) {
            throw new Unexpandable("its jobURL is not one local file");
        }
        Path file = caller.project().linked(node.raw("jobURL").orElseThrow(), caller.parameters(), "subgraph");
        if (callers.contains(file)) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "recursive-subgraph",
                    "The subgraph " + caller.project().url(file) + " calls itself, directly or through others",
                    "Remove one of the calls"));
        }
        Limits.SUBGRAPH_DEPTH.check(callers.size(), file);
        Limits.SUBGRAPH_CALLS.check(++calls, file);
        SubgraphCall call = SubgraphCall.read(
                caller, node, GraphDocument.of(caller.project().xml(file), file));
        return new SubgraphCall(caller, node, expandAll(call.subgraph()));
    }
}
