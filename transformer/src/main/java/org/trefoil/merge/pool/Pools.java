package org.trefoil.merge.pool;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.trefoil.emit.Steps;
import org.trefoil.emit.TaskNodes;
import org.trefoil.merge.net.Matches;
import org.trefoil.merge.net.RowOrders;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.result.Match;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.merge.rules.Search;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Provenance;

/** Finds, chooses and builds the common middles and ends of a net. */
public final class Pools {
    private final Search search;
    private final Options options;
    private final Poolable poolable;
    private final Choice choice;
    private final List<Built> built = new ArrayList<>();

    /**
     * @param asSubgraphs whether each pool must be fit to become one node
     * @param declined the nodes of matches that the caller does not want
     */
    public record Options(TaskNodes.Form form, boolean integrate, boolean asSubgraphs, Set<NodeRef> declined) {}

    /** @param vertices the pooled stages and what was added around them */
    public record Built(Match match, List<Vertex> vertices) {}

    public Pools(Search search, Options options) {
        this.search = search;
        this.options = options;
        this.poolable = new Poolable(search, new RowOrders(search.net()), options.declined());
        this.choice = new Choice(
                new Pricing(search.costs(), options.integrate()),
                new ContractedPrecedence(search.net(), options.asSubgraphs()),
                search::checkpoint);
    }

    public List<Built> build() {
        List<Offer> chosen = choice.among(Candidates.of(search, poolable)).stream()
                .sorted(Comparator.comparingInt(offer -> offer.region().first(0).number()))
                .toList();
        Set<Vertex> ascending = chosen.stream()
                .flatMap(offer -> offer.region().vertices())
                .filter(vertex -> vertex.operator() instanceof Operator.Grouping && poolable.isAscending(vertex))
                .collect(Collectors.toSet());
        chosen.forEach(offer -> build(offer, ascending));
        return built;
    }

    private void build(Offer offer, Set<Vertex> ascending) {
        search.checkpoint();
        Region region = offer.region();
        boolean end = new RegionBorder(region)
                .exits().keySet().stream()
                        .anyMatch(exit -> region.stages().get(exit.stage()).stream()
                                        .allMatch(vertex -> vertex.readers(exit.number()).stream()
                                                .allMatch(use -> use.vertex().operator() instanceof Operator.Sink))
                                && targets(region, exit) == 1);
        List<String> nodes = region.stages().get(0).stream()
                .flatMap(vertex -> vertex.origins().stream())
                .limit(1)
                .map(NodeRef::label)
                .toList();
        Provenance provenance = new Provenance(
                Provenance.Role.SHARED, nodes, "Pool", "It brings rows to shared stages, or takes them back.");
        PoolSteps poolSteps = new PoolSteps(
                search.net(),
                new Steps(search.net().lifter(), 0, provenance),
                options.form(),
                region.first(0).step().name());
        Pool pool = switch (offer.form()) {
            case SEMIJOIN -> new SemijoinPool(region, poolSteps, search);
            case INTEGRATED -> new IntegratedPool(region, poolSteps, search);
            default -> new LineagePool(region, poolSteps, search, ascending);
        };
        List<Vertex> stages = new ArrayList<>(pool.build());
        stages.addAll(pool.fusedWriters());
        built.add(new Built(
                Matches.of(end ? Match.Kind.END : Match.Kind.MIDDLE, offer.form(), stages, offer.saving()),
                poolSteps.added()));
    }

    /** How many different targets the lineages of an exit go to. */
    private static long targets(Region region, Region.Port exit) {
        return region.stages().get(exit.stage()).stream()
                .map(vertex -> vertex.readers(exit.number()).stream()
                        .map(use -> use.vertex().effects().writes())
                        .collect(Collectors.toSet()))
                .distinct()
                .count();
    }

    /** Why equal vertices that remain were not pooled, as a sentence. */
    public String whyNotPooled(List<Vertex> equal) {
        return equal.stream()
                .flatMap(vertex ->
                        poolable.whyNot(vertex).map(reason -> vertex.step().name() + " " + reason + ".").stream())
                .findFirst()
                .orElseGet(() -> equal.stream().anyMatch(choice.cyclic()::contains)
                        ? "One must wait for another's results, so pooling them would make a cycle."
                        : "They get different rows, and pooling them is not worth it by the cost model.");
    }
}
