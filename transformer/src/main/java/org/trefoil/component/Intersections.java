package org.trefoil.component;

import java.util.List;
import java.util.Set;
import org.trefoil.ctl.facts.Template;
import org.trefoil.document.Node;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.JoinKeys;

/** DATA_INTERSECTION. */
final class Intersections implements Family {
    @Override
    public Set<String> types() {
        return Set.of("DATA_INTERSECTION");
    }

    @Override
    public Set<String> attributes(String type) {
        return Set.of(
                "joinKey", "slaveOverrideKey", "transform", "transformURL", "charset", "equalNULL", "keyDuplicates");
    }

    @Override
    public Operator lift(Placement placement) {
        placement.requireInputs(2, 2);
        Node node = placement.node();
        List<Schema> inputs = placement.inputs();
        JoinKey key = JoinKeys.intersection(
                placement.required("joinKey"),
                node.unescaped("slaveOverrideKey").orElse(null),
                inputs.get(0),
                inputs.get(1));
        List<Schema> written = placement.outputs().containsKey(1) ? List.of(placement.output(1)) : List.of();
        return new Operator.Intersection(
                key,
                node.flag("keyDuplicates", true),
                written.isEmpty() && !placement.hasCode(Placement.TRANSFORM)
                        ? StatedFacts.none()
                        : placement.transform(Placement.TRANSFORM, Template.TRANSFORM_WITHOUT_RESET, written));
    }

    @Override
    public Node separate(Step step, Node node, String field) {
        return keyed(node, Joins.widened(((Operator.Intersection) step.operator()).key(), field));
    }

    @Override
    public Node follow(Step step, Node node, String field) {
        return keyed(node, ((Operator.Intersection) step.operator()).key());
    }

    private static Node keyed(Node node, JoinKey key) {
        return node.without("slaveOverrideKey").with("joinKey", JoinKeys.printHash(List.of(key)));
    }
}
