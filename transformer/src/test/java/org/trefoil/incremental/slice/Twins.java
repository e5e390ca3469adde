package org.trefoil.incremental.slice;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.trefoil.document.Graph;
import org.trefoil.document.Projects;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.Derived;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.pipeline.Derivation;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.settings.Settings;
import org.trefoil.testing.Lib;

/** A graph in one folder and the graph derived from it in another, with the same sources. */
final class Twins {
    final Path original;
    final Path derived;
    final Derived result;
    final Map<String, String> parameters = new HashMap<>();

    private final Engine engine;
    private final List<String> targets;

    /** @param record the text of the linked record */
    Twins(Path folder, Sketch sketch, String record, Engine engine, Form form) throws IOException {
        this(folder, sketch, record, engine, form, graph -> Settings.of(graph.project()));
    }

    Twins(Path folder, Sketch sketch, String record, Engine engine, Form form, Function<Graph, Settings> settings)
            throws IOException {
        this.engine = engine;
        original = folder.resolve("original");
        derived = folder.resolve("derived");
        targets = sketch.targets;
        write("row.fmt", record);
        write("job.grf", sketch.text());
        if (form == Form.STOCK) {
            Lib.install(derived);
        }
        Graph graph = GraphReader.read(derived.resolve("job.grf"));
        Path output = derived.resolve("derived.grf");
        result = Derivation.derive(graph, settings.apply(graph), new Derivation.Options(Strategy.AUTO, form, output));
        Files.write(output, result.graph().toBytes());
        result.files().forEach((url, text) -> Projects.write(derived, url, text));
        assertThat(result.decisions()).extracting(Decision::choice).contains(Decision.SLICES);
    }

    void write(String file, String text) {
        Projects.write(original, file, text);
        Projects.write(derived, file, text);
    }

    void write(String file, List<String> rows) {
        write(file, rows.isEmpty() ? "" : String.join("\n", rows) + "\n");
    }

    void runOriginal() {
        engine.run(new Job(original.resolve("job.grf"), original, parameters), line -> {});
    }

    /** Returns the log. */
    String runDerived() {
        List<String> log = new ArrayList<>();
        engine.run(new Job(derived.resolve("derived.grf"), derived, parameters), log::add);
        return String.join("\n", log);
    }

    /** Runs both, compares the targets, and returns the derived graph's log. */
    String night() throws IOException {
        runOriginal();
        String log = runDerived();
        compare(Set.of(), "");
        return log;
    }

    void compare(Set<String> unordered, String when) throws IOException {
        for (String target : targets) {
            List<String> actual = lines(derived.resolve(target), unordered.contains(target));
            List<String> expected = lines(original.resolve(target), unordered.contains(target));
            for (int line = 0; line < Math.min(actual.size(), expected.size()); line++) {
                if (!actual.get(line).equals(expected.get(line))) {
                    assertThat(actual.get(line))
                            .as("line %d of %s %s", line + 1, derived.resolve(target), when)
                            .isEqualTo(expected.get(line));
                }
            }
        }
    }

    /** A character stands for a byte. The last line is what follows the last line break. */
    private static List<String> lines(Path file, boolean sort) throws IOException {
        List<String> lines = new ArrayList<>(
                List.of(Files.readString(file, StandardCharsets.ISO_8859_1).split("\n", -1)));
        if (sort) {
            lines.sort(null);
        }
        lines.add("the end after " + lines.size() + " lines");
        return lines;
    }
}
