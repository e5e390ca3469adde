package org.trefoil.merge.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.trefoil.component.Joins;
import org.trefoil.component.Lifter;
import org.trefoil.component.Widening;
import org.trefoil.document.Node;
import org.trefoil.document.build.UniqueNames;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Signatures;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.JoinKeys;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.Keys;

/**
 * Changes stages for pooled rows. Where order counts, a pooled stream holds one lineage after the other, each in its
 * original order, so the lineage comes first in every key that orders.
 */
final class Lineages {
    private Lineages() {}

    /** A field whose name none of the steps' records has. */
    static Field field(String wanted, FieldType type, List<Step> steps) {
        UniqueNames taken = new UniqueNames();
        steps.forEach(step -> Signatures.fieldNames(step).forEach(taken::reserve));
        return Field.of(taken.fresh(wanted), type);
    }

    /** A row-wise step that hands {@code field} from input 0 to its outputs. */
    static Step carrying(Step step, Field field, Lifter lifter) {
        Node node = Widening.carrying(step, List.of(field));
        if (step.operator() instanceof Operator.Join join && join.method() == Operator.Join.Method.HASH) {
            node = Joins.asHashJoin(join, node, join.keys());
        }
        List<Flow> inputs = new ArrayList<>(step.inputs());
        inputs.set(0, widened(step.input(0), field));
        return lifter.step(node, inputs, Widening.outlets(step, List.of(field)), step.provenance());
    }

    /**
     * A step with {@code field} on all its ports, in which rows that differ in it never meet.
     *
     * @param ascending whether a group's input is known to ascend by its key
     */
    static Step separated(Step step, Field field, boolean ascending, Lifter lifter) {
        return lifter.step(
                lineageFirst(step, Widening.separating(step, field), field.name(), ascending),
                step.inputs().stream().map(flow -> widened(flow, field)).toList(),
                Widening.outlets(step, List.of(field)),
                step.provenance());
    }

    private static Flow widened(Flow flow, Field field) {
        return Net.stub(Outlet.of(Widening.record(flow.schema(), List.of(field))));
    }

    private static Node lineageFirst(Step step, Node node, String field, boolean ascending) {
        Operator operator = step.operator();
        KeyField lineage = KeyField.ascending(field);
        if (operator instanceof Operator.Sort sort) {
            return node.without("sortOrder").with("sortKey", Keys.print(startingWith(lineage, sort.key())));
        }
        if (operator instanceof Operator.Join join && join.method() == Operator.Join.Method.MERGE) {
            return node.with(
                    "joinKey",
                    JoinKeys.printMerge(Joins.mergeOrder(step).stream()
                            .map(key -> startingWith(lineage, key))
                            .toList()));
        }
        if (operator instanceof Operator.Intersection intersection) {
            JoinKey key = intersection.key();
            return node.with(
                    "joinKey",
                    JoinKeys.printHash(
                            List.of(new JoinKey(startingWith(field, key.driver()), startingWith(field, key.slave())))));
        }
        if (operator instanceof Operator.Group group && group.arrival() == Operator.Arrival.SORTED && ascending) {
            String key = Keys.printNames(startingWith(field, group.key()));
            return switch (node.type()) {
                case "AGGREGATE" -> node.with("aggregateKey", key).with("sorted", "true");
                case "ROLLUP" -> node.with("groupKeyFields", key);
                default -> node;
            };
        }
        return node;
    }

    private static <T> List<T> startingWith(T first, List<T> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    /** Whether the separated step needs one lineage after the other. */
    static boolean needsBlocks(Step step) {
        return Ordering.needsSortedInput(step)
                || (step.operator() instanceof Operator.Grouping grouping
                        && grouping.key().isEmpty());
    }
}
