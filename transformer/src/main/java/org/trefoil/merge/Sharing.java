package org.trefoil.merge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.trefoil.merge.advice.FieldMappings;
import org.trefoil.merge.advice.Lookalikes;
import org.trefoil.merge.advice.NearMisses;
import org.trefoil.merge.net.CostModel;
import org.trefoil.merge.net.LiftedBatch;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Matches;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Signatures;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.pool.Pools;
import org.trefoil.merge.result.Lookalike;
import org.trefoil.merge.result.Match;
import org.trefoil.merge.result.NearMiss;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.merge.result.Suggestion;
import org.trefoil.merge.rules.AlignMiddles;
import org.trefoil.merge.rules.Search;
import org.trefoil.merge.rules.ShareBeginnings;
import org.trefoil.merge.rules.SplitFilters;
import org.trefoil.plan.Step;

/** One run of the search over a batch: a net in which common sub-processes stand once. */
final class Sharing {
    private final Search search;
    private final List<Match> matches = new ArrayList<>();
    private final List<Match> tooShort = new ArrayList<>();
    private final List<Vertex> stages;
    private final Map<Vertex, List<Link>> inputs = new HashMap<>();
    private final Pools pools;
    private final List<Pools.Built> pooled;

    private Sharing(
            LiftedBatch batch,
            Signatures signatures,
            MergeOptions options,
            int budget,
            Map<NodeRef, String> apart,
            Set<NodeRef> unpooled) {
        CostModel costs = new CostModel(batch.combination().settings().merge());
        search = new Search(batch.net(apart), signatures, costs, budget, options.checkpoint());
        ShareBeginnings beginnings = new ShareBeginnings(search);
        beginnings.shareEqual();
        SplitFilters filters = new SplitFilters(search);
        filters.split();
        beginnings.shareRewritten();
        addBeginnings(beginnings.groups());
        new AlignMiddles(search).run();
        stages = search.net().vertices();
        stages.forEach(vertex -> inputs.put(vertex, List.copyOf(vertex.inputs())));
        pools = new Pools(
                search,
                new Pools.Options(
                        options.components(),
                        options.has(MergeOptions.Mode.INTEGRATE),
                        options.has(MergeOptions.Mode.SUBGRAPHS),
                        unpooled));
        pooled = pools.build();
        pooled.forEach(pool -> matches.add(pool.match()));
        filters.rejoin();
    }

    /** Matches are known only after a search, so one that is not wanted takes another search without its nodes. */
    static Sharing of(LiftedBatch batch, MergeOptions options, int budget) {
        Signatures signatures = new Signatures(batch);
        Map<NodeRef, String> apart = new HashMap<>();
        Set<NodeRef> unpooled = new HashSet<>();
        List<Match> declined = new ArrayList<>();
        while (true) {
            Sharing sharing = new Sharing(batch, signatures, options, budget, apart, unpooled);
            List<Match> unwanted = sharing.matches.stream()
                    .filter(match -> options.declined().contains(match.id()))
                    .toList();
            if (unwanted.isEmpty() && sharing.tooShort.isEmpty()) {
                sharing.matches.addAll(declined);
                return sharing;
            }
            sharing.tooShort.stream()
                    .flatMap(Sharing::nodes)
                    .forEach(node -> apart.put(node, "is in a beginning below the minimum length"));
            for (Match match : sharing.tooShort.isEmpty() ? unwanted : List.<Match>of()) {
                declined.add(match.declined());
                nodes(match).forEach(unpooled::add);
                if (match.kind() == Match.Kind.BEGINNING) {
                    nodes(match).forEach(node -> apart.put(node, "belongs to a match that was not chosen"));
                }
            }
        }
    }

    private static Stream<NodeRef> nodes(Match match) {
        return match.stages().stream().flatMap(List::stream);
    }

    /** A beginning is as long as the longest shared path through it. */
    private void addBeginnings(List<List<Vertex>> groups) {
        List<Vertex> shared = search.net().inFlowOrder().stream()
                .filter(vertex -> vertex.origins().size() > 1)
                .toList();
        Map<Vertex, Integer> lengths = new HashMap<>();
        shared.forEach(vertex -> lengths.put(
                vertex,
                1
                        + vertex.inputs().stream()
                                .mapToInt(link -> lengths.getOrDefault(link.vertex(), 0))
                                .max()
                                .orElse(0)));
        for (int i = shared.size() - 1; i >= 0; i--) {
            int length = lengths.getOrDefault(shared.get(i), 0);
            shared.get(i).inputs().forEach(link -> lengths.merge(link.vertex(), length, Math::max));
        }
        for (List<Vertex> group : groups) {
            List<Step> steps = group.stream().map(Vertex::step).toList();
            int copies = group.get(0).origins().size();
            double micros = (copies - 1)
                    * steps.stream().mapToDouble(search.costs()::micros).sum();
            Match match = Matches.of(
                    Match.Kind.BEGINNING, Match.Form.FORK, group, search.costs().saving(steps, copies, micros));
            int length = group.stream()
                    .mapToInt(vertex -> lengths.getOrDefault(vertex, 0))
                    .max()
                    .orElse(0);
            (Math.max(length, group.size()) < search.costs().settings().minimumLength() ? tooShort : matches)
                    .add(match);
        }
    }

    Net net() {
        return search.net();
    }

    int stepsUsed() {
        return search.used();
    }

    List<Match> matches() {
        return matches;
    }

    List<Pools.Built> pooled() {
        return pooled;
    }

    List<NearMiss> nearMisses() {
        return NearMisses.among(stages, inputs, search, pools);
    }

    List<Suggestion> suggestions() {
        return FieldMappings.among(distinctStages(), search.signatures());
    }

    List<List<Lookalike>> lookalikes() {
        return Lookalikes.among(distinctStages(), search.signatures());
    }

    private List<Vertex> distinctStages() {
        Set<Integer> seen = new HashSet<>();
        return stages.stream()
                .filter(vertex -> !vertex.origins().isEmpty()
                        && seen.add(search.signatures().of(vertex).id()))
                .toList();
    }
}
