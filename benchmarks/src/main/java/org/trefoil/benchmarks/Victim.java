package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.trefoil.api.Inputs;
import org.trefoil.benchmarks.PostgresJob.Feed;
import org.trefoil.demo.Change;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.Strategy;

/**
 * A derived graph whose runs are made to crash. The sources of the paper's job move among four states, each with a full
 * load of its own, so they also go back to what an earlier run saw.
 */
record Victim(String name, Path project, Path graph, Sources sources, Strategy strategy) {
    private static final List<Strategy> STRATEGIES = List.of(Strategy.AUTO, Strategy.MAGIC);

    /** The sources and the target of a job. */
    interface Sources {
        void change(Random random) throws IOException;

        boolean targetIsRight(Strategy strategy) throws IOException;
    }

    boolean targetIsRight() throws IOException {
        return sources.targetIsRight(strategy);
    }

    static List<Victim> withFiles(Bench bench) throws IOException {
        FileJob job = Jobs.customers(bench, bench.data(), bench.engine(), "Files");
        Sources sources = new FileSources(job);
        List<Victim> victims = new ArrayList<>();
        for (Strategy strategy : STRATEGIES) {
            for (Form form : bench.options().forms) {
                String name = "File target, " + strategy.text() + ", " + Bench.name(form);
                victims.add(
                        new Victim(name, job.project(), job.derive(strategy, form, Inputs.DEFAULT), sources, strategy));
            }
        }
        return victims;
    }

    static List<Victim> ordinary(Bench bench) throws IOException {
        List<Victim> victims = new ArrayList<>();
        for (OrdinaryJob job : bench.options().jobs) {
            JobSite site = new JobSite(bench, job);
            site.derived().forEach((form, copy) -> {
                Sources sources = new OrdinarySources(site, copy);
                String name = job + ", " + bench.options().strategy.text() + ", " + Bench.name(form);
                victims.add(new Victim(name, copy.project(), copy.graph(), sources, bench.options().strategy));
            });
        }
        return victims;
    }

    static List<Victim> withTables(Bench bench) throws IOException {
        PostgresJob job = new PostgresJob(bench, bench.data());
        Sources sources = new TableSources(job, bench.options().rows);
        List<Victim> victims = new ArrayList<>();
        for (Strategy strategy : STRATEGIES) {
            for (Form form : bench.options().forms) {
                victims.add(withTables(job, sources, Feed.NO_DECLARATIONS, strategy, form));
            }
        }
        victims.add(withTables(job, sources, Feed.TIMESTAMPS, Strategy.AUTO, Form.STOCK));
        victims.add(withTables(job, sources, Feed.CHANGE_TABLES, Strategy.AUTO, Form.STOCK));
        return victims;
    }

    private static Victim withTables(PostgresJob job, Sources sources, Feed feed, Strategy strategy, Form form)
            throws IOException {
        String name = "PostgreSQL target, " + feed + ", " + strategy.text() + ", " + Bench.name(form);
        return new Victim(name, job.project(), job.derive(feed, strategy, form), sources, strategy);
    }

    /** Mostly small changes. The original runs again for each check. */
    private record OrdinarySources(JobSite site, JobCopy copy) implements Sources {
        private static final List<Work> CHANGES = List.of(
                Work.USUAL, Work.USUAL, Work.USUAL, Work.ONE_PERCENT, Work.ONE_PERCENT, Work.UNCHANGED, Work.ALL);

        @Override
        public void change(Random random) throws IOException {
            CHANGES.get(random.nextInt(CHANGES.size())).prepare(site.nights());
        }

        @Override
        public boolean targetIsRight(Strategy strategy) throws IOException {
            site.original().run();
            return Folders.agree(copy.targets(), site.original().targets(), strategy);
        }
    }

    private static final class FileSources implements Sources {
        private static final List<Change> STATES = List.of(
                Change.NONE,
                new Change(Change.Kind.MIXED, 0.01),
                new Change(Change.Kind.MIXED, 0.1),
                new Change(Change.Kind.UPDATES, 0.3));

        private final FileJob job;
        private int state;

        FileSources(FileJob job) throws IOException {
            this.job = job;
            for (state = STATES.size(); state > 0; ) {
                job.goBack(STATES.get(--state));
                job.run(job.graph());
                Files.move(job.target(), expected(), StandardCopyOption.REPLACE_EXISTING);
            }
        }

        private Path expected() {
            return job.project().resolve("full-load-" + state + ".txt");
        }

        @Override
        public void change(Random random) throws IOException {
            state = (state + 1 + random.nextInt(STATES.size() - 1)) % STATES.size();
            job.goBack(STATES.get(state));
        }

        @Override
        public boolean targetIsRight(Strategy strategy) throws IOException {
            return Files.isRegularFile(job.target()) && Lines.agree(job.target(), expected(), strategy);
        }
    }

    /** Each bit of the state stands for a set of rows whose texts are reversed. */
    private static final class TableSources implements Sources {
        private final PostgresJob job;
        private final int rows;
        private final String[] expected = new String[4];
        private int state;

        TableSources(PostgresJob job, int rows) throws IOException {
            this.job = job;
            this.rows = rows;
            for (int step = 0; step < expected.length; step++) {
                toggle(step % 2);
                job.run(job.original());
                expected[state] = job.digest();
            }
        }

        private void toggle(int bit) throws IOException {
            job.toggle(Math.max(1, rows * 2 / (bit == 0 ? 7 : 97)));
            state ^= 1 << bit;
        }

        @Override
        public void change(Random random) throws IOException {
            toggle(random.nextInt(2));
        }

        @Override
        public boolean targetIsRight(Strategy strategy) throws IOException {
            return expected[state].equals(job.digest());
        }
    }
}
