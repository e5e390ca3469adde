package org.trefoil.report;

import java.util.List;
import java.util.Optional;
import org.trefoil.diagnostic.Diagnostic;

/**
 * Graphs before and after a rewrite, whether it was made or only tried.
 *
 * @param command explain, incremental or merge
 * @param summary sentences
 * @param problems what keeps the graph from being rewritten
 */
public record GraphReport(
        String command,
        List<String> summary,
        List<Diagnostic> problems,
        List<Finding> findings,
        Optional<State> state,
        List<GraphView> before,
        List<GraphView> after)
        implements Report {

    static final String EXPLAIN = "explain";

    /**
     * A decision about some nodes of the original graphs.
     *
     * @param fallback whether less was done than was asked for
     */
    public record Finding(String choice, List<String> nodes, String reason, boolean fallback) {}

    /**
     * What the new graph keeps between runs.
     *
     * @param directory a URL of the graph
     */
    public record State(String directory, List<String> contents) {}

    String title() {
        List<String> files = before.stream().map(GraphView::file).toList();
        return "trefoil " + command + ": " + English.some(files);
    }
}
