package org.trefoil.api;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.trefoil.component.Lifter;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Project;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.subgraph.Subgraphs;
import org.trefoil.emit.Lowering;
import org.trefoil.incremental.Decision;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.report.English;
import org.trefoil.report.GraphReport;
import org.trefoil.report.ReportBuilder;

/**
 * A graph's plan, with either what {@code auto} derives from it or why nothing is derived.
 *
 * @param graph with its subgraphs expanded
 */
record Explanation(Graph graph, Plan plan, Optional<IncrementalResult> derived, List<Diagnostic> problems) {
    private static final String COMMAND = "explain";

    /**
     * @param tolerant whether a broken link, edge or declaration is only listed, as it always is for a jobflow
     * @throws TrefoilException if the graph is broken
     */
    static Explanation of(Path file, Inputs inputs, boolean tolerant, Monitor monitor) {
        try {
            IncrementalResult result =
                    Incrementals.derive(IncrementalRequest.of(file).withInputs(inputs), monitor);
            return new Explanation(result.original(), result.derived().before(), Optional.of(result), List.of());
        } catch (TrefoilException e) {
            String code = e.diagnostic().code();
            if (code.equals(Limits.NODES.exceeded().code())) {
                throw e;
            }
            Explanation partial = tolerating(e.diagnostic(), file, inputs);
            boolean broken = e.kind() == TrefoilException.Kind.BAD_INPUT && !code.equals(Incrementals.ALREADY_DERIVED);
            if (broken && !tolerant && partial.graph().nature() != Graph.Nature.JOBFLOW) {
                throw e;
            }
            return partial;
        }
    }

    private static Explanation tolerating(Diagnostic refusal, Path file, Inputs inputs) {
        Project project = inputs.project(file);
        Graph graph = Subgraphs.expand(GraphReader.read(file, project, ReadOptions.tolerant(inputs.parameters())));
        Set<Diagnostic> problems = new LinkedHashSet<>();
        try {
            Lowering.requireRewritable(graph);
        } catch (TrefoilException e) {
            problems.add(e.diagnostic());
        }
        problems.add(refusal);
        problems.addAll(graph.diagnostics());
        return new Explanation(
                graph, new Lifter(graph, inputs.settings(project)).plan(), Optional.empty(), List.copyOf(problems));
    }

    int understood() {
        return (int) plan.steps().stream()
                .filter(step -> !(step.operator() instanceof Operator.Opaque))
                .count();
    }

    /** The steps that the derived graph would spare the unchanged rows: those with code, and all on slices. */
    List<Step> spared() {
        Set<String> rewritten = derived.map(IncrementalResult::rewritten).orElse(Set.of());
        Set<String> sliced = derived.stream()
                .flatMap(result -> result.decisions().stream())
                .filter(decision -> decision.choice().equals(Decision.SLICES))
                .flatMap(decision -> decision.nodes().stream())
                .collect(Collectors.toSet());
        return plan.steps().stream()
                .filter(step -> (step.cost() > 0 ? rewritten : sliced)
                        .contains(step.node().id()))
                .toList();
    }

    GraphReport report() {
        ReportBuilder report = derived.map(result -> result.report(COMMAND))
                .orElseGet(
                        () -> new ReportBuilder(COMMAND).before(graph, plan).summary("It cannot be derived as it is."));
        problems.forEach(report::problem);
        return report.summary("Trefoil understands " + understood() + " of "
                        + English.count(plan.steps().size(), "node") + ".")
                .build();
    }
}
