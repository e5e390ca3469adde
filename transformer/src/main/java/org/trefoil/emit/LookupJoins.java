package org.trefoil.emit;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.trefoil.component.Joins;
import org.trefoil.component.Widening;
import org.trefoil.document.Node;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;

/** Turns a lookup join into a join of two flows, so that steps can stand between it and its table. */
public final class LookupJoins {
    private LookupJoins() {}

    /** The rows of the join's table as the engine has loaded them, so without those that a later one replaced. */
    public static Flow table(Step step) {
        Join join = (Join) step.operator();
        return table(
                step,
                join.table().orElseThrow(),
                join.transform().program().orElseThrow().site().inputs().get(1));
    }

    /** Likewise for a table that any step reads. */
    public static Flow table(Step step, String id, Schema record) {
        Node node = new Node(
                "", "LOOKUP_TABLE_READER_WRITER", step.node().phase(), "Lookup table " + id, Map.of("lookupTable", id));
        Provenance provenance =
                step.provenance().derived(Provenance.Role.DELTA, "Lookup as source", "Its rows can change too.");
        return new Step(
                        new Operator.Source(),
                        node,
                        new TreeMap<>(),
                        Step.ports(List.of(Outlet.of(record))),
                        provenance)
                .output(0);
    }

    /** Keys as text would then match where the lookup does not. */
    public static boolean hasHiddenKeyDigits(Step step) {
        JoinKey key = ((Join) step.operator()).keys().get(0);
        return Stream.concat(
                        key.driver().stream().map(step.input(0).schema()::field),
                        key.slave().stream().map(table(step).schema()::field))
                .anyMatch(Field::hidesDigits);
    }

    /**
     * A hash join on the keys as text, where nulls match as they do in a lookup. Its unmatched rows keep that text as
     * their last field.
     *
     * @param node the step's node, perhaps with other code
     * @param inputs the driver and the table
     * @param moreKeys fields of both inputs that must be equal too
     */
    public static Step asHashJoin(
            Steps steps,
            Semijoins semijoins,
            Step step,
            Node node,
            List<Flow> inputs,
            SortedMap<Integer, Outlet> outlets,
            List<String> moreKeys) {
        Join join = (Join) step.operator();
        JoinKey key = join.keys().get(0);
        Flow driver = semijoins.withKeyTexts(steps, inputs.get(0), List.of(key.driver()));
        Flow table = semijoins.withKeyTexts(steps, inputs.get(1), List.of(key.slave()));
        List<String> text = Stream.concat(Stream.of(semijoins.textField(0).name()), moreKeys.stream())
                .toList();
        SortedMap<Integer, Outlet> widened = new TreeMap<>(outlets);
        widened.computeIfPresent(
                1,
                (port, outlet) ->
                        Outlet.of(Widening.record(outlet.schema().orElseThrow(), List.of(semijoins.textField(0)))));
        return steps.changed(
                Joins.asHashJoin(join, node, List.of(new JoinKey(text, text))), List.of(driver, table), widened);
    }
}
