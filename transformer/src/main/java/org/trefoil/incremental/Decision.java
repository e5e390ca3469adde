package org.trefoil.incremental;

import java.util.List;
import org.trefoil.plan.Step;

/**
 * What was done with some nodes, and why.
 *
 * @param choice the name of a strategy, "unchanged", or how a source's or target's changes are handled
 * @param reason a sentence
 * @param fallback whether less was done than was asked for
 */
public record Decision(List<String> nodes, String choice, String reason, boolean fallback) {
    public static final String UNCHANGED = "unchanged";
    public static final String SLICES = "changed rows";
    public static final String ALL_ROWS = "all rows";
    public static final String TABLE_CHANGES = "table changes";

    public static Decision of(List<Step> steps, String choice, String reason) {
        return new Decision(steps.stream().map(step -> step.node().id()).toList(), choice, reason, false);
    }

    public Decision asFallback(boolean isFallback) {
        return new Decision(nodes, choice, reason, isFallback);
    }
}
