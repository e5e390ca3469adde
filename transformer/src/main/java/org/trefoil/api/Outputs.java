package org.trefoil.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.trefoil.component.Dependencies;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.emit.OutputFile;
import org.trefoil.plan.Plan;
import org.trefoil.runtime.JarName;
import org.trefoil.settings.Settings;

/** Files that are ready to be written. Immutable: nothing reaches the disk before {@link #write}. */
public final class Outputs {
    private final Set<Path> inputs;
    private final Map<OutputFile, byte[]> files;

    private Outputs(Set<Path> inputs, Map<OutputFile, byte[]> files) {
        this.inputs = inputs;
        this.files = files;
    }

    /** No files yet. None may later be one of {@code inputs}. */
    public static Outputs protecting(Collection<Path> inputs) {
        return new Outputs(Set.copyOf(inputs), Map.of());
    }

    /** The settings, and all that an expanded graph links or names: metadata, parameters, code and data files. */
    public static Set<Path> inputsOf(Graph graph, Plan plan, Inputs given) {
        Set<Path> files = new LinkedHashSet<>(graph.files());
        files.add(given.settingsFile().orElse(graph.project().root().resolve(Settings.FILE_NAME)));
        files.addAll(Dependencies.of(plan.steps(), graph).files().values());
        graph.writtenNodes().stream()
                .flatMap(node -> node.settings().keySet().stream()
                        .filter(key -> key.endsWith("URL") || key.endsWith("Url"))
                        .flatMap(key -> node.resolved(key).stream()))
                .flatMap(url -> graph.project().localPath(url).stream())
                .forEach(files::add);
        return files;
    }

    /**
     * These files and one more.
     *
     * @throws TrefoilException if {@code file} is an input, or one of these files
     */
    public Outputs with(Path file, byte[] content) {
        OutputFile output = OutputFile.of(file, inputs);
        if (paths().stream().anyMatch(output::isSameAs)) {
            throw TrefoilException.badInput(
                    Diagnostic.of("output-twice", "Two outputs have this name", "Give each its own")
                            .in(file));
        }
        Map<OutputFile, byte[]> more = new LinkedHashMap<>(files);
        more.put(output, content.clone());
        return new Outputs(inputs, more);
    }

    /** Absolute, in the order in which they were added. */
    public List<Path> paths() {
        return files.keySet().stream().map(OutputFile::path).toList();
    }

    /** What would be written to one of {@link #paths}. */
    public byte[] content(Path file) {
        return files.entrySet().stream()
                .filter(entry -> entry.getKey().isSameAs(file))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(file + " is no output"))
                .getValue()
                .clone();
    }

    /** The files that are missing or hold something else. */
    public List<Path> outOfDate() {
        List<Path> stale = new ArrayList<>();
        files.forEach((file, content) -> {
            if (!isCurrent(file, content)) {
                stale.add(file.path());
            }
        });
        return stale;
    }

    /**
     * Writes all files, each in one step. None is replaced before all are on the disk as drafts.
     *
     * @throws TrefoilException if one cannot be written, or exists and is not Trefoil's
     */
    public void write() {
        // A jar that is right stays, as a run may have it open.
        Map<OutputFile, byte[]> due = new LinkedHashMap<>(files);
        due.entrySet().removeIf(file -> isJar(file.getKey()) && isCurrent(file.getKey(), file.getValue()));
        OutputFile.writeAll(due);
    }

    /** In a jar, line ends count too. */
    private static boolean isCurrent(OutputFile file, byte[] content) {
        return file.isUpToDate(content) && (!isJar(file) || Arrays.equals(InputFiles.bytes(file.path()), content));
    }

    private static boolean isJar(OutputFile file) {
        return JarName.matches(String.valueOf(file.path().getFileName()));
    }
}
