package org.trefoil.incremental.pipeline;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.trefoil.component.Dependencies;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.subgraph.SubgraphUrls;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.operator.Check;
import org.trefoil.incremental.operator.CommitState;
import org.trefoil.incremental.operator.OpenState;
import org.trefoil.incremental.planner.Choice;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.incremental.technique.FixedParameters;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/**
 * Adds what runs before the first phase and after the last.
 *
 * @param folder present if the graph keeps state
 */
record FrameRun(FullLoad load, Endpoints endpoints, Choice choice, Optional<StateFolder> folder) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        IntSummaryStatistics phases =
                load.graph().writtenNodes().stream().mapToInt(Node::phase).summaryStatistics();
        Steps before = new Steps(
                load.lifter(),
                phases.getMin() - 1,
                new Provenance(
                        Provenance.Role.DELTA,
                        List.of(),
                        "Stale check",
                        "The graph holds copies of these files' code."));
        List<Step> steps = new ArrayList<>(plan.steps());
        Dependencies unwatched = unwatched();
        if (!unwatched.files().isEmpty() || !unwatched.shapeParameters().isEmpty()) {
            steps.add(before.logical(new Check(unwatched), "Check linked files"));
        }
        folder.ifPresent(state -> {
            boolean oneProject = choice.picked().stream().anyMatch(picked -> picked.memory() == Memory.TARGET_STATE);
            steps.add(before.because(Provenance.Role.STATE, "open", "It locks the state and checks it.")
                    .logical(new OpenState(state.url(), state.owner(), oneProject), "Open state"));
            steps.add(before.inPhase(phases.getMax() + 1)
                    .because(Provenance.Role.STATE, "commit", "It replaces the state in one step.")
                    .logical(new CommitState(), "Commit state"));
        });
        return Plan.of(steps);
    }

    /** What the graph relies on, and has no full load for. */
    private Dependencies unwatched() {
        Graph graph = load.graph();
        Dependencies dependencies = new FixedParameters(graph, endpoints)
                .with(choice.picked().stream()
                        .filter(picked -> picked.memory().needsFixedCode())
                        .flatMap(picked -> picked.steps().stream())
                        .toList());
        graph.files().stream()
                .filter(SubgraphUrls::isSubgraph)
                .forEach(file -> dependencies.files().put(graph.project().url(file), file));
        for (String url : SubgraphUrls.of(graph)) {
            graph.project()
                    .localPath(graph.parameters().resolve(url))
                    .filter(file -> url.contains("${") && graph.files().contains(file))
                    .ifPresent(file -> dependencies.files().put(url, file));
        }
        return dependencies;
    }
}
