package org.trefoil.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.trefoil.component.Lifter;
import org.trefoil.document.Project;
import org.trefoil.merge.result.Budget;
import org.trefoil.merge.result.Match;
import org.trefoil.merge.result.Merged;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.merge.result.Output;
import org.trefoil.merge.result.Renamed;
import org.trefoil.plan.Plan;
import org.trefoil.report.English;
import org.trefoil.report.GraphReport;
import org.trefoil.report.ReportBuilder;

/** Puts a merge into words. */
final class MergeReports {
    private MergeReports() {}

    static GraphReport of(MergeResult result, boolean withGraphs) {
        Merged merged = result.merged();
        Project project = merged.originals().get(0).project();
        ReportBuilder report = new ReportBuilder("merge");
        Lifter lifter = new Lifter(merged.originals().get(0), result.settings());
        merged.originals()
                .forEach(graph ->
                        report.before(graph, withGraphs ? lifter.with(graph).plan() : Plan.of(List.of())));
        for (Output output : merged.outputs()) {
            output.rewrite()
                    .ifPresent(rewrite -> report.after(
                            output.file(),
                            result.outputs().content(output.file()),
                            rewrite.plan(),
                            rewrite.provenance()));
            output.whyApart()
                    .ifPresent(reason -> report.finding(
                            "apart",
                            List.of(),
                            project.url(output.file())
                                    + (output.rewrite().isPresent()
                                            ? " is a graph of its own. "
                                            : " is left as it is. ")
                                    + reason,
                            true));
        }
        summary(result, project).forEach(report::summary);
        merged.matches()
                .forEach(match -> report.finding(
                        match.shared() ? match.kind().name().toLowerCase(Locale.ROOT) : "not chosen",
                        labels(match.stages().stream().flatMap(List::stream).toList()),
                        match.id() + ": " + match.description(),
                        false));
        merged.nearMisses()
                .forEach(miss -> report.finding("near miss", labels(miss.nodes()), miss.difference(), false));
        merged.suggestions()
                .forEach(idea -> report.finding(
                        "suggestion",
                        labels(idea.nodes()),
                        idea.evidence() + " If they are the same, declare " + idea.declaration(),
                        false));
        merged.renamed().forEach(name -> report.finding("renamed", List.of(), sentence(name), false));
        merged.cleanUps().forEach(change -> report.finding("clean-up", List.of(), change, false));
        merged.targets()
                .forEach(trace -> report.finding(
                        "target",
                        List.of(trace.target().label()),
                        "Its rows come from " + String.join(", ", labels(trace.sources())) + ".",
                        false));
        return withGraphs ? report.build() : report.buildFindings();
    }

    private static List<String> labels(List<NodeRef> nodes) {
        return nodes.stream().map(NodeRef::label).distinct().toList();
    }

    private static String sentence(Renamed name) {
        return "The " + name.what() + " " + name.from() + " of " + name.graph() + " is now " + name.to()
                + (name.follows()
                        ? ". A value for " + name.from() + " still reaches it."
                        : ". Give its value under the new name.");
    }

    private static List<String> summary(MergeResult result, Project project) {
        Merged merged = result.merged();
        List<String> lines = new ArrayList<>();
        long shared = merged.matches().stream().filter(Match::shared).count();
        lines.add(English.count(merged.originals().size(), "graph") + " merged, with "
                + English.count(shared, "common part") + " standing once.");
        lines.addAll(result.remarks());
        if (merged.outputs().size() > 1) {
            lines.add("The batch does not become one graph. Run these, in this order: "
                    + result.toRun().stream().map(project::url).collect(Collectors.joining(", ")) + ".");
        }
        if (merged.matches().stream().anyMatch(match -> match.shared() && match.form() == Match.Form.INTEGRATED)) {
            lines.add("Data is integrated: targets behind a common middle or end differ from those of the batch.");
        }
        Budget budget = merged.budget();
        lines.add("The search used " + budget.used() + " of its " + budget.limit() + " rewriting steps."
                + (budget.exhausted() ? " A larger searchBudget may find more." : ""));
        return lines;
    }
}
