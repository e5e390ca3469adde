package org.trefoil.settings;

import java.util.List;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;

/**
 * What to share in a merge.
 *
 * @param searchBudget the most rewriting steps to try
 * @param sameFields groups of field names that mean one attribute
 * @param sameStages groups of nodes that compute the same
 * @param overlap the share of pooled rows that are expected to repeat another
 * @param independentTables whether no view, trigger or constraint ties a table to one of another name
 */
public record MergeSettings(
        int minimumLength,
        int searchBudget,
        Weights weights,
        List<String> significantTypes,
        List<String> significantNames,
        List<List<String>> sameFields,
        List<List<Member>> sameStages,
        double overlap,
        boolean independentTables) {
    public static final MergeSettings DEFAULT =
            new MergeSettings(1, 10_000, new Weights(1, 1, 1), List.of(), List.of(), List.of(), List.of(), 0, false);

    public record Weights(double runTime, double resources, double maintenance) {}

    /** A node in a group of equal stages. */
    public record Member(Origin origin, String node) {
        public boolean matches(Graph graph, Node candidate) {
            return Ancestry.aliases(graph, candidate)
                    .anyMatch(alias -> node.equals(alias.node()) && origin.appliesTo(alias.graph()));
        }
    }

    public MergeSettings {
        significantTypes = List.copyOf(significantTypes);
        significantNames = List.copyOf(significantNames);
        sameFields = sameFields.stream().map(List::copyOf).toList();
        sameStages = sameStages.stream().map(List::copyOf).toList();
    }

    public boolean isSignificant(Node node) {
        return significantNames.contains(node.name())
                || significantTypes.stream().anyMatch(node::hasType);
    }
}
