package org.trefoil.incremental.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.trefoil.emit.Pin;
import org.trefoil.incremental.operator.Capture;
import org.trefoil.incremental.operator.CommitState;
import org.trefoil.incremental.operator.Guard;
import org.trefoil.incremental.operator.Maintain;
import org.trefoil.incremental.operator.OpenState;
import org.trefoil.incremental.operator.Rejoin;
import org.trefoil.incremental.operator.Sliced;
import org.trefoil.incremental.operator.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.keys.Keys;

/**
 * Makes tasks of the steps that keep state. Where a file or parameter can change under a unit, its original steps stand
 * by on a bypass.
 *
 * <pre>
 * capture or guard ─ derived steps ─ maintain or rejoin     ⇒     task ─┬─ derived steps ──┬─ result
 *                                                                       └─ original steps ─┘
 * </pre>
 *
 * @param phases gives the phase of an original step from the one that it had
 * @param slicePins of files that earlier passes have made for steps on slices
 */
public record ExpandState(TaskSteps tasks, IntUnaryOperator phases, List<Pin> slicePins) implements Pass {
    private static final int CAPTURE_BYPASS = 2;
    private static final int GUARD_BYPASS = 1;

    /** By unit, what has the rows of an original flow while the unit is bypassed. */
    private static final class Bypasses {
        private final Map<StateUnit, Map<Flow, Flow>> units = new HashMap<>();
        private final IntUnaryOperator phases;

        Bypasses(IntUnaryOperator phases) {
            this.phases = phases;
        }

        Map<Flow, Flow> of(StateUnit unit) {
            return units.computeIfAbsent(unit, key -> new HashMap<>());
        }

        Flow rows(StateUnit unit, Flow original) {
            Map<Flow, Flow> known = of(unit);
            for (Step step : Plan.of(List.of(original.step())).steps()) {
                boolean ready = !step.inputs().isEmpty() && known.keySet().containsAll(step.inputs());
                if (ready && step.outputs().stream().noneMatch(known::containsKey)) {
                    Step standby = TaskSteps.standby(
                            step,
                            step.inputs().stream().map(known::get).toList(),
                            phases.applyAsInt(step.node().phase()));
                    step.outputs().forEach(output -> known.put(output, standby.output(output.port())));
                }
            }
            return Objects.requireNonNull(known.get(original));
        }
    }

    @Override
    public Plan apply(Plan plan) {
        Bypasses bypasses = new Bypasses(phases);
        Set<StateUnit> stamped = new HashSet<>();
        return plan.rewritten(step -> expand(step, bypasses, stamped));
    }

    private Splice expand(Step step, Bypasses bypasses, Set<StateUnit> stamped) {
        Operator operator = step.operator();
        if (operator instanceof Capture capture) {
            return capture(step, capture, bypasses);
        } else if (operator instanceof Guard guard) {
            Step gate = tasks.as(
                    Task.GATE, withBypass(step, GUARD_BYPASS), guard.unit().attributes());
            bypasses.of(guard.unit()).put(guard.original(), gate.output(GUARD_BYPASS));
            return Splice.of(gate.output(0));
        } else if (operator instanceof Maintain maintain) {
            return maintain(step, maintain, bypasses);
        } else if (operator instanceof Sliced sliced) {
            return sliced(step, sliced, bypasses, stamped);
        } else if (operator instanceof Rejoin rejoin) {
            Flow standby = bypasses.rows(rejoin.unit(), rejoin.original());
            return Splice.of(tasks.beside(step).concatenate(step.name(), List.of(step.input(0), standby)));
        } else if (operator instanceof OpenState open) {
            return Splice.of(tasks.as(
                    Task.OPEN,
                    step,
                    Map.of(
                            Attributes.STATE_DIR, open.directory(),
                            Attributes.OWNER, open.owner(),
                            Attributes.ONE_PROJECT, String.valueOf(open.oneProject()))));
        } else if (operator instanceof CommitState) {
            // The engine tells a plugin component when the graph has succeeded.
            return tasks.isPlugin() ? Splice.of(List.of()) : Splice.of(tasks.as(Task.COMMIT, step, Map.of()));
        }
        return Splice.of(step);
    }

    private Splice capture(Step step, Capture capture, Bypasses bypasses) {
        Map<String, String> attributes = capture.unit().attributes(capture.slot());
        attributes.put(Attributes.TAG, capture.tag().name());
        capture.orderWithin().ifPresent(fields -> attributes.put(Attributes.ORDER_WITHIN, Keys.printNames(fields)));
        capture.generations().ifPresent(entries -> {
            attributes.put(Attributes.OLD_GENERATION_ENTRY, entries.old());
            attributes.put(Attributes.NEW_GENERATION_ENTRY, entries.next());
        });
        if (!capture.unit().mayBeBypassed()) {
            return Splice.of(tasks.as(Task.CAPTURE, step, attributes));
        }
        Step task = tasks.as(Task.CAPTURE, withBypass(step, CAPTURE_BYPASS), attributes);
        bypasses.of(capture.unit()).put(capture.original().orElseThrow(), task.output(CAPTURE_BYPASS));
        return Splice.of(step.outlets().keySet().stream().map(task::output).toList());
    }

    private Splice maintain(Step step, Maintain maintain, Bypasses bypasses) {
        Map<String, String> attributes = maintain.unit().attributes(maintain.slot());
        attributes.put(Attributes.TAG, maintain.tag().name());
        List<Flow> inputs = new ArrayList<>(step.inputs());
        if (maintain.unit().mayBeBypassed()) {
            inputs.add(bypasses.rows(maintain.unit(), maintain.original()));
        }
        return Splice.of(tasks.as(
                Task.MAINTAIN, tasks.beside(step).logical(maintain, step.name(), inputs, step.outlets()), attributes));
    }

    private Splice sliced(Step step, Sliced sliced, Bypasses bypasses, Set<StateUnit> stamped) {
        StateUnit unit = sliced.unit();
        Task kind = Task.valueOf(sliced.kind().name());
        // The stamp and the pins stand once, at the first source.
        boolean first = kind == Task.TRACK && stamped.add(unit);
        Map<String, String> attributes = first
                ? unit.attributes(sliced.slot())
                : new TreeMap<>(Map.of(Attributes.UNIT, unit.name(), Attributes.SLOT, sliced.slot()));
        if (first && unit.mayBeBypassed()) {
            attributes.putAll(unit.pinsWith(slicePins));
        }
        attributes.putAll(sliced.settings());
        attributes.values().removeIf(String::isEmpty);
        Step bypassed = step;
        Optional<Flow> original = sliced.original().filter(flow -> unit.mayBeBypassed());
        if (original.isPresent() && kind == Task.TRACK) {
            bypassed = withBypass(step, step.outlets().size());
        } else if (original.isPresent()) {
            List<Flow> inputs = new ArrayList<>(step.inputs());
            inputs.add(bypasses.rows(unit, original.get()));
            bypassed = tasks.beside(step).logical(sliced, step.name(), inputs, step.outlets());
        }
        Step task = tasks.as(kind, bypassed, attributes);
        if (original.isPresent() && kind == Task.TRACK) {
            bypasses.of(unit).put(original.get(), task.output(step.outlets().size()));
        }
        return new Splice(step.outlets().keySet().stream().map(task::output).toList(), List.of());
    }

    private Step withBypass(Step step, int port) {
        SortedMap<Integer, Outlet> outlets = new TreeMap<>(step.outlets());
        outlets.put(port, step.input(0).outlet());
        return new Step(step.operator(), step.node(), step.inlets(), outlets, step.provenance());
    }
}
