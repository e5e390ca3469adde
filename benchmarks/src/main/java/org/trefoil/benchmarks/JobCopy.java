package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.Strategy;

/** A copy of the project benchmarks/jobs, with targets and state of its own. Its sources are in ../data-in. */
final class JobCopy {
    static final Path JOBS = Bench.ROOT.resolve("benchmarks/jobs");

    private final Path project;
    private final Path graph;
    private final Launcher launcher;
    private long peakState;

    private JobCopy(Path project, Path graph, Launcher launcher) throws IOException {
        this.project = project;
        this.graph = graph;
        this.launcher = launcher;
        String command = launcher.plus(project.relativize(graph).toString()).command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        Files.writeString(project.resolve("run.sh"), "cd \"$(dirname \"$0\")\" && exec " + command + "\n");
    }

    static JobCopy original(String name, Path project, Launcher launcher) throws IOException {
        return new JobCopy(project, unpack(name, project), launcher);
    }

    static JobCopy derived(String name, Path project, Launcher launcher, Strategy strategy, Form form)
            throws IOException {
        IncrementalRequest request = IncrementalRequest.of(unpack(name, project))
                .withStrategy(strategy)
                .withComponents(form);
        Trefoil.incremental(request, Monitor.SILENT).outputs().write();
        return new JobCopy(project, request.output(), launcher);
    }

    private static Path unpack(String name, Path project) throws IOException {
        Path graphs = Files.createDirectories(project.resolve("graph"));
        PathUtils.copyDirectory(JOBS.resolve("meta"), Files.createDirectory(project.resolve("meta")));
        Files.copy(JOBS.resolve("workspace.prm"), project.resolve("workspace.prm"));
        return Files.copy(JOBS.resolve("graph/" + name + ".grf"), graphs.resolve(name + ".grf"));
    }

    Path project() {
        return project;
    }

    Path graph() {
        return graph;
    }

    Path targets() {
        return project.resolve("data-out");
    }

    long stateBytes() {
        return Folders.size(project.resolve("data-state"));
    }

    /** The most that was seen during any run so far, or after it. */
    long peakStateBytes() {
        return peakState;
    }

    Timing run() throws IOException {
        Timing timing = launcher.time(project, graph, this::sampleState);
        sampleState();
        return timing;
    }

    private void sampleState() {
        peakState = Math.max(peakState, stateBytes());
    }
}
