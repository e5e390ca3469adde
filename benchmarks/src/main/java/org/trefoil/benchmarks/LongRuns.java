package org.trefoil.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.trefoil.emit.TaskNodes.Form;

/** Many usual nights of an ordinary job: does its state grow, or its time? */
final class LongRuns {
    private static final int REPORTS = 10;

    /** The state may swell and shrink again, so the halves are compared by their highest points. */
    private static final double MOST_GROWTH = 1.05;

    /** One form's nights. */
    private record History(Form form, JobCopy copy, List<Timing> times, List<Double> rooms) {}

    private LongRuns() {}

    static void run(Bench bench) throws IOException {
        for (OrdinaryJob job : bench.options().jobsOr(List.of(OrdinaryJob.STAR))) {
            JobSite site = new JobSite(bench, job);
            run(bench, site, Math.max(2, bench.options().nights));
            site.finish();
        }
    }

    private static void run(Bench bench, JobSite site, int nights) throws IOException {
        List<History> histories = new ArrayList<>();
        for (Map.Entry<Form, JobCopy> copy : site.derived().entrySet()) {
            copy.getValue().run();
            histories.add(new History(copy.getKey(), copy.getValue(), new ArrayList<>(), new ArrayList<>()));
        }
        site.reportRoom("after first run");
        for (int night = 1; night <= nights; night++) {
            site.nights().usual();
            for (History history : histories) {
                history.times().add(history.copy().run());
                history.rooms().add(site.room(history.copy()));
            }
            if (night % Math.max(1, nights / REPORTS) == 0 || night == nights) {
                site.reportRoom("after night " + night);
            }
        }
        bench.results()
                .add(
                        site.label("full load, for night " + nights),
                        site.original().run());
        site.check();
        histories.forEach(history -> compareHalves(bench.results(), site, history));
    }

    private static void compareHalves(Results results, JobSite site, History history) {
        int nights = history.times().size();
        int half = nights / 2;
        double early = Collections.max(history.rooms().subList(0, half));
        double late = Collections.max(history.rooms().subList(half, nights));
        results.add(
                site.label("nights 1 to " + half, history.form()),
                Timing.median(history.times().subList(0, half)));
        results.add(
                site.label("nights " + (half + 1) + " to " + nights, history.form()),
                Timing.median(history.times().subList(half, nights)),
                String.format(Locale.ROOT, "state up to %.2fx the sources and targets, after %.2fx", late, early),
                "no growth: " + Results.verdict(late <= early * MOST_GROWTH));
    }
}
