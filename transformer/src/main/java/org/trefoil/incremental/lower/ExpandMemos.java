package org.trefoil.incremental.lower;

import org.trefoil.emit.Steps;
import org.trefoil.incremental.operator.Memo;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;

/** Where changes are given, the costly steps are most of the work that is left. They remember calls, and run in lanes. */
public record ExpandMemos(TaskSteps tasks) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        return plan.expanding(Memo.class, (step, memo) -> {
            Step plain = step.meaning(memo.project());
            Step once = Remembering.of(plain).orElse(plain);
            Steps steps = tasks.beside(step)
                    .because(Provenance.Role.DELTA, "Lanes", "Its rows are shared out over several threads.");
            return Splice.of(memo.anyOrder() ? Lanes.inAnyOrder(steps, once) : once.outputs());
        });
    }
}
