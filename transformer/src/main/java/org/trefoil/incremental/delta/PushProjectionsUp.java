package org.trefoil.incremental.delta;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.trefoil.component.Joins;
import org.trefoil.component.Widening;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.region.Region;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;

/**
 * Moves costly projections behind an inner join that only copies fields. A row is then projected once for each partner.
 *
 * <pre>
 * Π(Q) ⋈ R     ⇒     Π(Q ⋈ R)
 * </pre>
 */
public final class PushProjectionsUp implements Region.Rewrite {
    private final Deltas deltas;
    private final String prefix;
    private final Set<String> movable = new HashSet<>();

    /** No field may have a name that starts with {@code prefix}. */
    public PushProjectionsUp(Deltas deltas, Region region, String prefix) {
        this.deltas = deltas;
        this.prefix = prefix;
        for (Step step : region.steps()) {
            if (step.operator() instanceof Operator.Project project
                    && project.transform().facts().routing().oneToOne()
                    && CostModel.isWorthSparing(step)
                    && !step.input(0).schema().hidesDigits()
                    && !region.isShared(step)) {
                movable.add(step.node().id());
            }
        }
    }

    @Override
    public List<Flow> apply(Step step) {
        Optional<Join> join = step.drivenJoin().filter(found -> onlyCopies(step, found));
        if (join.isEmpty()) {
            return step.outputs();
        }
        for (int input = 0; input < step.inputs().size(); input++) {
            Optional<List<JoinKey>> keys = keysBefore(step, join.get(), input);
            if (keys.isPresent()) {
                return List.of(swap(step, join.get(), input, keys.get()));
            }
        }
        return step.outputs();
    }

    private static boolean onlyCopies(Step step, Join join) {
        return join.kind() == Join.Kind.INNER
                && (join.method() == Join.Method.HASH || join.method() == Join.Method.MERGE)
                && step.outputs().size() == 1
                && step.copiesFieldByField();
    }

    /** The join's keys as they are called before the projection on {@code input}, if it may move. */
    private Optional<List<JoinKey>> keysBefore(Step step, Join join, int input) {
        Step projection = step.input(input).step();
        if (!movable.contains(projection.node().id())) {
            return Optional.empty();
        }
        List<JoinKey> keys = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            Optional<List<String>> driver =
                    input == 0 ? projection.copied(0, key.driver(), 0) : Optional.of(key.driver());
            Optional<List<String>> slave =
                    input == keys.size() + 1 ? projection.copied(0, key.slave(), 0) : Optional.of(key.slave());
            if (driver.isEmpty() || slave.isEmpty()) {
                return Optional.empty();
            }
            keys.add(new JoinKey(driver.get(), slave.get()));
        }
        return Optional.of(keys);
    }

    private Flow swap(Step step, Join join, int input, List<JoinKey> keys) {
        Step projection = step.input(input).step();
        Steps steps = deltas.steps(projection, "Push projection up", "It sees only rows that have found a partner.");
        Schema raw = projection.input(0).schema();
        List<Field> riders = new ArrayList<>();
        List<String> joined = new ArrayList<>();
        List<String> arranged = new ArrayList<>();
        raw.fieldNames().forEach(field -> joined.add(CtlText.assign(field, input, field)));
        for (Field field : step.output(0).schema().fields()) {
            FieldRef source = join.transform().facts().copyOf(0, field.name()).orElseThrow();
            String carried = source.field();
            if (source.port() != input) {
                carried = prefix + riders.size();
                riders.add(field.bare().renamed(carried));
                joined.add(CtlText.assign(carried, source.port(), source.field()));
            }
            arranged.add(CtlText.assign(field.name(), 0, carried));
        }
        List<Flow> inputs = new ArrayList<>(step.inputs());
        inputs.set(input, projection.input(0));
        String code = CtlText.program(CtlText.transform(String.join("\n", joined), "return OK;"));
        Step early = deltas.steps(step, "Push projection up", "It joins the rows before they are projected.")
                .changed(
                        Joins.asHashJoin(join, step.node(), keys)
                                .without("transformURL")
                                .with("transform", code),
                        inputs,
                        Step.ports(List.of(Outlet.of(riders.isEmpty() ? raw : Widening.record(raw, riders)))));
        Step late = riders.isEmpty()
                ? projection.reading(apply(early))
                : steps.changed(
                        Widening.carrying(projection, riders), apply(early), Widening.outlets(projection, riders));
        return steps.reformat(
                "Arrange: " + step.name(),
                late.output(0),
                step.output(0).outlet(),
                CtlText.transform(String.join("\n", arranged), "return OK;"));
    }
}
