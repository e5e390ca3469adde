package org.trefoil.merge.result;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.trefoil.document.Graph;

/**
 * A merged batch, and how it came about.
 *
 * @param originals with their subgraphs expanded
 * @param outputs to be run in this order; one, unless graphs cannot stand together or were asked to stay apart
 * @param lookalikes the groups of stages that are worth comparing on sample rows
 * @param cleanUps a sentence for each thing that was tidied after merging
 * @param inputs the files that were read, which no output may replace
 */
public record Merged(
        List<Graph> originals,
        List<Output> outputs,
        List<Match> matches,
        List<NearMiss> nearMisses,
        List<Suggestion> suggestions,
        List<List<Lookalike>> lookalikes,
        List<Renamed> renamed,
        List<Trace> targets,
        List<String> cleanUps,
        Budget budget,
        List<Path> inputs) {
    public Merged suggesting(List<Suggestion> more) {
        List<Suggestion> all =
                Stream.concat(suggestions.stream(), more.stream()).toList();
        return new Merged(
                originals, outputs, matches, nearMisses, all, lookalikes, renamed, targets, cleanUps, budget, inputs);
    }
}
