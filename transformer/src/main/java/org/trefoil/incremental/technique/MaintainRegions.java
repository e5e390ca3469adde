package org.trefoil.incremental.technique;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.cache.CachedStep;
import org.trefoil.incremental.delta.ExposeLookupTables;
import org.trefoil.incremental.delta.Feed;
import org.trefoil.incremental.delta.WholeFeed;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.operator.Capture;
import org.trefoil.incremental.operator.Maintain;
import org.trefoil.incremental.operator.StateUnit;
import org.trefoil.incremental.planner.Assembly;
import org.trefoil.incremental.planner.Fragment;
import org.trefoil.incremental.planner.Offer;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Claim;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.incremental.planner.Offer.Refusal;
import org.trefoil.incremental.planner.Technique;
import org.trefoil.incremental.region.Region;
import org.trefoil.incremental.region.Regions;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;

/**
 * Delta rules for steps whose inputs are compared with snapshots, and whose whole results are handed on.
 *
 * <pre>
 * rows ─ steps ─ result     ⇒     rows ─ capture ─ delta rules ─ maintain ─ result
 * </pre>
 */
public record MaintainRegions(FullLoad load, Endpoints endpoints, Strategy strategy) implements Technique {
    @Override
    public List<Offer> offers() {
        if (!strategy.derivesEverywhere()) {
            return List.of();
        }
        Regions found = new Regions(
                load.plan(),
                sink -> endpoints.target(sink).order(),
                load.names().tag().field(),
                false);
        List<Offer> offers = new ArrayList<>();
        found.leftOut().forEach((step, reason) -> offers.add(new Refusal(List.of(step), reason)));
        found.all().forEach(region -> offers.add(offer(region)));
        return offers;
    }

    private Offer offer(Region region) {
        List<Step> steps = region.steps();
        RegionRules rules = RegionRules.of(
                load,
                strategy,
                region.rewritten(new ExposeLookupTables()),
                steps.get(0).node().phase(),
                false);
        double cost = CostModel.onChanges(
                steps, region.entries().size() + region.exits().size());
        return load.whyNoState()
                .or(() -> whyNoGain(rules))
                .<Offer>map(reason -> new Refusal(steps, reason))
                .orElseGet(() -> new Alternative(
                        steps, cost, Claim.ASKED_FOR, Memory.STATE, assembly -> build(assembly, region, rules)));
    }

    /** Why the delta rules would spare no step any rows. */
    private Optional<String> whyNoGain(RegionRules rules) {
        List<Step> computing = rules.region().steps().stream()
                .filter(step -> step.transform().isPresent())
                .toList();
        if (computing.isEmpty()) {
            return Optional.of("only passes rows on");
        }
        return strategy.caches() && rules.reach().whole().keySet().containsAll(computing)
                ? Optional.of("lies before a computed key, or a step without one, where no semijoin can reach")
                : Optional.empty();
    }

    private Fragment build(Assembly assembly, Region original, RegionRules rules) {
        // Stored rows are in the order that their readers need.
        String design = rules.choice()
                + original.exits().stream()
                        .map(exit -> slot(exit.flow()) + exit.need().within())
                        .toList();
        StateUnit unit =
                StateUnit.of("region " + original.steps().get(0).node().id(), original.steps(), design, load.graph());
        List<Decision> decisions = new ArrayList<>();
        Iterator<Flow> changes = rules.run(
                        entry -> capture(assembly, rules, unit, entry), step -> cached(rules, unit, step, decisions))
                .iterator();
        List<Flow> exits = original.exits().stream().map(Region.Exit::original).toList();
        List<Flow> results = new ArrayList<>();
        for (Flow exit : exits) {
            results.add(new Maintain(unit, "result " + slot(exit), load.names().tag(), exit)
                    .on(Steps.beside(load.lifter(), exit.step()), changes.next()));
        }
        String entries = rules.region().entries().keySet().stream()
                .map(flow -> flow.step().name())
                .distinct()
                .collect(Collectors.joining(", "));
        decisions.add(Decision.of(
                original.steps(),
                rules.choice(),
                "Delta rules keep their stored result up to date, from snapshots of " + entries + "."));
        return Fragment.replacing(exits, results, decisions);
    }

    private Feed capture(Assembly assembly, RegionRules rules, StateUnit unit, Flow entry) {
        Step origin = entry.step();
        Steps steps = Steps.beside(load.lifter(), origin).inPhase(rules.deltas().phase());
        Step capture = new Capture(
                        unit,
                        "source " + slot(entry),
                        load.names().tag(),
                        rules.region().need(entry).within(),
                        Optional.of(entry),
                        Optional.empty())
                .on(
                        steps,
                        origin.name(),
                        CheckReports.withReports(assembly.current(entry), origin, endpoints.source(origin)),
                        List.of(Capture.ALL_ROWS, Capture.CHANGES));
        return new WholeFeed(
                load.names().tag(),
                steps,
                origin.name(),
                capture.output(Capture.ALL_ROWS),
                capture.output(Capture.CHANGES));
    }

    /** The outputs of a derived step that no semijoin can restrict. */
    private List<Flow> cached(RegionRules rules, StateUnit unit, Step step, List<Decision> decisions) {
        if (step.cost() < CostModel.lookup(strategy) || !strategy.caches()) {
            return step.outputs();
        }
        String why = rules.reach().whole().entrySet().stream()
                .filter(entry -> entry.getKey().node().id().equals(step.node().id()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow();
        try {
            List<Flow> outputs = new CachedStep(load, step, unit, false).outputs(CostModel.lookup(strategy));
            decisions.add(Decision.of(List.of(step), Strategy.CACHED.text(), "It " + why + "."));
            return outputs;
        } catch (NotUnderstood e) {
            decisions.add(Decision.of(List.of(step), Decision.ALL_ROWS, "It " + why + ", and " + e.reason() + ".")
                    .asFallback(true));
            return step.outputs();
        }
    }

    private static String slot(Flow flow) {
        Node node = flow.step().node();
        return (node.id().isEmpty() ? node.name() : node.id()) + " " + flow.port();
    }
}
