package org.trefoil.incremental;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.emit.Semijoins;
import org.trefoil.incremental.state.CachedAnswers;
import org.trefoil.incremental.state.CachedCalls;
import org.trefoil.incremental.state.Caches;
import org.trefoil.incremental.state.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/** Decides which steps are answered from the last run. */
final class Caching {
    /** The cost in microseconds a row from which a cache beats computing, with a margin for the estimate. */
    static final double WORTH_CACHING = 8;

    /** A strategy that was asked for by name caches all that does more than move fields. */
    private static final double MORE_THAN_COPYING = 3;

    private final Workshop shop;
    private final Strategy strategy;

    Caching(Workshop shop, Strategy strategy) {
        this.shop = shop;
        this.strategy = strategy;
    }

    private boolean isCostly(Step step) {
        return step.cost() >= leastCost();
    }

    private double leastCost() {
        return strategy == Strategy.AUTO ? WORTH_CACHING : MORE_THAN_COPYING;
    }

    /**
     * The outputs of a step that no region holds.
     *
     * @param whyNoRegion present if the strategy asked for delta rules
     */
    List<Flow> outside(Step step, Optional<String> whyNoRegion) {
        Optional<String> whyNot = step.obstacle().or(() -> whyNoRegion);
        if (isCostly(step) && shop.whyNoState().isPresent()) {
            whyNot = shop.whyNoState();
        } else if (isCostly(step) && strategy.caches()) {
            StateUnit unit = StateUnit.of("cache " + step.node().id(), List.of(step), "", shop.graph());
            try {
                List<Flow> outputs = cached(step, unit, unit.mayBeBypassed());
                String reason = whyNot.map(why -> "It " + why + ", so its costly part is cached.")
                        .orElse(cost(step));
                shop.decide(Decision.of(List.of(step), Strategy.CACHED.text(), reason)
                        .asFallback(whyNoRegion.isPresent()));
                return outputs;
            } catch (NotUnderstood e) {
                whyNot = step.obstacle().or(() -> Optional.of(e.reason()));
            }
        }
        boolean loses = isCostly(step)
                || step.operator() instanceof Operator.Opaque
                || (whyNoRegion.isPresent() && step.obstacle().isPresent());
        whyNot.ifPresent(why -> shop.decide(Decision.of(List.of(step), Decision.UNCHANGED, "It " + why + ".")
                .asFallback(loses)));
        return step.outputs();
    }

    /** The outputs of a derived step that no semijoin can restrict. */
    List<Flow> inRegion(Step step, StateUnit unit, Map<Step, String> reasons) {
        if (!isCostly(step) || !strategy.caches()) {
            return step.outputs();
        }
        String why = reasons.entrySet().stream()
                .filter(entry -> entry.getKey().node().id().equals(step.node().id()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow();
        try {
            List<Flow> outputs = cached(step, unit, false);
            shop.decide(Decision.of(List.of(step), Strategy.CACHED.text(), "It " + why + "."));
            return outputs;
        } catch (NotUnderstood e) {
            shop.decide(Decision.of(List.of(step), "all rows", "It " + why + ", and " + e.reason() + ".")
                    .asFallback(true));
            return step.outputs();
        }
    }

    private List<Flow> cached(Step step, StateUnit unit, boolean bypass) {
        String slot = "cache " + step.node().id();
        if (step.operator() instanceof Operator.Project && CachedAnswers.asksService(step)) {
            return CachedAnswers.around(
                    shop.steps(step), step, unit, slot, shop.rowNumber(), shop.name("status"), bypass);
        }
        if (step.operator() instanceof Operator.Project && step.obstacle().isEmpty()) {
            return Caches.around(shop.steps(step), step, unit, slot, shop.rowNumber(), bypass);
        }
        return CachedCalls.before(
                shop.steps(step),
                new Semijoins(shop.name("text")),
                step,
                unit,
                slot,
                shop.rowNumber(),
                leastCost(),
                bypass);
    }

    private static String cost(Step step) {
        return String.format(Locale.ROOT, "Its cost is estimated at %.0f microseconds a row.", step.cost());
    }
}
