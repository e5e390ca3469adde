package org.trefoil.incremental.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.trefoil.component.Widening;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.emit.Lanes;
import org.trefoil.emit.Remembering;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Field;
import org.trefoil.schema.keys.Keys;

/**
 * Answers a projection from the last run. Rows keep their order, so this is safe anywhere in a graph.
 *
 * <pre>
 * rows ─ step ─ results     ⇒     rows ─ probe ─ new values ─ step ─ fill ─ results
 * </pre>
 */
public final class Caches {
    private Caches() {}

    /**
     * The outputs of {@code step}, which must be a function of its input. Throws {@link NotUnderstood} if its results cannot be told apart by row.
     *
     * @param number a field that tells which row a result belongs to, unless each row gives just one
     * @param bypass whether the cache must see to the unit's bypass itself
     */
    public static List<Flow> around(Steps steps, Step step, StateUnit unit, String slot, Field number, boolean bypass) {
        Facts facts = step.transform().orElseThrow().facts();
        boolean paired = facts.routing().oneToOne();
        if (!paired && step.transform().orElseThrow().program().isEmpty()) {
            throw new NotUnderstood("is declared with mayFilter, so that its results cannot be paired with its rows");
        }
        Map<String, String> shared = unit.attributes(slot);
        Flow rows = step.input(0);
        int lanes = Lanes.count(step);
        Outlet misses = paired ? rows.outlet() : Outlet.of(Widening.record(rows.schema(), List.of(number)));
        List<Outlet> probed = new ArrayList<>(Collections.nCopies(lanes, misses));
        shared.put(Attributes.LANES, String.valueOf(lanes));
        if (!paired) {
            shared.put(Attributes.NUMBER, number.name());
        }
        // Unless its code or its record is changed, the step itself serves a bypass.
        boolean changed = !paired || Remembering.of(step).isPresent();
        if (bypass && changed) {
            probed.add(rows.outlet());
        }
        Map<String, String> keyed = new TreeMap<>(shared);
        keyed.put(
                Attributes.KEY,
                Keys.printNames(
                        facts.decidingReads().stream().map(FieldRef::field).toList()));
        Step probe = StateSteps.task(
                steps,
                Task.PROBE,
                "New values: " + step.name(),
                "passes on the values that the last run has not seen",
                keyed,
                List.of(rows),
                Step.ports(probed));

        Steps onMiss = steps.because(Provenance.Role.DELTA, "Cache", "It sees only values that the last run has not.");
        Step computed = paired
                ? step.reading(List.of(probe.output(0))).from(onMiss.provenance())
                : onMiss.changed(
                        Widening.carrying(step, List.of(number)),
                        List.of(probe.output(0)),
                        Widening.outlets(step, List.of(number)));
        List<Flow> results = new ArrayList<>();
        Lanes.on(Remembering.of(computed).orElse(computed), probe.outputs().subList(0, lanes))
                .forEach(lane -> results.addAll(lane.outputs()));
        if (probed.size() > lanes) {
            results.addAll(
                    StateSteps.standby(step, List.of(probe.output(lanes))).outputs());
        }
        shared.put(
                Attributes.COPIES, step.outputs().stream().map(Caches::copies).collect(Collectors.joining("#")));
        return StateSteps.task(
                        steps,
                        Task.FILL,
                        "Cache: " + step.name(),
                        "keeps the results of " + step.name(),
                        shared,
                        results,
                        step.outlets())
                .outputs();
    }

    private static String copies(Flow output) {
        return output.schema().fieldNames().stream()
                .flatMap(field ->
                        output.step().copied(output.port(), field, 0).map(source -> field + "=" + source).stream())
                .collect(Collectors.joining(";"));
    }
}
