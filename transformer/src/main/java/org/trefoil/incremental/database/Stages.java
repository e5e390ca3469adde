package org.trefoil.incremental.database;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;

/** Extra phases, each of which runs after one of the user's and before the next. As a pass, it numbers all phases. */
public final class Stages implements Pass {
    private final Map<Step, Integer> stages = new HashMap<>();
    private final Map<Integer, Integer> counts = new HashMap<>();

    /** Leaves the steps, and all that they read from, in their own phases. */
    void stay(List<Step> steps) {
        place(steps, 0);
    }

    /** Puts the steps, and what they read from that has no place yet, into a new stage after {@code phase}. */
    void append(int phase, List<Step> steps) {
        place(steps, counts.merge(phase, 1, Integer::sum));
    }

    private void place(List<Step> steps, int stage) {
        Plan.of(steps).steps().forEach(step -> stages.putIfAbsent(step, stage));
    }

    @Override
    public Plan apply(Plan plan) {
        return plan.rewritten((step, current) ->
                Splice.of(step.rewired(current).inPhase(phaseOf(step.node().phase()) + stages.getOrDefault(step, 0))));
    }

    /** The number of a user's phase, once room is made for the stages before it. */
    public int phaseOf(int phase) {
        return phase
                + counts.entrySet().stream()
                        .filter(count -> count.getKey() < phase)
                        .mapToInt(Map.Entry::getValue)
                        .sum();
    }
}
