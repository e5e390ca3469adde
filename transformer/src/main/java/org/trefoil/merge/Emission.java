package org.trefoil.merge;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.document.Node;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Lowering;
import org.trefoil.emit.StaleCheck;
import org.trefoil.emit.Steps;
import org.trefoil.emit.WatchedFile;
import org.trefoil.merge.batch.Combination;
import org.trefoil.merge.net.Assembly;
import org.trefoil.merge.net.LiftedBatch;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Schedule;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.pool.PoolSubgraphs;
import org.trefoil.merge.pool.Pools;
import org.trefoil.merge.result.Match;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.merge.result.Output;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.settings.Ancestry;

/** Writes a merged net as a graph. */
final class Emission {
    private final Combination combination;
    private final Sharing sharing;
    private final MergeOptions options;
    private final Map<NodeRef, String> matchOf = new HashMap<>();
    private final Map<NodeRef, Node> nodeOf = new HashMap<>();
    private final List<String> cleanUps;
    private final Map<Path, GraphBuilder> subgraphs = new LinkedHashMap<>();

    Emission(Combination combination, Sharing sharing, MergeOptions options) {
        this.combination = combination;
        this.sharing = sharing;
        this.options = options;
        combination.graph().nodes().forEach(node -> nodeOf.put(combination.origin(node), node));
        sharing.matches().stream()
                .filter(Match::shared)
                .forEach(match ->
                        match.stages().forEach(stage -> stage.forEach(node -> matchOf.put(node, match.id()))));
        Set<Vertex> pooled = sharing.pooled().stream()
                .flatMap(pool -> pool.vertices().stream())
                .collect(Collectors.toSet());
        cleanUps = RemoveNeedlessSorts.run(sharing.net(), pooled);
    }

    List<String> cleanUps() {
        return cleanUps;
    }

    Output.Rewrite emit() {
        Net net = sharing.net();
        if (options.has(MergeOptions.Mode.SUBGRAPHS)) {
            extractSubgraphs(net);
        }
        boolean asItWas = isAsItWas(net);
        List<Step> guard = guard(
                asItWas ? combination.guarded().always() : combination.guarded().all());
        ToIntFunction<Vertex> scheduled = asItWas ? vertex -> vertex.times().first() : new Schedule(net)::phase;
        Function<Vertex, Integer> phase = vertex -> guard.size() + scheduled.applyAsInt(vertex);
        Plan work = new Assembly(
                        net,
                        options.components(),
                        vertex -> vertex.step()
                                .as(traced(vertex).withPhase(phase.apply(vertex)))
                                .from(provenance(vertex)),
                        this::untouched)
                .plan();
        Plan plan = Plan.of(Stream.concat(guard.stream(), work.steps().stream()).toList());
        GraphBuilder builder = GraphBuilder.from(combination.graph());
        Map<String, Provenance> provenance = new LinkedHashMap<>();
        Map<Integer, Integer> phases = net.vertices().stream()
                .filter(LiftedBatch::standsForSwitched)
                .collect(Collectors.toMap(vertex -> vertex.times().first(), phase));
        Combination.AsWritten asWritten = combination.asWritten();
        Stream.concat(
                        asWritten.disabled().stream(),
                        asWritten.switched().stream()
                                .map(node -> node.withPhase(requireNonNull(phases.get(node.phase())))))
                .forEach(node -> provenance.put(builder.add(node).id(), untouched(node)));
        asWritten.edges().forEach(builder::add);
        provenance.putAll(
                Lowering.lower(plan, combination.graph(), builder, options.components(), IntUnaryOperator.identity()));
        return new Output.Rewrite(builder, plan, provenance, subgraphs);
    }

    /** Whether it is one graph in which nothing has been shared or moved. */
    private boolean isAsItWas(Net net) {
        return combination.graphAt().stream().allMatch(graph -> graph == 0)
                && cleanUps.isEmpty()
                && net.vertices().stream()
                        .allMatch(vertex -> vertex.times().size() == 1
                                && vertex.origins().size() <= 1
                                && vertex.rules().isEmpty());
    }

    /** The step, if any, that stops the run in phase 0. */
    private List<Step> guard(List<WatchedFile> files) {
        Provenance provenance = new Provenance(
                Provenance.Role.SHARED, List.of(), "Stale check", "The merge relies on what these files hold.");
        Steps steps = new Steps(sharing.net().lifter(), 0, provenance);
        return files.isEmpty() ? List.of() : List.of(StaleCheck.ofMerge(steps, files));
    }

    private Node traced(Vertex vertex) {
        return Ancestry.standingFor(
                vertex.step().node(),
                vertex.origins().stream()
                        .map(origin -> requireNonNull(nodeOf.get(origin)))
                        .toList());
    }

    private void extractSubgraphs(Net net) {
        PoolSubgraphs components = new PoolSubgraphs(net, options.components(), this::provenance);
        Path file = combination.graph().file();
        for (Pools.Built pool : sharing.pooled()) {
            if (PoolSubgraphs.isSelfContained(pool.vertices())) {
                Path subgraph = file.resolveSibling(FilenameUtils.getBaseName(file.toString()) + "."
                        + pool.match().id() + ".sgrf");
                subgraphs.put(subgraph, components.extract(pool, subgraph));
            }
        }
    }

    private Provenance untouched(Node node) {
        return Provenance.untouched(combination.origin(node).label());
    }

    private Provenance provenance(Vertex vertex) {
        List<NodeRef> origins = vertex.origins();
        if (origins.isEmpty()) {
            return vertex.step().provenance();
        }
        List<String> nodes = origins.stream().map(NodeRef::label).distinct().toList();
        String rules = String.join(", ", vertex.rules());
        return origins.size() > 1
                ? new Provenance(
                        Provenance.Role.SHARED,
                        nodes,
                        rules,
                        "It stands for " + origins.size() + " nodes, in "
                                + matchOf.getOrDefault(origins.get(0), "a match") + ".")
                : new Provenance(
                        Provenance.Role.UNTOUCHED,
                        nodes,
                        rules,
                        rules.isEmpty() ? "" : "It was moved or changed so that more could be shared.");
    }
}
