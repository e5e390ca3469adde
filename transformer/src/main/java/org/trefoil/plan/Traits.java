package org.trefoil.plan;

import java.util.Optional;
import java.util.Set;
import org.trefoil.plan.Operator.Join;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** What the plan's properties and the rules ask of a single step or key field. */
public final class Traits {
    private static final Set<FieldType> PLAIN_KEYS = Set.of(
            FieldType.STRING, FieldType.INTEGER, FieldType.LONG, FieldType.DECIMAL, FieldType.DATE, FieldType.BOOLEAN);

    private Traits() {}

    /** Whether hashing, sorting and comparing as text agree on which values are equal. */
    public static boolean isPlainKey(Field field) {
        return field.container() == Field.Container.SINGLE
                && PLAIN_KEYS.contains(field.type())
                && !field.hashesUnlikeItSorts();
    }

    /** Like {@link Step#obstacle}, but a lookup join's table counts as one of its inputs. */
    public static Optional<String> whyNotFunction(Step step) {
        return step.operator() instanceof Join ? step.transform().flatMap(Transform::whyNotFunction) : step.obstacle();
    }
}
