package org.trefoil.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.trefoil.demo.CleansingCount;

/** A command that takes a file as its last argument. It runs in a project's folder, and logs to a file there. */
record Launcher(List<String> command) {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final int POLL_MILLIS = 50;

    /** The process ended with an exit code other than 0. */
    static final class RunFailed extends IOException {
        RunFailed(String message) {
            super(message);
        }
    }

    static Launcher engine(Path home, Path morePlugins) {
        return new Launcher(List.of(
                JAVA,
                "-cp",
                home.resolve("lib") + File.separator + "*",
                "org.jetel.main.runGraph",
                "-plugins",
                home.resolve("plugins") + ";" + morePlugins,
                "-noJMX",
                "-loglevel",
                "WARN"));
    }

    static Launcher java(String... arguments) {
        return new Launcher(List.of(JAVA)).plus(arguments);
    }

    static Launcher trefoil(String... arguments) {
        return new Launcher(List.of(Bench.ROOT.resolve("trefoil").toString())).plus(arguments);
    }

    Launcher plus(String... arguments) {
        return new Launcher(
                Stream.concat(command.stream(), Stream.of(arguments)).toList());
    }

    /** For the engine's launcher. */
    Launcher withHeap(int megabytes) {
        List<String> limited = new ArrayList<>(command);
        limited.removeIf(argument -> argument.startsWith("-Xmx"));
        limited.addAll(1, List.of("-Xmx" + megabytes + "m", "-XX:+ExitOnOutOfMemoryError"));
        return new Launcher(List.copyOf(limited));
    }

    /** For the engine's launcher, with a folder of the project. */
    Launcher withClasses(String folder) {
        List<String> extended = new ArrayList<>(command);
        int classPath = extended.indexOf("-cp") + 1;
        extended.set(classPath, extended.get(classPath) + File.pathSeparator + folder);
        return new Launcher(List.copyOf(extended));
    }

    /** A write that would make a file larger fails. */
    Launcher withFileLimit(long kilobytes) {
        Launcher shell = new Launcher(List.of("bash", "-c", "ulimit -f " + kilobytes + " && exec \"$@\"", "bash"));
        return shell.plus(command.toArray(String[]::new));
    }

    static Path log(Path project) {
        return project.resolve("run.log");
    }

    Process start(Path project, Path file) throws IOException {
        Process process = new ProcessBuilder(plus(file.toString()).command())
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log(project).toFile())
                .start();
        process.getOutputStream().close();
        return process;
    }

    /** Runs to the end. Checking the result is up to the caller. */
    Timing time(Path project, Path file) throws IOException {
        return time(project, file, () -> {});
    }

    /** Calls the sampler now and then while the process runs. */
    Timing time(Path project, Path file, Runnable sampler) throws IOException {
        long start = System.nanoTime();
        Process process = start(project, file);
        long peak = 0;
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, peakMegabytes(process));
                sampler.run();
            }
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            throw new RunFailed(file + " ended with exit code " + process.exitValue() + ". See " + log(project));
        }
        CleansingCount count = new CleansingCount();
        Files.readAllLines(log(project), StandardCharsets.ISO_8859_1).forEach(count);
        return new Timing(seconds, peak, count.phones() + count.addresses());
    }

    private static long peakMegabytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", String.valueOf(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (IOException endedOrNotLinux) {
            return 0;
        }
    }
}
