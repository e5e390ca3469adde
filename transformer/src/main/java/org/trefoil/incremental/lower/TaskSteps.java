package org.trefoil.incremental.lower;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.trefoil.component.Lifter;
import org.trefoil.emit.Steps;
import org.trefoil.emit.TaskNodes;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Task;

/** Makes the steps that lowering puts in the place of a logical one, in stock components or in the plugin's. */
public record TaskSteps(Lifter lifter, TaskNodes.Form form) {
    /** The operator of a step that only lowering makes. */
    record Physical(String text) implements Operator.Own {}

    boolean isPlugin() {
        return form == TaskNodes.Form.PLUGIN;
    }

    Steps beside(Step step) {
        return Steps.beside(lifter, step);
    }

    /** A logical step as one task, with the same ports. */
    Step as(Task task, Step step, Map<String, String> attributes) {
        return step.as(TaskNodes.node(form, task, "", step.name(), step.node().phase(), attributes));
    }

    Step of(
            Steps steps,
            Task task,
            String name,
            Map<String, String> attributes,
            List<Flow> inputs,
            SortedMap<Integer, Outlet> outlets) {
        return as(task, steps.logical(new Physical(task.text()), name, inputs, outlets), attributes);
    }

    /** An original step that gets rows only while its unit is bypassed. */
    static Step standby(Step original, List<Flow> inputs, int phase) {
        return original.reading(inputs)
                .as(original.node()
                        .withId("")
                        .withName("Full load: " + original.name())
                        .withPhase(phase))
                .from(
                        original.provenance()
                                .derived(
                                        Provenance.Role.UNTOUCHED,
                                        "Bypass",
                                        "It runs only if a linked file or a parameter that the derivation relied on has changed."));
    }
}
