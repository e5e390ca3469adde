package org.trefoil.plan;

import java.util.List;
import java.util.Optional;
import org.trefoil.schema.keys.Keys;

/** The keys that the groups of a plan prove unique. */
final class Uniqueness {
    private Uniqueness() {}

    /** Whether no two rows have the same key without a null in it. */
    static boolean holds(Flow flow, List<String> key) {
        return prover(flow, key).isPresent();
    }

    /** Whether rows that tie are equal, or there are none, not even by nulls. */
    static boolean leavesNoTies(Operator.Sort sort, Flow input) {
        List<String> key = Keys.namesOf(sort.key());
        return !sort.collated()
                && (key.containsAll(input.schema().fieldNames())
                        || prover(input, key)
                                .filter(Uniqueness::repeatsNoNullKey)
                                .isPresent());
    }

    /** The grouping step that leaves one row for each value of the key. */
    private static Optional<Step> prover(Flow flow, List<String> key) {
        Step step = flow.step();
        if (step.inputs().size() != 1 || step.obstacle().isPresent()) {
            return Optional.empty();
        }
        List<String> sources = key.stream()
                .flatMap(field -> step.copied(flow.port(), field, 0).stream())
                .toList();
        if (step.operator() instanceof Operator.Grouping grouping) {
            boolean single = grouping instanceof Operator.Group group
                    ? group.single()
                    : flow.port() == 0 && ((Operator.Distinct) grouping).single();
            boolean proves =
                    single && grouping.arrival() != Operator.Arrival.RUNS && sources.containsAll(grouping.key());
            return proves ? Optional.of(step) : Optional.empty();
        }
        return step.node().type().equals("NORMALIZER") ? Optional.empty() : prover(step.input(0), sources);
    }

    /** Without {@code equalNULL}, AGGREGATE makes a group of each row with a null key. */
    private static boolean repeatsNoNullKey(Step step) {
        return step.operator() instanceof Operator.Group group
                && step.node().type().equals("AGGREGATE")
                && (step.node().flag("equalNULL", false)
                        || group.key().stream().allMatch(field -> isNeverNull(step.input(0), field)));
    }

    /** An inner join lets no null key through. */
    private static boolean isNeverNull(Flow start, String name) {
        Flow flow = start;
        Optional<String> field = Optional.of(name);
        while (field.isPresent()
                && flow.step().inputs().size() > 0
                && flow.step().obstacle().isEmpty()) {
            Step step = flow.step();
            field = step.operator() instanceof Operator.Union
                    ? Optional.empty()
                    : step.copied(flow.port(), field.get(), 0);
            if (step.operator() instanceof Operator.Join join
                    && join.kind() != Operator.Join.Kind.LEFT
                    && flow.port() == 0) {
                if (join.kind() == Operator.Join.Kind.FULL) {
                    return false;
                }
                if (field.filter(own -> join.keys().stream()
                                .anyMatch(key -> key.driver().contains(own)))
                        .isPresent()) {
                    return true;
                }
            }
            flow = step.input(0);
        }
        return false;
    }
}
