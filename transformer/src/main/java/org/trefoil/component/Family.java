package org.trefoil.component;

import java.util.Set;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/** How the components of one family lift to operators, and how their keys take one more field. */
interface Family {
    Set<String> types();

    /** The attributes whose meaning is known. Any other makes a node opaque. */
    Set<String> attributes(String type);

    /** Throws {@link NotUnderstood} if the node must stay opaque. */
    Operator lift(Placement placement);

    /**
     * Changes {@code node}, which is {@code step}'s, so that rows that differ in the new last field of its inputs never
     * meet. Inputs that must be sorted are so by the old key, then by that field in the direction of the key's first.
     */
    default Node separate(Step step, Node node, String field) {
        return node;
    }

    /** Changes {@code node} for records of other names, so that each result has the new field of a row that it stems from. */
    default Node follow(Step step, Node node, String field) {
        return node;
    }
}
