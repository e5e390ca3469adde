package org.trefoil.component;

import java.util.List;
import java.util.Set;
import org.trefoil.ctl.facts.Template;
import org.trefoil.document.Node;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Operator.Arrival;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.KeyField.Direction;
import org.trefoil.schema.keys.Keys;

/** DENORMALIZER and ROLLUP. */
final class GroupTransforms implements Family {
    private static final String ROLLUP = "ROLLUP";
    private static final Placement.CodeKeys DENORMALIZE =
            new Placement.CodeKeys("denormalize", "denormalizeURL", "charset");
    private static final Placement.CodeKeys ROLL_UP =
            new Placement.CodeKeys("transform", "transformUrl", "transformUrlCharset");

    @Override
    public Set<String> types() {
        return Set.of("DENORMALIZER", ROLLUP);
    }

    @Override
    public Set<String> attributes(String type) {
        return type.equals(ROLLUP)
                ? Set.of(
                        "groupKeyFields",
                        "groupAccumulatorMetadataId",
                        "transform",
                        "transformUrl",
                        "transformUrlCharset",
                        "inputSorted",
                        "equalNULL")
                : Set.of("key", "order", "denormalize", "denormalizeURL", "charset", "equalNULL");
    }

    @Override
    public Operator lift(Placement placement) {
        return placement.node().type().equals(ROLLUP) ? rollup(placement) : denormalizer(placement);
    }

    private static Operator rollup(Placement placement) {
        List<String> key = Keys.namesOf(Keys.directed(placement.optional("groupKeyFields"), placement.onlyInput()));
        boolean sorted = placement.node().flag("inputSorted", true) || key.isEmpty();
        Transform transform = placement.transform(
                ROLL_UP, sorted ? Template.ROLLUP : Template.ROLLUP_UNSORTED, placement.allOutputs());
        return new Operator.Group(
                key, sorted && !key.isEmpty() ? Arrival.SORTED : Arrival.ANYHOW, true, false, List.of(), transform);
    }

    private static Operator denormalizer(Placement placement) {
        List<KeyField> key = Keys.directed(placement.optional("key"), placement.onlyInput());
        Direction unstated = placement.optional("order").equalsIgnoreCase("ignore") ? Direction.IGNORE : Direction.AUTO;
        Transform transform = placement.transform(DENORMALIZE, Template.DENORMALIZER, placement.allOutputs());
        return new Operator.Group(Keys.namesOf(key), Dedups.arrival(key, unstated), true, true, List.of(), transform);
    }

    @Override
    public Node separate(Step step, Node node, String field) {
        if (!node.type().equals(ROLLUP)) {
            return node.with("key", Dedups.uncheckedKey(step, field)).without("order");
        }
        List<String> key = ((Operator.Group) step.operator()).key();
        Node keyed = node.with("groupKeyFields", Keys.printNames(Joins.plus(key, field)));
        return key.isEmpty() ? keyed.with("inputSorted", "true") : keyed;
    }
}
