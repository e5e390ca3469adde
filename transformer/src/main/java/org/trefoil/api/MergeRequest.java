package org.trefoil.api;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.TaskNodes;
import org.trefoil.merge.MergeOptions;

/**
 * Asks for one graph that does what a batch does.
 *
 * @param paths graphs in the order in which they run; a folder stands for its graphs in name order, without those that
 *     Trefoil wrote and those that its other jobs run
 * @param declined the ids of matches that are not to be shared
 * @param sampling whether to run sample rows through stages on the built-in runner, to suggest equal ones
 */
public record MergeRequest(
        List<Path> paths,
        Path output,
        Inputs inputs,
        TaskNodes.Form components,
        Set<MergeOptions.Mode> modes,
        Set<String> declined,
        boolean sampling) {
    public MergeRequest {
        paths = List.copyOf(paths);
        modes = Set.copyOf(modes);
        declined = Set.copyOf(declined);
    }

    /** With stock components, to merged.grf beside the first graph or in the first folder. */
    public static MergeRequest of(List<Path> paths) {
        if (paths.isEmpty()) {
            throw TrefoilException.badInput(Diagnostic.of("usage", "The batch is empty", "Name graphs or a folder"));
        }
        Path first = paths.get(0);
        Path output = Files.isDirectory(first) ? first.resolve("merged.grf") : first.resolveSibling("merged.grf");
        return new MergeRequest(paths, output, Inputs.DEFAULT, TaskNodes.Form.STOCK, Set.of(), Set.of(), false);
    }

    public MergeRequest withOutput(Path file) {
        return new MergeRequest(paths, file, inputs, components, modes, declined, sampling);
    }

    public MergeRequest withInputs(Inputs other) {
        return new MergeRequest(paths, output, other, components, modes, declined, sampling);
    }

    public MergeRequest withComponents(TaskNodes.Form other) {
        return new MergeRequest(paths, output, inputs, other, modes, declined, sampling);
    }

    public MergeRequest withModes(Set<MergeOptions.Mode> others) {
        return new MergeRequest(paths, output, inputs, components, others, declined, sampling);
    }

    public MergeRequest withDeclined(Set<String> matchIds) {
        return new MergeRequest(paths, output, inputs, components, modes, matchIds, sampling);
    }

    public MergeRequest withSampling(boolean sample) {
        return new MergeRequest(paths, output, inputs, components, modes, declined, sample);
    }
}
