package org.trefoil.merge.pool;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.trefoil.component.Joins;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.merge.net.RowOrders;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.merge.rules.Search;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.keys.KeyField;

/** Decides which vertices can work on the rows of several lineages at once, and which of them match. */
final class Poolable {
    private final Search search;
    private final RowOrders orders;
    private final Set<NodeRef> declined;
    private final Map<Integer, Optional<String>> bySignature = new HashMap<>();
    private final Map<Vertex, Optional<String>> byVertex = new HashMap<>();

    Poolable(Search search, RowOrders orders, Set<NodeRef> declined) {
        this.search = search;
        this.orders = orders;
        this.declined = declined;
    }

    /** Equal for vertices that can be pooled with each other. */
    Object kind(Vertex vertex) {
        return List.of(search.signatures().of(vertex).id(), vertex.after());
    }

    /** A phrase that follows the vertex's name. */
    Optional<String> whyNot(Vertex vertex) {
        return byVertex.computeIfAbsent(
                vertex,
                unseen -> vertex.whyApart()
                        .or(() -> inItsPlace(vertex))
                        .or(() -> bySignature.computeIfAbsent(
                                search.signatures().of(vertex).id(), id -> byItself(vertex.step()))));
    }

    private Optional<String> inItsPlace(Vertex vertex) {
        Operator operator = vertex.operator();
        if (vertex.origins().stream().anyMatch(declined::contains)) {
            return Optional.of("belongs to a match that was not chosen");
        }
        if (search.net().isTangled(vertex)) {
            return Optional.of("runs in a phase whose steps may meet outside their edges");
        }
        if (operator instanceof Operator.Join join
                && join.kind() == Operator.Join.Kind.FULL
                && join.method() == Operator.Join.Method.HASH
                && orders.matters(vertex)) {
            return Optional.of(
                    "gives its unmatched slaves in an order that matters, and that a wider key would change");
        }
        if (operator instanceof Operator.Distinct distinct
                && distinct.arrival() == Operator.Arrival.ANYHOW
                && vertex.readPorts().contains(1)) {
            return Optional.of("gives the duplicates of unsorted rows, in an order that pooling could change");
        }
        boolean unknownDirection = vertex.step().node().type().equals("ROLLUP")
                && Ordering.needsSortedInput(vertex.step())
                && !isAscending(vertex);
        return Optional.of("needs sorted rows, and they are not known to ascend")
                .filter(reason -> unknownDirection);
    }

    /** Whether the input of a grouping stage is certain to ascend by its key. */
    boolean isAscending(Vertex vertex) {
        List<KeyField> order = orders.sortedBy(vertex, 0);
        List<KeyField> key = ((Operator.Grouping) vertex.operator())
                .key().stream().map(KeyField::ascending).toList();
        return order.size() >= key.size()
                && order.subList(0, key.size()).stream()
                        .map(field -> field.orElse(KeyField.Direction.ASCENDING))
                        .toList()
                        .equals(key);
    }

    private Optional<String> byItself(Step step) {
        Operator operator = step.operator();
        if (operator instanceof Operator.Opaque opaque) {
            return Optional.of(opaque.reason());
        }
        if (operator instanceof Operator.Source
                || operator instanceof Operator.Sink
                || operator instanceof Operator.Union) {
            return Optional.of("has no rows of one input to pool");
        }
        if (operator instanceof Operator.Join join
                && join.method() == Operator.Join.Method.HASH
                && !Joins.hasKeysOfEqualTypes(step)) {
            return Optional.of("joins keys of different types");
        }
        if (operator instanceof Operator.Grouping grouping
                && grouping.key().stream().map(step.input(0).schema()::field).anyMatch(Field::hashesUnlikeItSorts)) {
            return Optional.of(
                    "groups by a decimal of over 18 digits or a nullable boolean, on which sorting and hashing disagree");
        }
        return step.transform()
                .flatMap(transform -> transform.facts().whyImpure())
                .or(() -> search.signatures().whyFrozen(step))
                .or(() -> whyNotWidened(step));
    }

    private Optional<String> whyNotWidened(Step step) {
        try {
            Field field = Lineages.field("lineage", FieldType.INTEGER, List.of(step));
            Step widened = Lineages.separated(step, field, true, search.net().lifter());
            return widened.operator() instanceof Operator.Opaque opaque
                    ? Optional.of(opaque.reason())
                    : Optional.empty();
        } catch (NotUnderstood e) {
            return Optional.of(e.reason());
        }
    }
}
