package org.trefoil.incremental.slice;

import java.util.List;
import java.util.Set;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;

/** Steps that hang together, and through which slices can flow. */
public final class SliceRegion {
    private final Plan plan;
    private final List<Step> steps;
    private final Set<Step> members;

    SliceRegion(Plan plan, List<Step> steps) {
        this.plan = plan;
        this.steps = steps;
        members = Set.copyOf(steps);
    }

    /** Each after all that it reads from. */
    public List<Step> steps() {
        return steps;
    }

    boolean contains(Step step) {
        return members.contains(step);
    }

    /** The flows from other steps, whose rows must be compared. */
    public List<Flow> entries() {
        return steps.stream()
                .flatMap(step -> step.inputs().stream())
                .filter(flow -> !contains(flow.step()))
                .toList();
    }

    /** The flows to other steps, which need all their rows. */
    public List<Flow> exits() {
        return steps.stream()
                .flatMap(step -> step.outputs().stream())
                .filter(flow -> plan.readers(flow).stream().anyMatch(reader -> !contains(reader.step())))
                .toList();
    }
}
