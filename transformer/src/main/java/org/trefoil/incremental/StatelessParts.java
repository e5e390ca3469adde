package org.trefoil.incremental;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.feed.FileFeed;
import org.trefoil.incremental.region.Region;
import org.trefoil.incremental.region.Regions;
import org.trefoil.plan.Flow;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** Derives the parts of a graph that are given their changes and hand changes on, as in the paper. */
final class StatelessParts {
    private final Workshop shop;
    private final Strategy strategy;

    StatelessParts(Workshop shop, Strategy strategy) {
        this.shop = shop;
        this.strategy = strategy;
    }

    /**
     * @param part steps that hang together
     * @param alone whether the graph has no other part, so that its phases do not matter
     * @return whether the part was derived
     */
    boolean derive(List<Step> part, boolean alone) {
        List<Step> ends = part.stream().filter(Ends::isEnd).toList();
        boolean declared = ends.stream().allMatch(this::takesChanges)
                && ends.stream()
                        .anyMatch(end -> end.outlets().isEmpty()
                                && Ends.changeFiles(shop, end).isPresent());
        if (!declared || strategy == Strategy.CACHED) {
            return false;
        }
        List<Step> inner = part.stream().filter(step -> !Ends.isEnd(step)).toList();
        List<Step> writers = ends.stream()
                .filter(end -> end.outlets().isEmpty() && !Ends.discards(end))
                .toList();
        Optional<String> obstacle = whyNoRules(part, inner, alone);
        if (obstacle.isEmpty()) {
            Region region = new Region(
                    Set.copyOf(inner),
                    writers.stream()
                            .map(sink -> new Region.Exit(sink.input(0), sink.input(0), OrderNeed.NONE))
                            .toList());
            obstacle = whyOrderIsUnknown(region);
            if (obstacle.isEmpty()) {
                derive(part, region, writers);
                return true;
            }
        }
        shop.decide(
                Decision.of(ends, "snapshot", "State is needed in spite of the change files: " + obstacle.get() + ".")
                        .asFallback(true));
        return false;
    }

    private boolean takesChanges(Step end) {
        return Ends.changeFiles(shop, end).isPresent() || Ends.discards(end) || isStatic(end);
    }

    private boolean isStatic(Step source) {
        return shop.settings().changes(shop.graph(), source.node().id()) instanceof Changes.Static
                && source.outputs().size() == 1;
    }

    private Optional<String> whyNoRules(List<Step> part, List<Step> inner, boolean alone) {
        if (!alone && part.stream().map(step -> step.node().phase()).distinct().count() > 1) {
            return Optional.of("the steps lie in several phases, with others between them");
        }
        Map<Step, String> leftOut =
                new Regions(Plan.of(part), sink -> OrderNeed.NONE, shop.tag().field(), true).leftOut();
        return inner.stream()
                .flatMap(step -> step.obstacle().map(reason -> step.name() + " " + reason).stream())
                .findFirst()
                .or(() -> leftOut.entrySet().stream()
                        .map(cause -> cause.getKey().name() + " " + cause.getValue())
                        .findFirst())
                .or(() -> part.stream()
                        .filter(Ends::isEnd)
                        .flatMap(end -> SteadyEnds.whyNot(end).stream())
                        .findFirst())
                .or(() -> new FixedParameters(shop).whyNot(part));
    }

    private Optional<String> whyOrderIsUnknown(Region region) {
        return region.entries().entrySet().stream()
                .filter(entry ->
                        entry.getValue().crowded() && !isStatic(entry.getKey().step()))
                .findFirst()
                .map(entry -> "the result depends on the order of the rows of "
                        + entry.getKey().step().name());
    }

    private void derive(List<Step> part, Region region, List<Step> writers) {
        int phase = part.stream().mapToInt(step -> step.node().phase()).max().orElseThrow();
        Passes passes = Passes.prepare(shop, strategy, region, phase, true);
        List<Flow> changes = passes.run(
                entry -> new FileFeed(
                        passes.deltas(),
                        shop.net(),
                        entry.step(),
                        Ends.changeFiles(shop, entry.step()),
                        order(entry, passes.region().need(entry))),
                Step::outputs);
        for (int i = 0; i < writers.size(); i++) {
            Step sink = writers.get(i);
            Steps steps = passes.deltas().steps(sink, "Effectiveness test", "Equal inserted and deleted rows cancel.");
            Ends.writeChanges(shop, steps, sink, Ends.changeFiles(shop, sink).orElseThrow(), changes.get(i));
        }
        shop.decide(Decision.of(part, passes.choice(), "Changes come in and go out, so no state is needed."));
        if (strategy.caches()) {
            passes.tracing().whole().forEach((step, reason) -> {
                if (step.cost() >= Caching.WORTH_CACHING) {
                    shop.decide(Decision.of(List.of(step), "all rows", "It " + reason + ".")
                            .asFallback(true));
                }
            });
        }
    }

    /** Rows that are equal in a declared key are one row. */
    private Optional<List<String>> order(Flow entry, OrderNeed need) {
        List<String> key = shop.settings()
                .source(shop.graph(), entry.step().node().id())
                .map(source -> source.key())
                .orElse(List.of());
        return need.within().filter(fields -> key.isEmpty() || !fields.containsAll(key));
    }
}
