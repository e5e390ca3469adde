package org.trefoil.merge;

import java.nio.file.Path;
import java.util.Set;
import org.trefoil.emit.TaskNodes;

/**
 * How to merge a batch.
 *
 * @param output the file that the first graph is meant for; further ones are named after it
 * @param declined the ids of matches that are not to be shared
 * @param checkpoint is called often, and cancels the merge by throwing
 */
public record MergeOptions(
        Path output, TaskNodes.Form components, Set<Mode> modes, Set<String> declined, Runnable checkpoint) {
    /** What can be asked for beyond the default. */
    public enum Mode {
        /** Common middles and ends pool their data too, which changes the results. */
        INTEGRATE,
        /** Graphs that have nothing to do with each other get outputs of their own. */
        SEPARATE,
        /** Common middles and ends become subgraphs. */
        SUBGRAPHS
    }

    public MergeOptions {
        modes = Set.copyOf(modes);
        declined = Set.copyOf(declined);
    }

    /** With stock components, sharing all that is worth it. */
    public static MergeOptions of(Path output) {
        return new MergeOptions(output, TaskNodes.Form.STOCK, Set.of(), Set.of(), () -> {});
    }

    boolean has(Mode mode) {
        return modes.contains(mode);
    }
}
