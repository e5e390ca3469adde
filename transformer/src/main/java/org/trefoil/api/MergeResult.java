package org.trefoil.api;

import java.nio.file.Path;
import java.util.List;
import org.trefoil.merge.result.Match;
import org.trefoil.merge.result.Merged;
import org.trefoil.merge.result.Output;
import org.trefoil.report.GraphReport;
import org.trefoil.settings.Settings;

/**
 * A merged batch that has not been written yet.
 *
 * @param remarks a sentence on each graph that another job runs
 */
public record MergeResult(
        MergeRequest request, Settings settings, Merged merged, Outputs outputs, List<String> remarks) {
    /** Those that are shared, and those that the request declined. */
    public List<Match> matches() {
        return merged.matches();
    }

    /** The files to run in place of the batch, in order. Usually there is one. */
    public List<Path> toRun() {
        return merged.outputs().stream().map(Output::file).toList();
    }

    /** What was shared, what was not and why, and all graphs, without secrets. */
    public GraphReport report() {
        return MergeReports.of(this, true);
    }

    /** The report without its graphs, which is enough for text and much quicker for a large batch. */
    public GraphReport findings() {
        return MergeReports.of(this, false);
    }
}
