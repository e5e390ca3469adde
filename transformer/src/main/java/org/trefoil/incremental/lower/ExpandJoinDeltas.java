package org.trefoil.incremental.lower;
import org.trefoil.incremental.Names;
import org.trefoil.incremental.delta.JoinRule;
import org.trefoil.incremental.delta.Deltas;
import org.trefoil.incremental.operator.CopyJoinDelta;
import java.util.Map;
import org.trefoil.plan.Step;
import org.trefoil.plan.Pass;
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

/** The plugin joins tagged rows as bytes. Stock components follow the rule of any other join. */
public record ExpandJoinDeltas(TaskSteps tasks, Names names) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        return plan.expanding(CopyJoinDelta.class, (step, delta) -> {
            if (!tasks.isPlugin()) {
                Deltas deltas = Deltas.of(tasks.lifter(), step.node().phase(), names);
                return Splice.of(new JoinRule(deltas, delta.original(), delta.changing()).apply(step.inputs()));
            }
            Map<String, String> attributes = delta.join().attributes();
            attributes.put(Attributes.TAG, names.tag().name());
            Step task = tasks.as(Task.JOIN, step, attributes);
            return Splice.of(task.as(task.node().withId(delta.original().node().id())));
        });
    }
}
