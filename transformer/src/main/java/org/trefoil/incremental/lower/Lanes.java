package org.trefoil.incremental.lower;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.CostModel;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/** Copies of a very costly row-wise step that share its rows, since the engine gives each node one thread. */
final class Lanes {
    private static final int COUNT = 2;

    private Lanes() {}

    /** A black box stays single, as it may call a service that limits its callers. */
    static int count(Step step) {
        boolean splits = step.operator() instanceof Operator.Project
                && step.obstacle().isEmpty()
                && step.transform().flatMap(Transform::program).isPresent()
                && CostModel.isWorthSplitting(step);
        return splits ? COUNT : 1;
    }

    /** One copy of the step on each flow. */
    static List<Step> on(Step step, List<Flow> shares) {
        return IntStream.range(0, shares.size())
                .mapToObj(lane -> step.reading(List.of(shares.get(lane)))
                        .as(
                                lane == 0
                                        ? step.node()
                                        : step.node().withId("").withName(step.name() + ", lane " + (lane + 1))))
                .toList();
    }

    /** The outputs of the step, in another order if it is worth splitting. */
    static List<Flow> inAnyOrder(Steps steps, Step step) {
        int count = count(step);
        if (count == 1) {
            return step.outputs();
        }
        Flow rows = step.input(0);
        Step dealer = steps.stock(
                "PARTITION",
                "Deal: " + step.name(),
                Map.of(),
                List.of(rows),
                Collections.nCopies(count, rows.outlet()));
        List<Step> lanes = on(step, dealer.outputs());
        return step.outlets().keySet().stream()
                .map(port -> steps.concatenate(
                        step.name() + ", all lanes",
                        lanes.stream().map(lane -> lane.output(port)).toList()))
                .toList();
    }
}
