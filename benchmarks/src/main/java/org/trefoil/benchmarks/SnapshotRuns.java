package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.trefoil.api.Inputs;
import org.trefoil.demo.Change;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.Strategy;

/** Derived graphs that are told nothing, and find the changes themselves. */
final class SnapshotRuns {
    static final Change ONE_PERCENT = new Change(Change.Kind.MIXED, 0.01);

    private static final Change EVERYTHING = new Change(Change.Kind.RESPELLINGS, 1);
    private static final String BASELINE = "the full load";

    private SnapshotRuns() {}

    /** The first run, a run after every row has changed, and one after 1% have. */
    static void customers(Bench bench) throws IOException {
        FileJob job = bench.customers();
        Timing full = job.fullLoad();
        Strategy strategy = bench.options().strategy;
        for (Form form : bench.options().forms) {
            Path graph = job.derive(strategy, form, Inputs.DEFAULT);
            for (Change undone : List.of(EVERYTHING, Change.NONE)) {
                job.goBack(undone);
                Files.deleteIfExists(job.target());
                Timing timing = job.run(graph);
                job.check(strategy);
                String work = undone.equals(EVERYTHING) ? "first run" : "everything changed";
                bench.results().add(label(bench, job, work, form), timing, BASELINE, full, Goal.atMost(1.25));
            }
            onePercent(bench, job, graph, form, Goal.faster(form == Form.STOCK ? 6 : 10));
        }
    }

    static void untuned(Bench bench, FileJob job) throws IOException {
        for (Form form : bench.options().forms) {
            onePercent(bench, job, job.derive(bench.options().strategy, form, Inputs.DEFAULT), form, Goal.NONE);
        }
    }

    static void builtin(Bench bench) throws IOException {
        FileJob job = Jobs.customers(
                bench,
                bench.data(),
                Launcher.trefoil("run", "--engine", "builtin"),
                "Customers on the built-in runner");
        onePercent(bench, job, job.derive(bench.options().strategy, Form.STOCK, Inputs.DEFAULT), Form.STOCK, Goal.NONE);
    }

    private static void onePercent(Bench bench, FileJob job, Path graph, Form form, Goal goal) throws IOException {
        Timing full = job.fullLoad();
        Timing timing = bench.median(() -> job.afterChange(graph, bench.options().strategy, ONE_PERCENT));
        bench.results().add(label(bench, job, "1% mixed changes", form), timing, BASELINE, full, goal);
    }

    private static String label(Bench bench, FileJob job, String work, Form form) {
        return job.name() + ": " + work + ", " + bench.options().strategy.text() + ", " + Bench.name(form);
    }
}
