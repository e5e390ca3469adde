package org.trefoil.merge.pool;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.trefoil.merge.net.Vertex;

/**
 * Chooses among overlapping candidates, without making a cycle. It takes the best first, and tries again with what that
 * leaves of the others. If the candidates have few enough parts, it then searches all their combinations for a better one.
 */
final class Choice {
    private static final int MOST_PARTS = 4000;
    private static final int MOST_STEPS = 200_000;
    /** A region whose lineages wait for each other is tried again with the remaining ones this many times. */
    private static final int RETRIES = 8;

    private static final double EPSILON = 1e-9;

    private record Entry(Offer offer, int retries, int number) {}

    private final Pricing pricing;
    private final ContractedPrecedence contraction;
    private final Runnable checkpoint;
    private final Set<Vertex> taken = new HashSet<>();
    private final Set<Vertex> cyclic = new HashSet<>();
    private final PriorityQueue<Entry> queue = new PriorityQueue<>(
            Comparator.<Entry>comparingDouble(entry -> -entry.offer().worth()).thenComparingInt(Entry::number));
    private List<Offer> best = new ArrayList<>();
    private int entries;
    private int steps;

    Choice(Pricing pricing, ContractedPrecedence contraction, Runnable checkpoint) {
        this.pricing = pricing;
        this.contraction = contraction;
        this.checkpoint = checkpoint;
    }

    List<Offer> among(List<Region> candidates) {
        candidates.forEach(region -> enqueue(region, 0));
        while (!queue.isEmpty()) {
            checkpoint.run();
            consider(queue.remove());
        }
        double parts = candidates.stream()
                .mapToDouble(region ->
                        Math.pow(2, region.lineages() + region.stages().size()))
                .sum();
        if (parts <= MOST_PARTS) {
            best.forEach(this::release);
            branch(parts(candidates, pricing), new ArrayList<>(), 0);
        }
        return best;
    }

    /** The vertices of the regions that would have made a cycle. */
    Set<Vertex> cyclic() {
        return cyclic;
    }

    private void enqueue(Region region, int retries) {
        pricing.offer(region).ifPresent(offer -> queue.add(new Entry(offer, retries, entries++)));
    }

    private void consider(Entry entry) {
        Region region = entry.offer().region();
        if (region.vertices().anyMatch(taken::contains)) {
            List<Integer> lineages = indexes(
                    region.lineages(), lineage -> region.lineage(lineage).noneMatch(taken::contains));
            List<Integer> stages = indexes(
                    region.stages().size(),
                    stage -> region.stages().get(stage).stream().noneMatch(taken::contains));
            enqueue(region.withLineages(lineages), entry.retries());
            region.withStages(stages).pieces().forEach(piece -> enqueue(piece, entry.retries()));
        } else if (take(entry.offer())) {
            best.add(entry.offer());
        } else {
            region.vertices().forEach(cyclic::add);
            Set<Integer> free = Set.copyOf(contraction.independentLineages(region));
            if (free.size() < region.lineages()) {
                enqueue(region.withLineages(indexes(region.lineages(), free::contains)), entry.retries());
                if (entry.retries() < RETRIES) {
                    enqueue(
                            region.withLineages(indexes(region.lineages(), lineage -> !free.contains(lineage))),
                            entry.retries() + 1);
                }
            }
        }
    }

    private static List<Integer> indexes(int count, IntPredicate wanted) {
        return IntStream.range(0, count).filter(wanted).boxed().toList();
    }

    private boolean take(Offer offer) {
        boolean taking = offer.region().vertices().noneMatch(taken::contains) && contraction.add(offer.region());
        if (taking) {
            offer.region().vertices().forEach(taken::add);
        }
        return taking;
    }

    private void release(Offer offer) {
        contraction.remove(offer.region());
        offer.region().vertices().forEach(taken::remove);
    }

    /** What is worth pooling of every choice of lineages and connected stages in the candidates, best first. */
    static List<Offer> parts(List<Region> candidates, Pricing pricing) {
        Map<Object, Region> parts = new LinkedHashMap<>();
        for (Region region : candidates) {
            for (List<Integer> lineages : subsets(region.lineages(), 2)) {
                for (List<Integer> stages : subsets(region.stages().size(), 1)) {
                    Region part = region.withLineages(lineages).withStages(stages);
                    if (part.pieces().size() == 1) {
                        parts.putIfAbsent(part.identity(), part);
                    }
                }
            }
        }
        return parts.values().stream()
                .flatMap(part -> pricing.offer(part).stream())
                .sorted(Comparator.comparingDouble(offer -> -offer.worth()))
                .toList();
    }

    private static List<List<Integer>> subsets(int size, int least) {
        return IntStream.range(0, 1 << size)
                .filter(mask -> Integer.bitCount(mask) >= least)
                .mapToObj(mask -> indexes(size, bit -> (mask & (1 << bit)) != 0))
                .toList();
    }

    /** Tries each open offer as the next one, as long as what is open could still beat the best choice. */
    private void branch(List<Offer> open, List<Offer> chosen, double worth) {
        if (worth > total(best) + EPSILON) {
            best = List.copyOf(chosen);
        }
        double[] bounds = bounds(open);
        for (int i = 0; i < open.size() && worth + bounds[i] > total(best) + EPSILON && steps < MOST_STEPS; i++) {
            checkpoint.run();
            Offer offer = open.get(i);
            if (take(offer)) {
                steps += open.size() - i;
                chosen.add(offer);
                List<Offer> rest = open.subList(i + 1, open.size()).stream()
                        .filter(other -> other.region().vertices().noneMatch(taken::contains))
                        .toList();
                branch(rest, chosen, worth + offer.worth());
                chosen.remove(chosen.size() - 1);
                release(offer);
            }
        }
    }

    /** The most that the offers from each index on can save: each vertex at the best rate that any of them gives it. */
    private static double[] bounds(List<Offer> offers) {
        double[] bounds = new double[offers.size() + 1];
        Map<Vertex, Double> rates = new HashMap<>();
        for (int i = offers.size() - 1; i >= 0; i--) {
            List<Vertex> vertices = offers.get(i).region().vertices().toList();
            double rate = offers.get(i).worth() / vertices.size();
            bounds[i] = bounds[i + 1];
            for (Vertex vertex : vertices) {
                bounds[i] += Math.max(0, rate - rates.getOrDefault(vertex, 0.0));
                rates.merge(vertex, rate, Math::max);
            }
        }
        return bounds;
    }

    static double total(List<Offer> offers) {
        return offers.stream().mapToDouble(Offer::worth).sum();
    }
}
