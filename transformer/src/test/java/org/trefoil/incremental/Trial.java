package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.document.Graph;
import org.trefoil.document.Projects;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.pipeline.Derivation;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Settings;
import org.trefoil.testing.Lib;

/** A job in a folder, which is run in full or through a graph derived from it. */
final class Trial {
    private final JobGraph job;
    private final Path folder;
    private final Engine engine;
    private final Map<String, List<String>> sources = new HashMap<>();
    private final Map<String, List<String>> applied = new HashMap<>();
    private final List<String> log = new ArrayList<>();
    private Map<String, String> parameters = Map.of();

    Trial(JobGraph job, Path folder, Engine engine) {
        this.job = job;
        this.folder = folder;
        this.engine = engine;
        Projects.write(folder, "job.grf", job.text());
        Lib.install(folder);
    }

    /** Writes NAME.grf. With change files, it gives the changes of each target. */
    Derived derive(String name, Strategy strategy, TaskNodes.Form form, boolean changeFiles) {
        Graph graph = GraphReader.read(folder.resolve("job.grf"));
        Settings settings = settings(graph, changeFiles);
        Path output = folder.resolve(name + ".grf");
        Derived derived = Derivation.derive(graph, settings, new Derivation.Options(strategy, form, output));
        try {
            Files.write(output, derived.graph().toBytes());
            derived.files().forEach((url, text) -> Projects.write(folder, url, text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return derived;
    }

    Settings settings(Graph graph, boolean changeFiles) {
        Settings settings = Settings.of(graph.project());
        if (changeFiles) {
            for (String source : job.sources()) {
                settings = settings.withChangeFiles(
                        graph, source, new Changes.Files("in/" + source + ".plus", "in/" + source + ".minus"));
            }
            for (String target : job.targets().keySet()) {
                settings = settings.withChangeFiles(
                        graph, target, new Changes.Files("out/" + target + ".plus", "out/" + target + ".minus"));
            }
        }
        return settings;
    }

    /** Gives a source new rows, and reports the difference in its change files. */
    void set(String source, List<String> rows) {
        List<String> inserts = new ArrayList<>(rows);
        List<String> deletes = new ArrayList<>(sources.getOrDefault(source, List.of()));
        deletes.removeIf(inserts::remove);
        set(source, rows, inserts, deletes);
    }

    void set(String source, List<String> rows, List<String> inserts, List<String> deletes) {
        sources.put(source, List.copyOf(rows));
        write("in/" + source + ".txt", rows);
        write("in/" + source + ".plus", inserts);
        write("in/" + source + ".minus", deletes);
    }

    List<String> rows(String source) {
        return sources.getOrDefault(source, List.of());
    }

    void parameters(Map<String, String> values) {
        parameters = values;
    }

    /** The rows of each target after the original. */
    Map<String, List<String>> full() {
        return run("job");
    }

    Map<String, List<String>> run(String name) {
        job.targets().keySet().forEach(target -> write("out/" + target + ".txt", List.of("stale")));
        execute(name);
        Map<String, List<String>> targets = new HashMap<>();
        job.targets().keySet().forEach(target -> targets.put(target, read("out/" + target + ".txt")));
        return targets;
    }

    /** The rows of each target after all changes that NAME.grf has given so far. */
    Map<String, List<String>> apply(String name) {
        execute(name);
        Map<String, List<String>> targets = new HashMap<>();
        for (String target : job.targets().keySet()) {
            List<String> rows = applied.computeIfAbsent(name + " " + target, key -> new ArrayList<>());
            for (String deleted : read("out/" + target + ".minus")) {
                assertThat(rows.remove(deleted))
                        .as("%s has the deleted row %s", target, deleted)
                        .isTrue();
            }
            rows.addAll(read("out/" + target + ".plus"));
            targets.put(target, List.copyOf(rows));
        }
        return targets;
    }

    static Map<String, List<String>> asBags(Map<String, List<String>> targets) {
        Map<String, List<String>> bags = new HashMap<>();
        targets.forEach((name, rows) -> bags.put(name, rows.stream().sorted().toList()));
        return bags;
    }

    /** Of the last run. */
    String log() {
        return String.join("\n", log);
    }

    long cleansed() {
        return log.stream().filter(line -> line.contains(JobGraph.MARKER)).count();
    }

    private void execute(String name) {
        log.clear();
        engine.run(new Job(folder.resolve(name + ".grf"), folder, parameters), log::add);
    }

    private void write(String file, List<String> rows) {
        Projects.write(folder, file, rows.isEmpty() ? "" : String.join("\n", rows) + "\n");
    }

    List<String> read(String file) {
        try {
            return Files.readAllLines(folder.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
