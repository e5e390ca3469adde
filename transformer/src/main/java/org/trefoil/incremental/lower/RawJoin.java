package org.trefoil.incremental.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.trefoil.component.Dependencies;
import org.trefoil.document.Graph;
import org.trefoil.emit.Pin;
import org.trefoil.emit.Steps;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.operator.CopyJoin;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Task;

/**
 * Some of the user's joins, each driven by the one before, as one task. If they depend on linked files, they stand by.
 *
 * <pre>
 * inputs ─ joins ─ result     ⇒     inputs ─ task ─────────┬─ result
 *                                              └─ joins ───┘
 * </pre>
 */
record RawJoin(List<Step> originals, CopyJoin join) {
    private static final int BYPASS = 2;

    static Optional<RawJoin> of(Step step) {
        return CopyJoin.of(step).map(join -> new RawJoin(List.of(step), join));
    }

    Step last() {
        return originals.get(originals.size() - 1);
    }

    /** @param next a single join, which alone reads this one's result and has it as its driver */
    Optional<RawJoin> followedBy(RawJoin next) {
        boolean fits = last().outputs().size() == 1
                && next.last().outputs().size() == 1
                && last().node().phase() == next.last().node().phase();
        return join.followedBy(next.join)
                .filter(both -> fits)
                .map(both -> new RawJoin(
                        Stream.concat(originals.stream(), Stream.of(next.last()))
                                .toList(),
                        both));
    }

    /** What stands for the outputs of the last join. */
    List<Flow> outputs(TaskSteps tasks, Steps steps, UnaryOperator<Flow> current) {
        List<Flow> inputs = Stream.concat(
                        Stream.of(originals.get(0).input(0)),
                        originals.stream()
                                .flatMap(step -> step.inputs().stream().skip(1)))
                .map(current)
                .toList();
        Graph graph = steps.lifter().graph();
        List<Pin> pins = Pin.all(Dependencies.of(originals, graph), graph);
        Map<String, String> attributes = join.attributes();
        attributes.putAll(TaskNodes.pins(pins));
        SortedMap<Integer, Outlet> outlets = new TreeMap<>(last().outlets());
        for (int port = 0; !pins.isEmpty() && port < inputs.size(); port++) {
            outlets.put(BYPASS + port, inputs.get(port).outlet());
        }
        Step made = tasks.of(steps, Task.JOIN, last().name(), attributes, inputs, outlets);
        Step task = made.as(made.node().withId(last().node().id()));
        if (pins.isEmpty()) {
            return task.outputs();
        }
        Step standby = standby(task);
        return standby.outputs().stream()
                .map(flow -> steps.concatenate("Result: " + last().name(), List.of(task.output(flow.port()), flow)))
                .toList();
    }

    private Step standby(Step task) {
        Flow driver = task.output(BYPASS);
        int port = BYPASS;
        for (Step original : originals) {
            List<Flow> inputs = new ArrayList<>(List.of(driver));
            while (inputs.size() < original.inputs().size()) {
                inputs.add(task.output(++port));
            }
            driver = TaskSteps.standby(original, inputs, task.node().phase()).output(0);
        }
        return driver.step();
    }
}
