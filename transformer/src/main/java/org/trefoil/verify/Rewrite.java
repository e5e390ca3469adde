package org.trefoil.verify;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.IncrementalResult;
import org.trefoil.api.Inputs;
import org.trefoil.api.MergeResult;
import org.trefoil.api.Outputs;
import org.trefoil.document.Graph;
import org.trefoil.incremental.Strategy;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Settings;

/**
 * Graphs that claim to do what others do. They need not have been written.
 *
 * @param originals in the order in which they run
 * @param replacements likewise; each is one of {@code files} or of {@code originals}
 * @param files by the absolute path that each is meant for
 * @param settings the declarations about sources and targets that the replacements rely on
 * @param keepsBytes whether a file's order is promised also where no sort fixes it
 */
public record Rewrite(
        List<Path> originals,
        List<Path> replacements,
        Map<Path, byte[]> files,
        Inputs inputs,
        Settings settings,
        boolean keepsBytes) {

    public static Rewrite of(IncrementalResult result) {
        IncrementalRequest request = result.request();
        Settings settings = request.inputs().settings(result.original().project());
        for (Map.Entry<String, Changes.Files> changes : request.changes().entrySet()) {
            settings = settings.withChangeFiles(result.original(), changes.getKey(), changes.getValue());
        }
        return new Rewrite(
                List.of(request.graph()),
                result.outputs().paths().subList(0, 1),
                contents(result.outputs()),
                request.inputs(),
                settings,
                request.strategy() == Strategy.AUTO || request.strategy() == Strategy.CACHED);
    }

    public static Rewrite of(MergeResult result) {
        return new Rewrite(
                result.merged().originals().stream().map(Graph::file).toList(),
                result.toRun(),
                contents(result.outputs()),
                result.request().inputs(),
                withoutPromisesOfChange(result.settings()),
                false);
    }

    /** A merged graph reads and writes whole files, as its batch does. */
    private static Settings withoutPromisesOfChange(Settings settings) {
        return new Settings(List.of(), List.of(), settings.stages(), Optional.empty(), settings.merge());
    }

    private static Map<Path, byte[]> contents(Outputs outputs) {
        Map<Path, byte[]> files = new LinkedHashMap<>();
        outputs.paths().forEach(file -> files.put(file, outputs.content(file)));
        return files;
    }
}
