package org.trefoil.benchmarks;

import java.io.PrintStream;
import java.util.Locale;

/** A Markdown table whose rows are printed as they are measured. */
final class Results {
    private final PrintStream out;

    Results(PrintStream out) {
        this.out = out;
        row("Work", "Seconds", "Peak MB", "Rows cleansed", "Result", "Target");
        out.println("|---|--:|--:|--:|---|---|");
    }

    static String verdict(boolean met) {
        return met ? "met" : "**missed**";
    }

    /** A baseline. */
    void add(String work, Timing timing) {
        add(work, timing, "", "");
    }

    void add(String work, Timing timing, String baselineName, Timing baseline, Goal goal) {
        add(
                work,
                timing,
                goal.ratio(timing.seconds(), baseline.seconds(), baselineName),
                goal.verdict(timing.seconds(), baseline.seconds()));
    }

    void add(String work, Timing timing, String result, String target) {
        row(
                work,
                String.format(Locale.ROOT, "%.2f", timing.seconds()),
                count(timing.peakMegabytes()),
                count(timing.cleansed()),
                result,
                target);
    }

    /** A figure that is not a process's time. */
    void add(String work, String result, String target) {
        row(work, "", "", "", result, target);
    }

    static String count(long amount) {
        return String.format(Locale.ROOT, "%,d", amount);
    }

    private void row(String... cells) {
        out.println("| " + String.join(" | ", cells) + " |");
    }
}
