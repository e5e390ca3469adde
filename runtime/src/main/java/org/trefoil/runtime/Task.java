package org.trefoil.runtime;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of node that the runtime runs. {@link #PRINT} is left to the host, whose formats it needs. */
public enum Task {
    OPEN,
    COMMIT,
    GATE,
    CAPTURE,
    MAINTAIN,
    PROBE,
    FILL,
    SCAN,
    TRACK,
    ORDER,
    INDEX,
    MEET,
    REGROUP,
    TOTAL,
    PATCH,
    REPLAY,
    JOIN,
    PRINT,
    CHECK,
    FORK,
    SIEVE,
    SEMIJOIN,
    KEYS,
    MARK,
    NET,
    LINEAGE,
    MERGE;

    /** Whether the task belongs to a unit. */
    public boolean hasUnit() {
        return this == GATE || this == CAPTURE || this == MAINTAIN || this == PROBE || this == FILL || followsSlices();
    }

    /** Whether the task is one of those that compute anew only the slices of a flow that a change reaches. */
    public boolean followsSlices() {
        return compareTo(SCAN) >= 0 && compareTo(REPLAY) <= 0;
    }

    /** Whether the task works on the state folder. */
    public boolean usesState() {
        return this == OPEN || this == COMMIT || hasUnit();
    }

    /** Whether the task hands rows on without a look at their values. */
    public boolean onlyRoutes() {
        return this == GATE || this == FORK || this == LINEAGE || this == MERGE;
    }

    /** A stock node finds its code through the node that opens the state. */
    public boolean hasStockForm() {
        return usesState() || this == JOIN || this == PRINT;
    }

    /** The value of {@link Attributes#TASK} on a stock node. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String pluginType() {
        return "TREFOIL_" + name();
    }

    /** The task that a node stands for, or null. */
    public static @Nullable Task of(String type, @Nullable String taskAttribute) {
        for (Task task : values()) {
            boolean stock = type.equals("GENERIC_COMPONENT") && task.text().equals(taskAttribute);
            if ((stock && task.hasStockForm()) || type.equals(task.pluginType())) {
                return task;
            }
        }
        return null;
    }
}
