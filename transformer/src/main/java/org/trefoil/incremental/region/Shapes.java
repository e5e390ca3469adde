package org.trefoil.incremental.region;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.trefoil.component.Widening;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Step;
import org.trefoil.plan.Traits;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;

/** Which delta rule a step falls under: row-wise, driver and slaves, keyed, or none. */
public final class Shapes {

    private Shapes() {}

    /** @param ordered whether the order of any of its outputs matters */
    static Optional<String> whyNoRule(Step step, boolean ordered, Ordering ordering) {
        return Traits.whyNotFunction(step).or(() -> whyNotByKey(step)).or(() -> whyNotOrder(step, ordered, ordering));
    }

    /** Why the rows with some keys alone may not give their part of its results. */
    public static Optional<String> whyNotByKey(Step step) {
        return whyNotKeys(step).or(() -> whyNotLocale(step));
    }

    static Optional<String> whyNotTagged(Step step, Field tag) {
        try {
            if (step.isKeyed()) {
                Widening.separating(step, tag);
            } else {
                Widening.carrying(step, List.of(tag));
            }
            return Optional.empty();
        } catch (NotUnderstood e) {
            return Optional.of(e.reason());
        }
    }

    private static Optional<String> whyNotKeys(Step step) {
        Operator operator = step.operator();
        boolean comparable = true;
        if (operator instanceof Operator.Grouping grouping) {
            comparable =
                    grouping.key().stream().map(step.input(0).schema()::field).allMatch(Traits::isPlainKey);
        } else if (operator instanceof Operator.Intersection intersection) {
            comparable = pairs(intersection.key(), intersection.transform(), step, 1);
        } else if (operator instanceof Join join) {
            if (step.isKeyed() && step.commonKey().isEmpty()) {
                return Optional.of("is a full outer join whose slaves have different keys");
            }
            comparable = IntStream.range(0, join.keys().size())
                    .allMatch(slave -> pairs(join.keys().get(slave), join.transform(), step, slave + 1));
        }
        return comparable
                ? Optional.empty()
                : Optional.of(
                        "has a key of floating-point numbers, decimals of over 18 digits, nullable booleans, bytes or mixed types");
    }

    /** A collator may take different keys for one, and may order the tags of two inputs differently. */
    private static Optional<String> whyNotLocale(Step step) {
        if (!step.isKeyed() || !Ordering.needsSortedInput(step)) {
            return Optional.empty();
        }
        List<List<String>> keys = step.commonKey().orElseThrow();
        for (int input = 0; input < keys.size(); input++) {
            Schema record = step.input(input).schema();
            if (keys.get(input).stream()
                    .map(record::field)
                    .anyMatch(keys.size() > 1 ? record::hasLocale : record::collates)) {
                return Optional.of("compares its key by a locale");
            }
        }
        return Optional.empty();
    }

    private static boolean pairs(JoinKey key, Transform transform, Step step, int slave) {
        Schema slaveRecord = slave < step.inputs().size()
                ? step.input(slave).schema()
                : transform.program().orElseThrow().site().inputs().get(slave);
        return IntStream.range(0, key.driver().size()).allMatch(i -> {
            Field field = step.input(0).schema().field(key.driver().get(i));
            Field other = slaveRecord.field(key.slave().get(i));
            return Traits.isPlainKey(field) && Traits.isPlainKey(other) && field.hasTypeOf(other);
        });
    }

    private static Optional<String> whyNotOrder(Step step, boolean ordered, Ordering ordering) {
        Operator operator = step.operator();
        if (operator instanceof Operator.Grouping grouping && grouping.arrival() != Operator.Arrival.ANYHOW) {
            boolean sorted = ordering.groupedBy(step.input(0), grouping.key()).isPresent();
            boolean relies = ordered || grouping.arrival() == Operator.Arrival.RUNS;
            return Optional.of("groups adjacent rows, and no sort proves their order")
                    .filter(reason -> relies && !sorted);
        }
        boolean ownOrder = (operator instanceof Operator.Union && Ordering.needsSortedInput(step))
                || (operator instanceof Join join
                        && join.kind() == Join.Kind.FULL
                        && join.method() == Join.Method.HASH);
        return Optional.of("gives its rows an order that later steps depend on").filter(reason -> ordered && ownOrder);
    }
}
