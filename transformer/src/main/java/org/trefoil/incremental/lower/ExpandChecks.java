package org.trefoil.incremental.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.trefoil.component.Dependencies;
import org.trefoil.emit.Pin;
import org.trefoil.emit.StaleCheck;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.operator.Check;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Splice;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;

/** In stock components the check of linked files is plain CTL, so that a graph without state needs no Java. */
public record ExpandChecks(TaskSteps tasks) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        return plan.expanding(
                Check.class,
                (step, check) -> tasks.isPlugin()
                        ? Splice.of(tasks.as(Task.CHECK, step, attributes(check.dependencies())))
                        : new Splice(List.of(), StaleCheck.of(tasks.beside(step), check.dependencies())));
    }

    private Map<String, String> attributes(Dependencies dependencies) {
        List<String> names = new ArrayList<>();
        dependencies.files().values().forEach(file -> names.add(String.valueOf(file.getFileName())));
        dependencies.shapeParameters().forEach(name -> names.add("The parameter " + name));
        Map<String, String> attributes =
                TaskNodes.pins(Pin.all(dependencies, tasks.lifter().graph()));
        for (int i = 0; i < names.size(); i++) {
            attributes.put(Attributes.PIN_NAME + (i + 1), names.get(i));
        }
        return attributes;
    }
}
