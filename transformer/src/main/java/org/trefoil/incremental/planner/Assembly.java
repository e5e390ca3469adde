package org.trefoil.incremental.planner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;

/** Puts the picked alternatives and the remaining steps together, each after all that it reads from. */
public final class Assembly {
    private final Choice choice;
    private final UnaryOperator<Step> left;
    private final Set<Step> done = new HashSet<>();
    private final Map<Flow, Flow> current = new HashMap<>();
    private final List<Step> kept = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();

    /** @param left gives the step that stands for one which no alternative covers */
    public Assembly(Plan original, Choice choice, UnaryOperator<Step> left) {
        this.choice = choice;
        this.left = left;
        original.steps().forEach(this::add);
    }

    public Plan plan() {
        return Plan.of(kept);
    }

    public List<Decision> decisions() {
        return List.copyOf(decisions);
    }

    public Choice choice() {
        return choice;
    }

    /** The flow that has all of today's rows of a flow of the full load. */
    public Flow current(Flow original) {
        return current.getOrDefault(original, original);
    }

    /** A step of the full load on the current flows. */
    public Step current(Step original) {
        return original.rewired(this::current);
    }

    private void add(Step step) {
        if (done.add(step)) {
            choice.covering(step).ifPresentOrElse(this::build, () -> keep(step));
        }
    }

    private void keep(Step original) {
        Step step = current(left.apply(original));
        original.outputs().forEach(output -> current.put(output, step.output(output.port())));
        kept.add(step);
    }

    private void build(Alternative alternative) {
        done.addAll(alternative.steps());
        List<Step> missing = alternative.steps().stream()
                .flatMap(step -> step.inputs().stream())
                .map(Flow::step)
                .filter(step -> !done.contains(step))
                .toList();
        Plan.of(missing).steps().forEach(this::add);
        Fragment fragment = alternative.build().apply(this);
        current.putAll(fragment.replaced());
        fragment.replaced().values().forEach(flow -> kept.add(flow.step()));
        kept.addAll(fragment.ends());
        decisions.addAll(fragment.decisions());
    }
}
