package org.trefoil.incremental;

import java.util.List;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/** Estimates for derived graphs, in microseconds for each row of the full load. It knows no row counts. */
public final class CostModel {
    /** Sparing a step a row, by a cache, a semijoin or a remembered call, with a margin for the estimate of the step. */
    public static final double SPARING = 8;

    /** Moving a row through a step, beside its code. */
    private static final double HANDLING = 1;

    private static final double SORTING = 5;
    /** Comparing a row or giving a stored one, with a margin for the first run and the state's room. */
    private static final double WHOLE_FLOW = 1.6;
    /** Code up to this cost only moves fields. */
    private static final double COPYING = 3;

    /** From this cost a step keeps two threads busy. */
    private static final double TWO_THREADS = 100;

    /** The share of the rows that a run is taken to find changed. */
    private static final double CHANGED = 0.01;

    private CostModel() {}

    public static boolean isWorthSparing(Step step) {
        return step.cost() >= SPARING;
    }

    public static boolean isWorthSplitting(Step step) {
        return step.cost() >= TWO_THREADS;
    }

    /** The least cost of code that is cached. A strategy that is asked for by name caches all that does more than copy. */
    public static double lookup(Strategy strategy) {
        return strategy == Strategy.AUTO ? SPARING : COPYING;
    }

    public static double inFull(List<Step> steps) {
        return steps.stream().mapToDouble(step -> step.cost() + handling(step)).sum();
    }

    /** @param wholeFlows how many flows must be compared, or given whole, in each run */
    public static double onSlices(int wholeFlows) {
        return wholeFlows * WHOLE_FLOW;
    }

    /** Costly code does not count, since a cache would spare it too. */
    public static boolean repaysSlices(List<Step> steps, int wholeFlows) {
        double spared = steps.stream()
                .mapToDouble(step -> (isWorthSparing(step) ? HANDLING : step.cost()) + handling(step))
                .sum();
        return spared > onSlices(wholeFlows);
    }

    private static double handling(Step step) {
        return step.operator() instanceof Operator.Sort ? SORTING : HANDLING;
    }

    /** Of one step that is answered from the last run. */
    public static double cached(Strategy strategy) {
        return lookup(strategy) + HANDLING;
    }

    /** @param compared how many flows must be compared with, or written to, their snapshots */
    public static double onChanges(List<Step> steps, int compared) {
        return CHANGED * inFull(steps) + compared * HANDLING;
    }
}
