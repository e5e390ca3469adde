package org.trefoil.merge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.Suggestions;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.subgraph.Subgraphs;
import org.trefoil.emit.TaskNodes;
import org.trefoil.merge.batch.Combination;
import org.trefoil.merge.batch.Segment;
import org.trefoil.merge.net.LiftedBatch;
import org.trefoil.merge.result.Budget;
import org.trefoil.merge.result.Lookalike;
import org.trefoil.merge.result.Match;
import org.trefoil.merge.result.Merged;
import org.trefoil.merge.result.NearMiss;
import org.trefoil.merge.result.Output;
import org.trefoil.merge.result.Renamed;
import org.trefoil.merge.result.Suggestion;
import org.trefoil.merge.result.Trace;
import org.trefoil.settings.Settings;

/**
 * Consolidates a batch of graphs. It keeps their names apart and puts them one after the other ({@code batch}), makes a
 * net of their stages ({@code net}), shares beginnings and rewrites to find more ({@code rules}), pools middles and ends
 * ({@code pool}), and says what else could be shared ({@code advice}).
 */
public final class Merger {
    private final Settings settings;
    private final MergeOptions options;
    private final List<Output> outputs = new ArrayList<>();
    private final List<Match> matches = new ArrayList<>();
    private final List<NearMiss> nearMisses = new ArrayList<>();
    private final List<Suggestion> suggestions = new ArrayList<>();
    private final List<List<Lookalike>> lookalikes = new ArrayList<>();
    private final List<Renamed> renamed = new ArrayList<>();
    private final List<Trace> targets = new ArrayList<>();
    private final List<String> cleanUps = new ArrayList<>();
    private final Set<Path> inputs = new LinkedHashSet<>();
    private int used;

    private Merger(Settings settings, MergeOptions options) {
        this.settings = settings;
        this.options = options;
    }

    /** @param batch graphs of one project, in the order in which they run */
    public static Merged merge(List<Graph> batch, Settings settings, MergeOptions options) {
        List<Graph> expanded = prepared(batch);
        settings.check(expanded);
        Merger merger = new Merger(settings, options);
        Segment.of(expanded, settings, options.checkpoint())
                .forEach(segment -> merger.add(segment, segment.whyApart(), options.has(MergeOptions.Mode.SEPARATE)));
        merger.checkResult();
        return new Merged(
                expanded,
                merger.outputs,
                merger.matches,
                merger.nearMisses,
                merger.suggestions,
                merger.lookalikes,
                merger.renamed,
                merger.targets,
                merger.cleanUps,
                new Budget(settings.merge().searchBudget(), merger.used),
                List.copyOf(merger.inputs));
    }

    /** What a merge of these graphs would share. It emits nothing. */
    public static List<Match> matches(List<Graph> batch, Settings settings, Runnable checkpoint) {
        Path nowhere = batch.get(0).project().root().resolve("merged.grf");
        MergeOptions options = new MergeOptions(nowhere, TaskNodes.Form.STOCK, Set.of(), Set.of(), checkpoint);
        return Segment.of(prepared(batch), settings, checkpoint).stream()
                .filter(segment -> !segment.isLeftAlone())
                .map(segment -> new LiftedBatch(segment.combine(nowhere, settings), checkpoint))
                .flatMap(lifted -> Sharing.of(lifted, options, settings.merge().searchBudget()).matches().stream())
                .toList();
    }

    private static List<Graph> prepared(List<Graph> batch) {
        Path root = batch.get(0).project().root();
        Set<Path> files = new HashSet<>();
        for (Graph graph : batch) {
            if (!graph.project().root().equals(root)) {
                throw TrefoilException.badInput(Diagnostic.of(
                                "several-projects",
                                "It belongs to the project " + graph.project().root() + ", and the first graph to "
                                        + root,
                                "Merge each project by itself, or name one for all with --project")
                        .in(graph.file()));
            }
            if (!files.add(graph.file())) {
                throw TrefoilException.badInput(
                        Diagnostic.of("usage", "The batch names this graph twice", "Name it once")
                                .in(graph.file()));
            }
        }
        List<Graph> expanded = batch.stream()
                .map(graph ->
                        graph.unexpandedSubgraphs().isEmpty() ? Subgraphs.expandKeepingParameterFiles(graph) : graph)
                .toList();
        Limits.NODES.check(
                expanded.stream()
                        .mapToLong(graph -> graph.writtenNodes().size())
                        .sum(),
                root);
        return expanded;
    }

    private void add(Segment segment, Optional<String> whyApart, boolean separate) {
        List<Path> files = segment.graphs().stream().map(Graph::file).toList();
        inputs.addAll(segment.linkedFiles());
        if (segment.isLeftAlone()) {
            outputs.add(new Output(files.get(0), files, whyApart, Optional.empty()));
            return;
        }
        Combination combination = segment.combine(nextFile(), settings);
        LiftedBatch batch = new LiftedBatch(combination, options.checkpoint());
        Sharing sharing = Sharing.of(batch, options, settings.merge().searchBudget() - used);
        List<List<Graph>> groups =
                separate ? IndependentGroups.groups(segment.graphs(), combination, sharing) : List.of();
        if (groups.size() > 1) {
            for (int i = 0; i < groups.size(); i++) {
                Optional<String> why = i == 0
                        ? whyApart
                        : Optional.of("It shares nothing with the graph before it, and needs nothing from it.");
                Segment.of(groups.get(i), settings, options.checkpoint())
                        .forEach(part -> add(part, part.whyApart().or(() -> why), false));
            }
            return;
        }
        used += sharing.stepsUsed();
        matches.addAll(sharing.matches());
        nearMisses.addAll(sharing.nearMisses());
        suggestions.addAll(sharing.suggestions());
        lookalikes.addAll(sharing.lookalikes());
        renamed.addAll(combination.renamed());
        targets.addAll(Traces.of(options.has(MergeOptions.Mode.INTEGRATE) ? sharing.net() : batch.net(Map.of())));
        Emission emission = new Emission(combination, sharing, options);
        cleanUps.addAll(emission.cleanUps());
        outputs.add(new Output(combination.graph().file(), files, whyApart, Optional.of(emission.emit())));
    }

    private Path nextFile() {
        long number =
                outputs.stream().filter(output -> output.rewrite().isPresent()).count() + 1;
        Path file = options.output();
        return number == 1
                ? file
                : file.resolveSibling(FilenameUtils.getBaseName(file.toString()) + "-" + number + ".grf");
    }

    private void checkResult() {
        if (outputs.stream().allMatch(output -> output.rewrite().isEmpty())) {
            Output first = outputs.get(0);
            throw TrefoilException.nothingSafe(Diagnostic.of(
                            "nothing-to-merge",
                            "No graph of the batch can be rewritten. "
                                    + first.whyApart().orElse(""),
                            "Name graphs that move data")
                    .in(first.file()));
        }
        Set<String> ids = matches.stream().map(Match::id).collect(Collectors.toSet());
        options.declined().stream()
                .filter(id -> !ids.contains(id))
                .sorted()
                .findFirst()
                .ifPresent(id -> {
                    throw TrefoilException.badInput(
                            Diagnostic.of("usage", "There is no match " + id, Suggestions.remedy(id, ids)));
                });
    }
}
