package org.trefoil.plan;

/** A rewrite of a whole plan that keeps its results. */
public interface Pass {
    Plan apply(Plan plan);
}
