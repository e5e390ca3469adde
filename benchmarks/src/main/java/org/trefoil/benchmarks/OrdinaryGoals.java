package org.trefoil.benchmarks;

import java.util.Locale;
import org.trefoil.emit.TaskNodes.Form;

/** Judges the times of ordinary jobs. All are in seconds. */
record OrdinaryGoals(int rows, double startUp) {
    private static final int SMALL_JOB = 1000;

    /** A run this short is near the engine's floor, whatever its ratio. */
    private static final double SHORT = 3;

    String verdict(Work work, Form form, double seconds, double fullLoad) {
        boolean stock = form == Form.STOCK;
        if (rows <= SMALL_JOB) {
            return within(seconds, "the full load", fullLoad, stock ? 1.5 : 0.3);
        }
        if (work == Work.UNCHANGED) {
            return within(seconds, "start-up", startUp, stock ? 2.5 : 1);
        }
        Goal goal = work.goal(form);
        if (work == Work.USUAL) {
            boolean met = fullLoad / seconds >= goal.bound() || seconds < SHORT;
            return "at least " + goal.bound() + "x, or under " + SHORT + " s: " + Results.verdict(met);
        }
        return goal.verdict(seconds, fullLoad);
    }

    static Goal againstDuckDb(double duckDb) {
        return duckDb > SHORT ? Goal.faster(1) : Goal.NONE;
    }

    private static String within(double seconds, String baselineName, double baseline, double more) {
        return String.format(
                Locale.ROOT,
                "at most %s and %.1f s: %s",
                baselineName,
                more,
                Results.verdict(seconds <= baseline + more));
    }
}
