package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** Makes runs crash. Each time the sources then change again, and the next run must give the right target. */
final class Crashes {
    private static final long LARGEST_DISK = 256L << 20;
    private static final int FULL_DISKS = 3;
    private static final int POLL_MILLIS = 10;

    private final Bench bench;
    private final Victim victim;
    private final Random random;
    private double workMillis;

    private Crashes(Bench bench, Victim victim, Random random) throws IOException {
        this.bench = bench;
        this.victim = victim;
        this.random = random;
        recover();
        // The first run had no state to watch, so its time says little.
        workMillis = Files.exists(state()) ? workMillis / 3 : workMillis;
    }

    /** A run that ends before its moment does not count. */
    static void kills(Bench bench) throws IOException {
        List<Victim> victims = new ArrayList<>(Victim.ordinary(bench));
        if (victims.isEmpty()) {
            victims.addAll(Victim.withFiles(bench));
            victims.addAll(Victim.withTables(bench));
        }
        Random random = new Random(bench.options().seed);
        for (int i = 0; i < victims.size(); i++) {
            int wanted = (bench.options().kills + i) / victims.size();
            Crashes crashes = new Crashes(bench, victims.get(i), random);
            int halfDone = 0;
            for (int kills = 0; kills < wanted; ) {
                int files = crashes.stateFiles().size();
                if (crashes.kill()) {
                    kills++;
                    halfDone += crashes.stateFiles().size() > files ? 1 : 0;
                    crashes.recover();
                }
            }
            crashes.report(wanted + " kills, of which " + halfDone + " left uncommitted state files");
        }
    }

    static void failures(Bench bench) throws IOException {
        Random random = new Random(bench.options().seed);
        for (Victim victim : Victim.withFiles(bench)) {
            Crashes crashes = new Crashes(bench, victim, random);
            crashes.failWriter();
            for (int i = 0; i < FULL_DISKS; i++) {
                crashes.fillDisk();
            }
            crashes.report("a failing writer and " + FULL_DISKS + " full disks");
        }
    }

    /** Without state to watch, the moments crowd towards the end of the run, as its first part is the engine's start. */
    private boolean kill() throws IOException {
        victim.sources().change(random);
        double part = Files.exists(state()) ? random.nextDouble() : Math.pow(random.nextDouble(), 0.25);
        Process run = startWorking();
        long start = System.nanoTime();
        pause(run, (long) (part * workMillis));
        boolean alive = run.isAlive();
        if (run.destroyForcibly().onExit().join().exitValue() == 0) {
            workMillis = (System.nanoTime() - start) / 1e6;
            require(victim.targetIsRight(), "left a wrong target");
            return false;
        }
        require(alive, "failed by itself");
        return true;
    }

    private void failWriter() throws IOException {
        victim.sources().change(random);
        Path target = victim.project().resolve(FileJob.TARGET);
        Files.delete(target);
        Files.createSymbolicLink(target, Path.of("/dev/full"));
        require(fails(bench.engine()), "succeeded although its writer failed");
        Files.delete(target);
        recover();
    }

    /** Leaves room for a random part of the new state. */
    private void fillDisk() throws IOException {
        victim.sources().change(random);
        double part = 0.9 * random.nextDouble();
        boolean failed;
        if (bench.options().smallDisk.isPresent()) {
            failed = failsOn(bench.options().smallDisk.get(), (long) (part * PathUtils.sizeOfDirectory(state())));
        } else {
            long largest = Files.size(victim.project().resolve(FileJob.TARGET));
            failed = fails(bench.engine().withFileLimit(1 + (long) (part * largest / 1024)));
        }
        require(failed, "succeeded on a full disk");
        recover();
    }

    private boolean failsOn(Path disk, long room) throws IOException {
        if (Files.getFileStore(disk).getTotalSpace() > LARGEST_DISK) {
            throw new IOException(disk + " is too large to be filled");
        }
        Path work = Files.createTempDirectory(disk, "trefoil-");
        Path moved = Files.createDirectory(work.resolve("state"));
        try {
            PathUtils.copyDirectory(state(), moved);
            PathUtils.deleteDirectory(state());
            Files.createSymbolicLink(state(), moved);
            Files.write(
                    work.resolve("ballast"),
                    new byte[(int) Math.max(0, Files.getFileStore(disk).getUsableSpace() - room)]);
            boolean failed = fails(bench.engine());
            Files.delete(state());
            PathUtils.copyDirectory(moved, Files.createDirectory(state()));
            return failed;
        } finally {
            PathUtils.deleteDirectory(work);
        }
    }

    private boolean fails(Launcher engine) throws IOException {
        return engine.start(victim.project(), victim.graph()).onExit().join().exitValue() != 0;
    }

    private void recover() throws IOException {
        victim.sources().change(random);
        Process run = startWorking();
        long start = System.nanoTime();
        require(run.onExit().join().exitValue() == 0, "failed after a crash");
        workMillis = (System.nanoTime() - start) / 1e6;
        require(victim.targetIsRight(), "left a wrong target");
    }

    /** Starts a run, and waits until it has begun or extended a state file, if it keeps any. */
    private Process startWorking() throws IOException {
        Map<Path, Long> old = stateFiles();
        Process run = bench.engine().start(victim.project(), victim.graph());
        while (!old.isEmpty()
                && run.isAlive()
                && old.entrySet().containsAll(stateFiles().entrySet())) {
            pause(run, POLL_MILLIS);
        }
        return run;
    }

    private static void pause(Process run, long millis) {
        run.onExit().completeOnTimeout(run, millis, TimeUnit.MILLISECONDS).join();
    }

    private Path state() {
        String name = String.valueOf(victim.graph().getFileName()).replace(".grf", "");
        return victim.project().resolve("data-state/graph_" + name);
    }

    private Map<Path, Long> stateFiles() {
        return Folders.sizes(state());
    }

    private void report(String crashes) {
        bench.results().add(victim.name() + ": " + crashes, "the right target after each next run", "");
    }

    private void require(boolean fine, String otherwise) {
        if (!fine) {
            throw new IllegalStateException(
                    victim.graph() + " " + otherwise + ". See " + Launcher.log(victim.project()));
        }
    }
}
