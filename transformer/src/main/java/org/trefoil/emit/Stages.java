package org.trefoil.emit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;

/** Extra phases, each of which runs after one of the user's and before the next. */
public final class Stages {
    private final Map<Step, Integer> stages = new HashMap<>();
    private final Map<Integer, Integer> counts = new HashMap<>();

    /** Leaves the steps, and all that they read from, in their own phases. */
    public void stay(List<Step> steps) {
        place(steps, 0);
    }

    /** Puts the steps, and what they read from that has no place yet, into a new stage after {@code phase}. */
    public void append(int phase, List<Step> steps) {
        place(steps, counts.merge(phase, 1, Integer::sum));
    }

    private void place(List<Step> steps, int stage) {
        Plan.of(steps).steps().forEach(step -> stages.putIfAbsent(step, stage));
    }

    public boolean isAppended(Step step) {
        return stages.getOrDefault(step, 0) > 0;
    }

    /** Gives a step the stage of the one that it replaces. */
    public void follow(Step replaced, Step step) {
        stages.put(step, stages.getOrDefault(replaced, 0));
    }

    int phaseOf(Step step) {
        return phaseOf(step.node().phase()) + stages.getOrDefault(step, 0);
    }

    /** The number of a user's phase, once room is made for the stages before it. */
    int phaseOf(int phase) {
        return phase
                + counts.entrySet().stream()
                        .filter(count -> count.getKey() < phase)
                        .mapToInt(Map.Entry::getValue)
                        .sum();
    }
}
