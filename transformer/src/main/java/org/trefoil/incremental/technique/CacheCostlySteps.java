package org.trefoil.incremental.technique;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.cache.CachedStep;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.operator.StateUnit;
import org.trefoil.incremental.planner.Assembly;
import org.trefoil.incremental.planner.Choice;
import org.trefoil.incremental.planner.Fragment;
import org.trefoil.incremental.planner.Offer;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Claim;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.incremental.planner.Offer.Refusal;
import org.trefoil.incremental.planner.Technique;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/**
 * Answers a step, or its costly expressions, from the last run.
 *
 * <pre>
 * rows ─ step ─ results     ⇒     rows ─ cache[step] ─ results
 * </pre>
 */
public record CacheCostlySteps(FullLoad load, Endpoints endpoints, Strategy strategy) implements Technique {
    @Override
    public List<Offer> offers() {
        return load.plan().steps().stream()
                .filter(step -> step.transform().isPresent() && strategy.caches())
                .map(this::offer)
                .toList();
    }

    private Offer offer(Step step) {
        List<Step> steps = List.of(step);
        Alternative untried = new Alternative(
                steps,
                CostModel.cached(strategy),
                Claim.IF_CHEAPER,
                Memory.STATE,
                assembly -> build(assembly, step, Map.of()));
        // Trying takes time, and the planner would not pick it.
        if (untried.saving() < 0) {
            return untried;
        }
        if (load.whyNoState().isPresent()) {
            return new Refusal(steps, load.whyNoState().get());
        }
        try {
            Map<Step, List<Flow>> tried = Map.of(step, outputs(step));
            return new Alternative(
                    steps, untried.cost(), untried.claim(), untried.memory(), assembly -> build(assembly, step, tried));
        } catch (NotUnderstood e) {
            return new Refusal(steps, step.obstacle().orElse(e.reason()));
        }
    }

    List<Flow> outputs(Step step) {
        StateUnit unit = StateUnit.of("cache " + step.node().id(), List.of(step), "", load.graph());
        return new CachedStep(load, step, unit, unit.mayBeBypassed()).outputs(CostModel.lookup(strategy));
    }

    /** @param tried outputs that hold unless the step's inputs have been replaced */
    private Fragment build(Assembly assembly, Step original, Map<Step, List<Flow>> tried) {
        Step step = assembly.current(original);
        Optional<String> whyNoRules = assembly.choice().whyNot(MaintainRegions.class, original);
        String reason = step.obstacle()
                .or(() -> whyNoRules)
                .map(why -> "It " + why + ", so its costly part is cached.")
                .orElse(estimate(step));
        return Fragment.replacing(
                original.outputs(),
                Objects.requireNonNullElseGet(tried.get(step), () -> outputs(step)),
                List.of(Decision.of(List.of(step), Strategy.CACHED.text(), reason)
                        .asFallback(whyNoRules.isPresent())));
    }

    static String estimate(Step step) {
        return String.format(Locale.ROOT, "Its cost is estimated at %.0f microseconds a row.", step.cost());
    }

    /** A cache is the last resort, so this speaks of every step that is left. */
    @Override
    public List<Decision> explain(Choice choice) {
        List<Decision> decisions = new ArrayList<>();
        for (Step step : load.plan().steps()) {
            if (choice.isLeft(step) && !endpoints.contains(step) && !endpoints.preparesTables(step)) {
                Optional<String> whyNoRules = choice.whyNot(MaintainRegions.class, step);
                boolean loses = step.cost() >= CostModel.lookup(strategy)
                        || step.operator() instanceof Operator.Opaque
                        || (whyNoRules.isPresent() && step.obstacle().isPresent());
                choice.whyNot(CacheCostlySteps.class, step)
                        .or(step::obstacle)
                        .or(() -> whyNoRules)
                        .or(() -> choice.whyNot(FollowSlices.class, step))
                        .ifPresent(
                                why -> decisions.add(Decision.of(List.of(step), Decision.UNCHANGED, "It " + why + ".")
                                        .asFallback(loses)));
            }
        }
        return decisions;
    }
}
