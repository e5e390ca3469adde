package org.trefoil.incremental.cache;

import java.util.List;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.operator.Cache;
import org.trefoil.incremental.operator.Guard;
import org.trefoil.incremental.operator.Rejoin;
import org.trefoil.incremental.operator.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/**
 * A step with as much of it cached as can be.
 *
 * @param guards whether it must see to the unit's guard itself
 */
public record CachedStep(FullLoad load, Step step, StateUnit unit, boolean guards) {
    /**
     * @param leastCost of an expression that is cached by itself
     * @throws NotUnderstood if nothing of it can be cached
     */
    public List<Flow> outputs(double leastCost) {
        if (step.operator() instanceof Operator.Project && CachedAnswers.asksService(step)) {
            return CachedAnswers.of(this);
        }
        if (step.operator() instanceof Operator.Project && step.obstacle().isEmpty()) {
            return cache(step, "", guards).outputs(steps());
        }
        return CachedCalls.of(this, leastCost);
    }

    Steps steps() {
        return Steps.beside(load.lifter(), step);
    }

    /** @param part tells several caches of the step apart */
    Cache cache(Step body, String part, boolean guarding) {
        return Cache.of(
                unit, "cache " + step.node().id() + part, body, load.names().rowNumber(), guarding);
    }

    /** The step behind its guards. */
    Step guarded() {
        return guards ? step.rewired(rows -> Guard.on(steps(), unit, rows)) : step;
    }

    /** What stands for an output of the {@link #guarded} step. */
    Flow rejoined(Steps steps, Flow output, Flow derived) {
        return guards ? Rejoin.on(steps, unit, "Result: " + step.name(), output, derived) : derived;
    }
}
