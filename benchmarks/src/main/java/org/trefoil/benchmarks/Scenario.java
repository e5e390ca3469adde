package org.trefoil.benchmarks;

import java.io.IOException;
import java.util.Locale;

/** What can be named on the command line. */
enum Scenario {
    CHANGES(bench -> ChangeFileRuns.againstHandWritten(bench, bench.customers())),
    SNAPSHOTS(SnapshotRuns::customers),
    ORDINARY(OrdinaryRuns::run),
    NIGHTS(LongRuns::run),
    POSTGRESQL(PostgresRuns::run),
    MEMORY(HeapRuns::run),
    COMMANDS(RewriteTimes::commands),
    SWEEP(Sweep::run),
    AGGREGATE(bench -> SnapshotRuns.untuned(bench, Jobs.aggregate(bench))),
    STAR(bench -> SnapshotRuns.untuned(bench, Jobs.star(bench))),
    SKEW(bench -> bothWays(bench, Jobs.skewed(bench))),
    WIDE(bench -> bothWays(bench, Jobs.wide(bench))),
    BUILTIN(SnapshotRuns::builtin),
    API(RewriteTimes::api),
    CHAIN(RewriteTimes::chain),
    MERGING(MergeRuns::scale),
    BEGINNING(MergeRuns::beginning),
    POOLED(MergeRuns::pooled),
    EXAMPLES(ExampleRuns::run),
    KILLS(Crashes::kills),
    FAILURES(Crashes::failures);

    /** Measures, checks and adds rows to the results. */
    interface Body {
        void run(Bench bench) throws IOException;
    }

    private final Body body;

    Scenario(Body body) {
        this.body = body;
    }

    void run(Bench bench) throws IOException {
        body.run(bench);
    }

    private static void bothWays(Bench bench, FileJob job) throws IOException {
        SnapshotRuns.untuned(bench, job);
        ChangeFileRuns.againstHandWritten(bench, job);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
