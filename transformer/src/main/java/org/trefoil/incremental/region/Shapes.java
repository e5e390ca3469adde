package org.trefoil.incremental.region;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.trefoil.component.Widening;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;

/** Which delta rule a step falls under: row-wise, driver and slaves, keyed, or none. */
public final class Shapes {
    private static final Set<FieldType> PLAIN_KEYS = Set.of(
            FieldType.STRING, FieldType.INTEGER, FieldType.LONG, FieldType.DECIMAL, FieldType.DATE, FieldType.BOOLEAN);

    private Shapes() {}

    /** Whether a change makes the step compute the whole group of that key again. */
    public static boolean isKeyed(Step step) {
        if (step.operator() instanceof Join join) {
            return join.kind() == Join.Kind.FULL
                    || (join.method() == Join.Method.MERGE && join.matches() == Join.Matches.LAST);
        }
        return step.commonKey().isPresent();
    }

    /** The step as a join that treats each driver row by itself. */
    public static Optional<Join> drivenJoin(Step step) {
        return step.operator() instanceof Join join && !isKeyed(step) ? Optional.of(join) : Optional.empty();
    }

    /** Whether hashing, sorting and comparing as text agree on which values are equal. */
    static boolean isPlainKey(Field field) {
        return field.container() == Field.Container.SINGLE
                && PLAIN_KEYS.contains(field.type())
                && !field.hashesUnlikeItSorts();
    }

    /** Like {@link Step#obstacle}, but a lookup join's table counts as one of its inputs. */
    static Optional<String> whyNotFunction(Step step) {
        return step.operator() instanceof Join ? step.transform().flatMap(Transform::whyNotFunction) : step.obstacle();
    }

    /** @param ordered whether the order of any of its outputs matters */
    static Optional<String> whyNoRule(Step step, boolean ordered, Ordering ordering) {
        return whyNotFunction(step)
                .or(() -> whyNotKeys(step))
                .or(() -> whyNotLocale(step))
                .or(() -> whyNotOrder(step, ordered, ordering));
    }

    static Optional<String> whyNotTagged(Step step, Field tag) {
        try {
            if (isKeyed(step)) {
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
                    grouping.key().stream().map(step.input(0).schema()::field).allMatch(Shapes::isPlainKey);
        } else if (operator instanceof Operator.Intersection intersection) {
            comparable = pairs(intersection.key(), intersection.transform(), step, 1);
        } else if (operator instanceof Join join) {
            if (isKeyed(step) && step.commonKey().isEmpty()) {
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
        if (!isKeyed(step) || !Ordering.needsSortedInput(step)) {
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
            return isPlainKey(field) && isPlainKey(other) && field.hasTypeOf(other);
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
