package org.trefoil.incremental;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;

/**
 * An incremental graph, and how it came about.
 *
 * @param provenance by the id of each node of {@code graph}
 * @param stateDirectory a raw URL, or empty if the graph keeps no state
 * @param files the text of each new file that the graph links, by its URL in the project
 */
public record Derived(
        GraphBuilder graph,
        Plan before,
        Plan after,
        Map<String, Provenance> provenance,
        List<Decision> decisions,
        Optional<String> stateDirectory,
        Map<String, String> files) {}
