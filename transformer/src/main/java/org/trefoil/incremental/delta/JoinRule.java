package org.trefoil.incremental.delta;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import org.trefoil.component.Joins;
import org.trefoil.component.Widening;
import org.trefoil.document.Node;
import org.trefoil.emit.LookupJoins;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.FlowKey;
import org.trefoil.plan.KeyOrigins;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.keys.JoinKey;

/**
 * The rule of {@link DeltaRules} for a join that treats each driver row by itself.
 *
 * @param changing the inputs that may have changes
 */
public record JoinRule(Deltas deltas, Step step, Set<Integer> changing) {
    Steps steps() {
        return deltas.steps(step, "Join delta", "A deleted row meets the old slaves, an inserted row the new.");
    }

    private List<Field> tag() {
        return List.of(deltas.tag().field());
    }

    /** The tagged outputs, from the tagged inputs. */
    public List<Flow> apply(List<Flow> inputs) {
        Steps steps = steps();
        Join join = (Join) step.operator();
        boolean nullsMatch = join.method() == Join.Method.LOOKUP;
        List<Match> changed = new ArrayList<>();
        List<Flow> states = new ArrayList<>(inputs);
        for (int slave = 1; slave < inputs.size(); slave++) {
            List<FlowKey> link = KeyOrigins.link(step, join, slave);
            if (changing.contains(slave)) {
                changed.add(new Match(
                        link.get(0).fields(),
                        nullsMatch,
                        List.of(deltas.changedKeys(
                                inputs.get(slave), link.get(1).fields()))));
            }
            states.set(slave, deltas.everyState(steps, step.input(slave).step().name(), inputs.get(slave)));
        }
        if (!changed.isEmpty()) {
            states.set(0, deltas.promote(steps, step.input(0).step().name(), inputs.get(0), changed));
        }
        if (nullsMatch) {
            return lookup(steps, states);
        }
        Node node =
                join.keys().isEmpty() ? Widening.separating(step, deltas.tag().field()) : hashJoin(join);
        return steps.changed(node, states, Widening.outlets(step, tag())).outputs();
    }

    private List<Flow> lookup(Steps steps, List<Flow> states) {
        SortedMap<Integer, Outlet> outlets = Widening.outlets(step, tag());
        Step joined = LookupJoins.asHashJoin(
                steps,
                deltas.semijoins(),
                step,
                Widening.carrying(step, tag()),
                states,
                outlets,
                List.of(deltas.tag().name()));
        return joined.outputs().stream()
                .map(rows -> steps.fitted(
                        "Unmatched: " + step.name(), rows, Objects.requireNonNull(outlets.get(rows.port()))))
                .toList();
    }

    private Node hashJoin(Join join) {
        List<JoinKey> tagged = join.keys().stream()
                .map(key -> Joins.widened(key, deltas.tag().name()))
                .toList();
        return Joins.asHashJoin(join, Widening.carrying(step, tag()), tagged);
    }
}
