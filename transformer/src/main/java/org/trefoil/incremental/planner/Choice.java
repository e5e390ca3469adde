package org.trefoil.incremental.planner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Refusal;
import org.trefoil.plan.Step;

/** The alternatives that the planner has picked, no two of which share a step, and all refusals. */
public final class Choice {
    private final List<Alternative> picked = new ArrayList<>();
    private final Map<Step, Alternative> alternatives = new HashMap<>();
    private final Map<Step, Class<?>> takers = new HashMap<>();
    private final Map<Class<?>, List<Refusal>> refusals = new HashMap<>();
    private final Map<List<Object>, String> reasons = new HashMap<>();

    Choice() {}

    void pick(Technique technique, Alternative alternative) {
        picked.add(alternative);
        for (Step step : alternative.steps()) {
            alternatives.put(step, alternative);
            takers.put(step, technique.getClass());
        }
    }

    void note(Technique technique, Refusal refusal) {
        refusals.computeIfAbsent(technique.getClass(), kind -> new ArrayList<>())
                .add(refusal);
        refusal.steps().forEach(step -> reasons.put(List.of(technique.getClass(), step), refusal.reason()));
    }

    public List<Alternative> picked() {
        return List.copyOf(picked);
    }

    Optional<Alternative> covering(Step step) {
        return Optional.ofNullable(alternatives.get(step));
    }

    /** Whether the step stays as it is. */
    public boolean isLeft(Step step) {
        return !alternatives.containsKey(step);
    }

    public boolean isTakenBy(Class<? extends Technique> technique, Step step) {
        return technique.equals(takers.get(step));
    }

    public List<Refusal> refusals(Class<? extends Technique> technique) {
        return refusals.getOrDefault(technique, List.of());
    }

    public Optional<String> whyNot(Class<? extends Technique> technique, Step step) {
        return Optional.ofNullable(reasons.get(List.of(technique, step)));
    }

    public boolean keepsState() {
        return picked.stream().anyMatch(alternative -> alternative.memory().needsStateFolder());
    }
}
