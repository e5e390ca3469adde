package org.trefoil.incremental;

import java.util.Locale;

/** How a graph is made incremental. */
public enum Strategy {
    /** Magic Updates where changes come in and go out. Elsewhere steps see only stale slices, or are cached. */
    AUTO,
    /** Delta rules with Magic Updates. */
    MAGIC,
    /** The original flow, with costly row-wise steps answered from the last run. */
    CACHED,
    /** The paper's true updates: the old and the new state are both computed. */
    CLASSIC,
    /** The paper's safe updates: delta rules without semijoins. */
    SAFE,
    /** Safe updates, with costly projections moved behind the joins. */
    PUSHUP;

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether delta rules apply also where changes must be found by comparing. */
    public boolean derivesEverywhere() {
        return this != AUTO && this != CACHED;
    }

    /** The paper's baselines do without caches. */
    public boolean caches() {
        return this == AUTO || this == MAGIC || this == CACHED;
    }
}
