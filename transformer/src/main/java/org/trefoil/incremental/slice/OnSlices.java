package org.trefoil.incremental.slice;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.component.Widening;
import org.trefoil.incremental.operator.Cache;
import org.trefoil.incremental.operator.Rejoin;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/** Puts a user's step on slices, or the steps and caches that stand for it. */
final class OnSlices {
    private final SliceSteps steps;
    private final Map<Flow, Flow> placed = new HashMap<>();

    /** @param inputs for each input of {@code step}. All but a join's slaves have places. */
    OnSlices(SliceSteps steps, Step step, List<Flow> inputs) {
        this.steps = steps;
        for (int input = 0; input < inputs.size(); input++) {
            placed.put(step.input(input), inputs.get(input));
        }
    }

    /** @param outputs of the step, or what stands for them */
    List<Flow> outputs(List<Flow> outputs) {
        return outputs.stream().map(this::of).toList();
    }

    private Flow of(Flow flow) {
        if (!placed.containsKey(flow)) {
            Step step = flow.step();
            List<Flow> outputs = step.operator() instanceof Rejoin ? List.of(of(step.input(0))) : on(step).outputs();
            step.outputs()
                    .forEach(output ->
                            placed.put(output, outputs.get(step.outputs().indexOf(output))));
        }
        return requireNonNull(placed.get(flow));
    }

    private Step on(Step step) {
        List<Flow> inputs = step.inputs().stream().map(this::of).toList();
        if (!(step.operator() instanceof Operator.Own)) {
            return steps.onSlices(step, Widening.following(steps.constants().steady(step), steps.place()), inputs);
        }
        String place = steps.place().name();
        return new Step(
                step.operator() instanceof Cache cache ? cache.carrying(place) : step.operator(),
                step.node(),
                Step.ports(inputs),
                inputs.get(0).schema().has(place) ? Widening.outlets(step, List.of(steps.place())) : step.outlets(),
                step.provenance());
    }
}
