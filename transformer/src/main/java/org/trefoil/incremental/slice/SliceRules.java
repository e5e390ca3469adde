package org.trefoil.incremental.slice;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.trefoil.component.Joins;
import org.trefoil.component.Widening;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.region.Shapes;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Step;
import org.trefoil.plan.Traits;
import org.trefoil.plan.Transform;
import org.trefoil.runtime.Attributes;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.KeyField;

/**
 * Which steps give, on some slices of their inputs in order, the rows that they give for these slices in a full load, in
 * the order of their positions.
 */
final class SliceRules {
    private final Ordering ordering;
    private final Field place;

    SliceRules(Ordering ordering, Field place) {
        this.ordering = ordering;
        this.place = place;
    }

    /** Whether its rows come from all rows that share a key, and not from one row of its first input. */
    static boolean worksOnGroups(Step step) {
        return step.operator() instanceof Join join ? join.kind() == Join.Kind.FULL : step.isKeyed();
    }

    /** Whether the task can put the field's values in the engine's order. */
    static boolean sorts(Field field) {
        return Traits.isPlainKey(field)
                || (field.type() == FieldType.NUMBER && field.container() == Field.Container.SINGLE);
    }

    /** A phrase that follows the step's name. */
    Optional<String> whyNot(Step step) {
        return Shapes.whyNotByKey(step).or(() -> whyNotInOrder(step)).or(() -> whyNotPlaced(step));
    }

    private Optional<String> whyNotPlaced(Step step) {
        try {
            Widening.following(step, place);
            return Optional.empty();
        } catch (NotUnderstood e) {
            return Optional.of(e.reason());
        }
    }

    private Optional<String> whyNotInOrder(Step step) {
        Operator operator = step.operator();
        if (operator instanceof Operator.Sort sort) {
            return unless(!sort.collated(), "sorts by a locale")
                    .or(() -> unless(
                            sort.key().stream()
                                    .allMatch(
                                            key -> sorts(step.input(0).schema().field(key.name()))),
                            "sorts by long decimals, nullable booleans, bytes or lists"));
        }
        if (operator instanceof Operator.Grouping grouping) {
            boolean anyhow = grouping.arrival() == Operator.Arrival.ANYHOW;
            return unless(
                    !anyhow || grouping.key().isEmpty() || keepsOrder(step), "gives its rows in an order of its own");
        }
        if (operator instanceof Operator.Union && step.outputs().size() > 1) {
            return Optional.of("has several outputs");
        }
        if (operator instanceof Join join && join.method() == Join.Method.HASH) {
            return unless(join.kind() != Join.Kind.FULL, "gives its unmatched rows in an order of its own");
        }
        return Ordering.needsSortedInput(step) ? whyNotMerged(step) : Optional.empty();
    }

    /** Where no sort proves the order that an input needs, the directions in which a run may find its keys. */
    String orderToCheck(Step step, int input) {
        if (!Ordering.needsSortedInput(step) || isProven(step, input)) {
            return "";
        }
        return step.operator() instanceof Operator.Grouping ? Attributes.EITHER_WAY : Attributes.ASCENDING;
    }

    private boolean isProven(Step step, int input) {
        if (step.operator() instanceof Operator.Grouping grouping) {
            return ordering.groupedBy(step.input(0), grouping.key()).isPresent();
        }
        List<KeyField> key = mergeKey(step, input);
        List<KeyField> order = ordering.sortedBy(step.input(input));
        return order.size() >= key.size() && order.subList(0, key.size()).equals(key);
    }

    /** Of a step that groups unsorted rows. */
    private static boolean keepsOrder(Step step) {
        if (step.operator() instanceof Operator.Distinct distinct) {
            String keep = step.node().resolved("keep").orElse("first").toLowerCase(Locale.ROOT);
            return keep.startsWith("f")
                    || (!step.outlets().containsKey(1) && (distinct.single() || !keep.startsWith("l")));
        }
        return step.transform().flatMap(Transform::program).isEmpty();
    }

    private Optional<String> whyNotMerged(Step step) {
        for (int input = 0; input < step.inputs().size(); input++) {
            List<KeyField> key = mergeKey(step, input);
            if (key.stream().anyMatch(KeyField::descending)) {
                return Optional.of("is a merge join in descending order");
            }
            if (step.operator() instanceof Operator.Union && !isProven(step, input)) {
                return Optional.of("needs sorted inputs, and no sort proves their order");
            }
            Schema record = step.input(input).schema();
            if (!key.stream().map(field -> record.field(field.name())).allMatch(SliceRules::sorts)) {
                return Optional.of("merges by long decimals, nullable booleans, bytes or lists");
            }
            // Two nulls that differ end a comparison, so the fields after them do not count.
            boolean comparesNulls = step.operator() instanceof Operator.Intersection
                    ? !step.node().flag("equalNULL", true)
                    : worksOnGroups(step);
            if (comparesNulls
                    && key.subList(0, key.size() - 1).stream()
                            .anyMatch(field -> record.field(field.name()).nullable())) {
                return Optional.of("merges by several fields that may be null");
            }
        }
        return Optional.empty();
    }

    /** How an input of a step that merges sorted inputs must be sorted. */
    static List<KeyField> mergeKey(Step step, int input) {
        if (step.operator() instanceof Join) {
            return Joins.mergeOrder(step).get(input).stream()
                    .map(field -> field.descending() ? field : KeyField.ascending(field.name()))
                    .toList();
        }
        if (step.operator() instanceof Operator.Union union) {
            List<KeyField> key = union.key().stream().map(KeyField::ascending).toList();
            return byPosition(key, step.input(0).schema(), step.input(input).schema());
        }
        return step.commonKey().orElseThrow().get(input).stream()
                .map(KeyField::ascending)
                .toList();
    }

    /** The key under the names that another record has for the same fields. */
    static List<KeyField> byPosition(List<KeyField> key, Schema from, Schema to) {
        return key.stream()
                .map(field -> new KeyField(to.fieldNames().get(from.indexOf(field.name())), field.direction()))
                .toList();
    }

    private static Optional<String> unless(boolean holds, String reason) {
        return holds ? Optional.empty() : Optional.of(reason);
    }
}
