package org.trefoil.incremental.lower;
import org.trefoil.plan.Pass;
import org.trefoil.incremental.operator.Memo;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Step;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Plan;

import org.trefoil.incremental.operator.Capture;
import org.trefoil.incremental.operator.Maintain;
import org.trefoil.incremental.operator.Net;
import org.trefoil.incremental.operator.Mark;
import org.trefoil.incremental.operator.Cache;
import org.trefoil.incremental.operator.Guard;
import org.trefoil.incremental.operator.Rejoin;
import org.trefoil.incremental.operator.Check;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.plan.Splice;
import org.trefoil.schema.keys.Keys;
import org.trefoil.emit.Semijoins.KeySource;
import org.trefoil.emit.Semijoins.Match;

/** Where changes are given, the costly steps are most of the work that is left. They remember calls, and run in lanes. */
public record ExpandMemos(TaskSteps tasks) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        return plan.expanding(Memo.class, (step, memo) -> {
            Step plain = step.meaning(memo.project());
            Step once = Remembering.of(plain).orElse(plain);
            Steps steps = tasks.beside(step).because(Provenance.Role.DELTA, "Lanes", "Its rows are shared out over several threads.");
            return Splice.of(memo.anyOrder() ? Lanes.inAnyOrder(steps, once) : once.outputs());
        });
    }
}
