package org.trefoil.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Operator.Union;
import org.trefoil.schema.keys.Keys;

/** What order a step needs of an input, given what is needed of its outputs. */
public final class OrderRules {
    private final Ordering ordering;

    public OrderRules(Ordering ordering) {
        this.ordering = ordering;
    }

    /** @param derived whether the step is replaced by its delta rule, which sorts for itself */
    public OrderNeed of(Step step, int input, Function<Flow, OrderNeed> needs, boolean derived) {
        if (Traits.whyNotFunction(step).isPresent()) {
            return OrderNeed.EXACT;
        }
        OrderNeed handedOn = step.outputs().stream()
                .map(output -> handedOn(output, input, needs.apply(output)))
                .reduce(OrderNeed.NONE, OrderNeed::and);
        OrderNeed need = rule(step, input, handedOn, derived);
        List<String> comparable = need.within().orElse(List.of()).stream()
                .filter(field -> Traits.isPlainKey(step.input(input).schema().field(field)))
                .toList();
        return new OrderNeed(need.asSorted(), need.within().map(fields -> comparable), need.crowded());
    }

    /**
     * The flows whose order can show in a result, if all steps stay as they are.
     *
     * @param blind the inputs of the sinks that take their rows in any order
     */
    public Set<Flow> observed(Plan plan, Set<Flow> blind) {
        Set<Flow> observed = new HashSet<>();
        for (Step step : plan.backwards()) {
            boolean handsOn = step.outputs().stream().anyMatch(observed::contains);
            for (int input = 0; input < step.inputs().size(); input++) {
                if (!blind.contains(step.input(input)) && observes(step, input, handsOn)) {
                    observed.add(step.input(input));
                }
            }
        }
        return observed;
    }

    private boolean observes(Step step, int input, boolean handsOn) {
        Operator operator = step.operator();
        if (operator instanceof Union) {
            return handsOn || Ordering.needsSortedInput(step);
        }
        boolean hasRule = operator instanceof Operator.Computing
                || operator instanceof Operator.Distinct
                || operator instanceof Operator.Sort
                || operator instanceof Operator.Fork;
        if (!hasRule || step.obstacle().isPresent()) {
            return true;
        }
        if (operator instanceof Operator.Sort sort && Uniqueness.leavesNoTies(sort, step.input(0))) {
            return false;
        }
        return !of(step, input, output -> handsOn ? OrderNeed.EXACT : OrderNeed.NONE, false)
                .equals(OrderNeed.NONE);
    }

    /** The same need in the input's names. A field that is no copy drops out, which asks for more. */
    private static OrderNeed handedOn(Flow output, int input, OrderNeed need) {
        Optional<List<String>> within = need.within()
                .map(fields -> fields.stream()
                        .flatMap(field -> output.step().copied(output.port(), field, input).stream())
                        .toList());
        return new OrderNeed(need.asSorted(), within, need.crowded());
    }

    private OrderNeed rule(Step step, int input, OrderNeed handedOn, boolean derived) {
        Operator operator = step.operator();
        if (operator instanceof Operator.Sort sort) {
            return sort.collated() ? handedOn : ties(handedOn, Keys.namesOf(sort.key()));
        }
        if (operator instanceof Union union) {
            return union(step, union, handedOn, derived);
        }
        if (Ordering.needsSortedInput(step) && (!derived || step.isKeyed())) {
            return sortedGroups(step, input, handedOn, derived);
        }
        if (operator instanceof Operator.Grouping grouping) {
            OrderNeed amongGroups =
                    handedOn.within().isEmpty() ? handedOn : handedOn.and(OrderNeed.within(grouping.key(), false));
            return amongGroups.and(insideGroups(step, input));
        }
        return operator instanceof Join join ? join(step, join, input, handedOn) : handedOn;
    }

    /** After a stable sort, the old order shows only among rows with equal sort keys. */
    private static OrderNeed ties(OrderNeed need, List<String> sortKey) {
        if (need.within().isEmpty() || need.within().get().containsAll(sortKey)) {
            return need;
        }
        List<String> fields = new ArrayList<>(need.within().get());
        fields.addAll(sortKey);
        return new OrderNeed(need.asSorted(), Optional.of(fields), false);
    }

    private static OrderNeed union(Step step, Union union, OrderNeed handedOn, boolean derived) {
        return switch (union.order()) {
            case BY_PORT -> handedOn;
            // Even a gather keeps the order within each input.
            case ANYHOW ->
                derived || step.inputs().size() == 1
                        ? handedOn
                        : new OrderNeed(false, handedOn.within(), handedOn.crowded());
            case BY_KEY -> handedOn.equals(OrderNeed.NONE) ? handedOn : OrderNeed.EXACT;
        };
    }

    private OrderNeed sortedGroups(Step step, int input, OrderNeed handedOn, boolean derived) {
        List<String> key = step.commonKey().orElseThrow().get(input);
        OrderNeed need = insideGroups(step, input);
        if (handedOn.within().isPresent()) {
            need = need.and(OrderNeed.within(key, handedOn.crowded()));
        }
        if (derived) {
            return need;
        }
        return ordering.groupedBy(step.input(input), key).isPresent() ? need.and(OrderNeed.AS_SORTED) : OrderNeed.EXACT;
    }

    private OrderNeed join(Step step, Join join, int input, OrderNeed handedOn) {
        if (join.kind() == Join.Kind.FULL && handedOn.within().isPresent()) {
            return OrderNeed.EXACT;
        }
        if (input == 0) {
            return handedOn;
        }
        if (join.matches() != Join.Matches.ALL) {
            return insideGroups(step, input);
        }
        List<String> key =
                join.keys().isEmpty() ? List.of() : join.keys().get(input - 1).slave();
        return new OrderNeed(handedOn.asSorted(), handedOn.within().map(fields -> key), handedOn.crowded());
    }

    /** What the step needs to make the right rows, in whatever order. */
    private OrderNeed insideGroups(Step step, int input) {
        Operator operator = step.operator();
        if (operator instanceof Operator.Group group) {
            return group.orderSensitive() ? OrderNeed.within(group.key(), true) : OrderNeed.NONE;
        }
        if (operator instanceof Join join) {
            boolean picksOne = input > 0 && join.matches() != Join.Matches.ALL && join.method() != Join.Method.LOOKUP;
            return picksOne
                    ? winners(step.input(input), join.keys().get(input - 1).slave())
                    : OrderNeed.NONE;
        }
        // A skipped pair makes the engine leave out the rest of its key's pairs.
        boolean keepsAll = operator instanceof Operator.Intersection intersection
                && intersection.duplicates()
                && !(step.outlets().containsKey(1)
                        && intersection.transform().facts().routing().maySkip());
        return keepsAll
                ? OrderNeed.NONE
                : OrderNeed.within(step.commonKey().orElseThrow().get(input), false);
    }

    private OrderNeed winners(Flow slave, List<String> key) {
        return Uniqueness.holds(slave, key) ? OrderNeed.NONE : OrderNeed.within(key, false);
    }
}
