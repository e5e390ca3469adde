package org.trefoil.incremental.lower;

import java.util.HashMap;
import java.util.Map;
import org.trefoil.incremental.Names;
import org.trefoil.incremental.delta.Deltas;
import org.trefoil.incremental.delta.JoinRule;
import org.trefoil.incremental.operator.CopyJoinDelta;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;

/** The plugin joins tagged rows as bytes. Stock components follow the rule of any other join. */
public record ExpandJoinDeltas(TaskSteps tasks, Names names) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        Map<Integer, Deltas> byPhase = new HashMap<>();
        return plan.expanding(CopyJoinDelta.class, (step, delta) -> {
            if (!tasks.isPlugin()) {
                Deltas deltas =
                        byPhase.computeIfAbsent(step.node().phase(), phase -> Deltas.of(tasks.lifter(), phase, names));
                return Splice.of(new JoinRule(deltas, delta.original(), delta.changing()).apply(step.inputs()));
            }
            Map<String, String> attributes = delta.join().attributes();
            attributes.put(Attributes.TAG, names.tag().name());
            Step task = tasks.as(Task.JOIN, step, attributes);
            return Splice.of(task.as(task.node().withId(delta.original().node().id())));
        });
    }
}
