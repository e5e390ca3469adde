package org.trefoil.merge.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.document.Graph;
import org.trefoil.document.read.GraphReader;
import org.trefoil.merge.Batch;
import org.trefoil.merge.RandomBatch;
import org.trefoil.merge.batch.Segment;
import org.trefoil.merge.net.CostModel;
import org.trefoil.merge.net.LiftedBatch;
import org.trefoil.merge.net.RowOrders;
import org.trefoil.merge.net.Signatures;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.rules.Search;
import org.trefoil.merge.rules.ShareBeginnings;
import org.trefoil.settings.Settings;

class ChoiceTest {
    private static final int MOST_OFFERS = 26;

    @TempDir
    Path folder;

    @Test
    void onSmallBatchesNoOtherCombinationSavesMore() {
        int contested = 0;
        for (int seed = 0; seed < 120; seed++) {
            Batch batch = new Batch(folder.resolve("batch" + seed));
            new RandomBatch(batch, seed, 3);
            Search search = searched(batch);
            Pricing pricing = new Pricing(search.costs(), false);
            List<Region> candidates =
                    Candidates.of(search, new Poolable(search, new RowOrders(search.net()), Set.of()));
            if (candidates.stream()
                    .allMatch(region -> region.lineages() + region.stages().size() < 9)) {
                List<Offer> offers = Choice.parts(candidates, pricing);
                if (offers.size() <= MOST_OFFERS) {
                    double chosen =
                            Choice.total(new Choice(pricing, new ContractedPrecedence(search.net(), false), () -> {})
                                    .among(candidates));
                    double best = best(offers, new ContractedPrecedence(search.net(), false), new HashSet<>());
                    assertThat(chosen).as("batch " + seed).isCloseTo(best, org.assertj.core.data.Offset.offset(1e-6));
                    contested += best < Choice.total(offers) ? 1 : 0;
                }
            }
        }
        assertThat(contested).isGreaterThan(20);
    }

    private static Search searched(Batch batch) {
        List<Graph> graphs = batch.files().stream().map(GraphReader::read).toList();
        Settings settings = Settings.of(graphs.get(0).project());
        LiftedBatch lifted = new LiftedBatch(
                Segment.of(graphs, settings, () -> {})
                        .get(0)
                        .combine(batch.root().resolve("merged.grf"), settings),
                () -> {});
        Search search = new Search(
                lifted.net(Map.of()), new Signatures(lifted), new CostModel(settings.merge()), 1000, () -> {});
        new ShareBeginnings(search).shareRewritten();
        return search;
    }

    /** Tries every subset. */
    private static double best(List<Offer> offers, ContractedPrecedence contraction, Set<Vertex> taken) {
        if (offers.isEmpty()) {
            return 0;
        }
        List<Offer> rest = offers.subList(1, offers.size());
        double without = best(rest, contraction, taken);
        Region region = offers.get(0).region();
        if (region.vertices().anyMatch(taken::contains) || !contraction.add(region)) {
            return without;
        }
        region.vertices().forEach(taken::add);
        double with = offers.get(0).worth() + best(rest, contraction, taken);
        region.vertices().forEach(taken::remove);
        contraction.remove(region);
        return Math.max(with, without);
    }
}
