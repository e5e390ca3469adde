package org.trefoil.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.trefoil.emit.TaskNodes.Form;

/** Times an ordinary job over successive nights. All its forms see the same nights, and share each full load. */
final class OrdinaryRuns {
    private final Bench bench;
    private final JobSite site;
    private final OrdinaryGoals goals;

    private OrdinaryRuns(Bench bench, JobSite site, OrdinaryGoals goals) {
        this.bench = bench;
        this.site = site;
        this.goals = goals;
    }

    static void run(Bench bench) throws IOException {
        JobCopy trivial = JobCopy.original("start-up", bench.newFolder("start-up"), bench.engine());
        Timing startUp = bench.median(trivial::run);
        bench.results().add("Engine start-up", startUp);
        OrdinaryGoals goals = new OrdinaryGoals(bench.options().rows, startUp.seconds());
        for (OrdinaryJob job : bench.options().jobsOr(OrdinaryJob.USUAL)) {
            JobSite site = new JobSite(bench, job);
            new OrdinaryRuns(bench, site, goals).allWork();
            site.finish();
        }
    }

    /** A wrong row stays in the state until its slice changes, so one check serves many nights. */
    private void allWork() throws IOException {
        Map<Work, Map<Form, List<Timing>>> unchecked = new EnumMap<>(Work.class);
        for (Work work : Work.values()) {
            if (work == Work.ALL) {
                judge(unchecked);
            }
            if (bench.options().work.contains(work)) {
                unchecked.put(work, time(work));
                if (work != Work.UNCHANGED) {
                    site.reportRoom("after " + work.title(site.job()));
                }
            } else if (work == Work.FIRST) {
                time(work);
            }
        }
        judge(unchecked);
    }

    private void judge(Map<Work, Map<Form, List<Timing>>> unchecked) throws IOException {
        if (unchecked.isEmpty()) {
            return;
        }
        Timing fullLoad = site.original().run();
        bench.results().add(site.label("full load"), fullLoad);
        site.check();
        unchecked.forEach((work, timings) -> report(work, timings, fullLoad.seconds()));
        Map<Form, List<Timing>> usual = unchecked.get(Work.USUAL);
        if (usual != null) {
            compareWithDuckDb(Work.USUAL.title(site.job()), usual);
        }
        unchecked.clear();
    }

    private void report(Work work, Map<Form, List<Timing>> timings, double full) {
        timings.forEach((form, runs) -> {
            Timing median = Timing.median(runs);
            String result = work.goal(form).ratio(median.seconds(), full, "the full load") + each(runs);
            String label = site.label(work.title(site.job()), form);
            bench.results().add(label, median, result, goals.verdict(work, form, median.seconds(), full));
        });
    }

    private Map<Form, List<Timing>> time(Work work) throws IOException {
        Map<Form, List<Timing>> timings = new EnumMap<>(Form.class);
        int nights = work.isRepeated() ? Math.max(1, bench.options().repeats) : 1;
        for (int night = 0; night < nights; night++) {
            work.prepare(site.nights());
            for (Map.Entry<Form, JobCopy> copy : site.derived().entrySet()) {
                timings.computeIfAbsent(copy.getKey(), form -> new ArrayList<>())
                        .add(copy.getValue().run());
            }
        }
        return timings;
    }

    private void compareWithDuckDb(String title, Map<Form, List<Timing>> timings) throws IOException {
        double duckDb = DuckDb.measure(bench, site);
        Goal goal = OrdinaryGoals.againstDuckDb(duckDb);
        timings.forEach((form, runs) -> {
            double seconds = Timing.median(runs).seconds();
            String result = goal.ratio(seconds, duckDb, "DuckDB's statements");
            bench.results().add(site.label(title, form), result, goal.verdict(seconds, duckDb));
        });
    }

    private static String each(List<Timing> runs) {
        List<String> seconds = runs.stream()
                .map(run -> String.format(Locale.ROOT, "%.2f", run.seconds()))
                .toList();
        return runs.size() == 1 ? "" : " (" + String.join(", ", seconds) + " s)";
    }
}
