package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.trefoil.emit.TaskNodes.Form;

/** One folder with an ordinary job's sources, its original and each derived form. */
final class JobSite {
    private static final double MOST_STATE = 1.5;

    private final Bench bench;
    private final OrdinaryJob job;
    private final Path folder;
    private final Nights nights;
    private final JobCopy original;
    private final Map<Form, JobCopy> derived = new EnumMap<>(Form.class);

    JobSite(Bench bench, OrdinaryJob job) throws IOException {
        this.bench = bench;
        this.job = job;
        Options options = bench.options();
        folder = bench.newFolder(job.toString());
        nights = new Nights(job, options.rows, options.seed, folder.resolve("data-in"));
        original = JobCopy.original(job.toString(), folder.resolve("original"), bench.engine());
        Launcher engine = options.derivedHeap.map(bench.engine()::withHeap).orElse(bench.engine());
        for (Form form : options.forms) {
            Path project = folder.resolve(Bench.name(form));
            derived.put(form, JobCopy.derived(job.toString(), project, engine, options.strategy, form));
        }
    }

    OrdinaryJob job() {
        return job;
    }

    Path folder() {
        return folder;
    }

    Nights nights() {
        return nights;
    }

    JobCopy original() {
        return original;
    }

    Map<Form, JobCopy> derived() {
        return derived;
    }

    String label(String work) {
        return job + ", " + Results.count(bench.options().rows) + ": " + work;
    }

    String label(String work, Form form) {
        return label(work) + ", " + bench.options().strategy.text() + ", " + Bench.name(form);
    }

    /** Compares with the original's last run. */
    void check() throws IOException {
        for (JobCopy copy : derived.values()) {
            Lines.require(Folders.agree(copy.targets(), original.targets(), bench.options().strategy), copy.targets());
        }
    }

    /** The state at rest, as a multiple of the sources and targets. */
    double room(JobCopy copy) {
        return (double) copy.stateBytes() / (Folders.size(nights.folder()) + Folders.size(copy.targets()));
    }

    void reportRoom(String when) {
        derived.forEach((form, copy) -> {
            double room = room(copy);
            String result = String.format(
                    Locale.ROOT,
                    "%,.1f MB, %.2fx the sources and targets; peak so far %,.1f MB",
                    copy.stateBytes() / 1e6,
                    room,
                    copy.peakStateBytes() / 1e6);
            String target = "at most " + MOST_STATE + "x: " + Results.verdict(room <= MOST_STATE);
            bench.results().add(label("state " + when, form), result, target);
        });
    }

    /** Frees the disk for the next job. A folder that is kept has a usual night waiting, for a profiler. */
    void finish() throws IOException {
        if (bench.options().keep) {
            nights.usual();
            System.err.println("Kept " + folder + ", with sources that are one night ahead of the targets.");
        } else {
            PathUtils.deleteDirectory(folder);
        }
    }
}
