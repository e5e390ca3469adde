package org.trefoil.ctl.eval;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** Copies fields between records. A null source resets the target. */
final class RowCopy {
    static final int INTEGER_DIGITS = 9;
    static final int LONG_DIGITS = 18;

    /** For each field of the target, the field of the source that it takes, or -1. */
    private final int[] sources;

    /** Pairs fields of equal name, and then those whose names differ only in case. */
    RowCopy(RowType source, RowType target) {
        sources = new int[target.size()];
        Arrays.setAll(sources, i -> source.indexOf(target.field(i).name()));
        for (int from = 0; from < source.size(); from++) {
            String name = source.field(from).name();
            for (int to = 0; to < sources.length && target.indexOf(name) < 0; to++) {
                if (sources[to] < 0 && target.field(to).name().equalsIgnoreCase(name)) {
                    sources[to] = from;
                    break;
                }
            }
        }
    }

    /** Skips the values that their targets cannot take. A missing source resets the target. */
    void byName(Row target, @Nullable Row source) {
        if (source == null || source.missing()) {
            target.reset();
            return;
        }
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] >= 0) {
                Object value = source.whole(sources[i]);
                if (target.type().storeOf(i).accepts(value)) {
                    target.set(i, value);
                }
            }
        }
    }

    /** Gives a field its default unless it has the type of its source, or a narrower one. A missing source changes nothing. */
    static void byPosition(Row target, @Nullable Row source) {
        if (source == null) {
            target.reset();
            return;
        }
        for (int i = 0; i < Math.min(target.type().size(), RecordFunctions.length(source)); i++) {
            Field to = target.type().field(i);
            Field from = source.type().field(i);
            Object value = source.whole(i);
            if (to.type() != from.type() && !isSubtype(to, from)) {
                value = target.type().defaultValue(i);
            } else if (value != null && to.type() == FieldType.STRING && from.type() != FieldType.STRING) {
                value = source.type().format(i, value);
            }
            target.set(i, value);
        }
    }

    private static boolean isSubtype(Field field, Field other) {
        boolean bytes = other.type() == FieldType.BYTE || other.type() == FieldType.CBYTE;
        if (bytes || other.type() == FieldType.STRING) {
            return switch (field.type()) {
                case BYTE, CBYTE -> bytes;
                case BOOLEAN -> !bytes;
                default -> true;
            };
        }
        if (field.type() == FieldType.DECIMAL) {
            return other.type() == FieldType.NUMBER
                    || (digitsOf(other) > 0 && field.precision() - field.scale() <= digitsOf(other));
        }
        return digitsOf(field) > 0
                && switch (other.type()) {
                    case LONG, NUMBER -> true;
                    case DECIMAL -> other.precision() - other.scale() >= digitsOf(field);
                    default -> false;
                };
    }

    private static int digitsOf(Field field) {
        return field.type() == FieldType.INTEGER ? INTEGER_DIGITS : field.type() == FieldType.LONG ? LONG_DIGITS : 0;
    }
}
