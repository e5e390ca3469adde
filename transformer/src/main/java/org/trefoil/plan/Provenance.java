package org.trefoil.plan;

import java.util.List;

/**
 * Why a step is in a plan.
 *
 * @param nodes the ids of the user's nodes that it stems from
 * @param rule the name of the rewrite that made it, or empty
 */
public record Provenance(Role role, List<String> nodes, String rule, String reason) {
    /** The part that a step plays in a rewritten graph. */
    public enum Role {
        UNTOUCHED,
        /** It works on changes or raw bytes. */
        DELTA,
        /** It reads or writes state. */
        STATE,
        /** It stands for steps of several graphs. */
        SHARED
    }

    public Provenance {
        nodes = List.copyOf(nodes);
    }

    public static Provenance untouched(String node) {
        return new Provenance(Role.UNTOUCHED, List.of(node), "", "");
    }

    /** For a step that a rule derives from this one's. */
    public Provenance derived(Role newRole, String newRule, String newReason) {
        return new Provenance(newRole, nodes, newRule, newReason);
    }
}
