package org.trefoil.runner.key;

import java.math.BigDecimal;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.Keys;

/** Compares rows by a key. Null comes first, and unless nulls are equal it also comes before another null. */
public final class RowOrder implements Comparator<Object[]> {
    private final List<KeyField> key;
    private final int[] positions;
    private final @Nullable Collator[] collators;
    private final boolean equalNulls;

    public RowOrder(Schema schema, List<KeyField> key, boolean equalNulls) {
        this(schema, key, equalNulls, null);
    }

    /** @param collator for all strings, in place of the locales in the metadata */
    public RowOrder(Schema schema, List<KeyField> key, boolean equalNulls, @Nullable Collator collator) {
        this.key = key;
        this.equalNulls = equalNulls;
        positions = key.stream().mapToInt(field -> schema.indexOf(field.name())).toArray();
        collators = new Collator[positions.length];
        for (int i = 0; i < positions.length; i++) {
            Field field = RowKey.comparable(schema.fields().get(positions[i]));
            if (field.type() == FieldType.STRING) {
                collators[i] = collator != null ? collator : collatorOf(field, schema);
            }
        }
    }

    public static RowOrder ascending(Schema schema, List<String> key, boolean equalNulls) {
        return new RowOrder(schema, key.stream().map(KeyField::ascending).toList(), equalNulls);
    }

    public static Collator collator(String locale) {
        return Collator.getInstance(Locale.forLanguageTag(locale.replace('.', '-')));
    }

    private static @Nullable Collator collatorOf(Field field, Schema schema) {
        if (field.attribute("collator_sensitivity")
                .or(() -> schema.attribute("collator_sensitivity"))
                .isPresent()) {
            throw new Refusal("collator_sensitivity on the key field " + field.name());
        }
        Optional<Collator> collator =
                field.attribute("locale").or(() -> schema.attribute("locale")).map(RowOrder::collator);
        collator.ifPresent(found -> found.setDecomposition(Collator.CANONICAL_DECOMPOSITION));
        return collator.orElse(null);
    }

    public boolean usesLocale() {
        return Arrays.stream(collators).anyMatch(Objects::nonNull);
    }

    @Override
    public int compare(Object[] left, Object[] right) {
        return compare(left, this, right);
    }

    /** Compares a row of this key with a row of another key that is as long. The result is -1, 0 or 1. */
    public int compare(Object[] row, RowOrder other, Object[] otherRow) {
        for (int i = 0; i < positions.length; i++) {
            int sign = compareAt(i, row[positions[i]], otherRow[other.positions[i]]);
            if (sign != 0) {
                return sign;
            }
        }
        return 0;
    }

    /** The place in the key where two rows first differ, or -1. */
    int firstDifference(Object[] left, Object[] right) {
        for (int i = 0; i < positions.length; i++) {
            if (compareAt(i, left[positions[i]], right[positions[i]]) != 0) {
                return i;
            }
        }
        return -1;
    }

    /** Whether two rows differ first in that both have a null there. */
    boolean differByNulls(Object[] left, Object[] right) {
        int at = firstDifference(left, right);
        return at >= 0 && left[positions[at]] == null && right[positions[at]] == null;
    }

    /** Cuts rows into stretches of neighbours with equal keys. */
    List<List<Object[]>> runs(List<Object[]> rows) {
        List<List<Object[]>> runs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= rows.size(); end++) {
            if (end == rows.size() || compare(rows.get(end - 1), rows.get(end)) != 0) {
                runs.add(rows.subList(start, end));
                start = end;
            }
        }
        return runs;
    }

    /** The {@link #runs} of a port that must be sorted by this key. */
    public List<List<Object[]>> sortedRuns(List<Object[]> rows, int port) {
        for (int i = 1; i < rows.size(); i++) {
            if (compare(rows.get(i - 1), rows.get(i)) > 0) {
                throw unsorted(port, i);
            }
        }
        return runs(rows);
    }

    /**
     * The {@link #runs} of rows that are sorted by the whole key, upwards or downwards.
     *
     * @param excuseNulls whether two unequal nulls may follow each other in either direction
     */
    public List<List<Object[]>> monotonicRuns(List<Object[]> rows, boolean excuseNulls) {
        int direction = 0;
        for (int i = 1; i < rows.size(); i++) {
            int sign = compare(rows.get(i), rows.get(i - 1));
            if (sign != 0 && !(excuseNulls && differByNulls(rows.get(i), rows.get(i - 1)))) {
                if (sign == -direction) {
                    throw unsorted(0, i);
                }
                direction = sign;
            }
        }
        return runs(rows);
    }

    /** The {@link #runs} of rows that are sorted as each field says: (a), (d), (r) for either, or else anyhow. */
    public List<List<Object[]>> directedRuns(List<Object[]> rows) {
        int[] learnt = new int[positions.length];
        for (int i = 1; i < rows.size(); i++) {
            int at = firstDifference(rows.get(i - 1), rows.get(i));
            if (at < 0 || differByNulls(rows.get(i - 1), rows.get(i))) {
                continue;
            }
            int sign = compare(rows.get(i - 1), rows.get(i));
            boolean wrong = switch (key.get(at).direction()) {
                case ASCENDING, DESCENDING -> sign > 0;
                case AUTO -> sign == -learnt[at];
                case IGNORE, UNSTATED -> false;
            };
            if (wrong) {
                throw unsorted(0, i);
            }
            learnt[at] = sign;
        }
        return runs(rows);
    }

    private Failure unsorted(int port, int row) {
        return new Failure("Row " + (row + 1) + " on input " + port + " is not sorted by " + Keys.print(key));
    }

    private int compareAt(int index, @Nullable Object left, @Nullable Object right) {
        int sign;
        if (left == null || right == null) {
            sign = left != null ? 1 : (right == null && equalNulls ? 0 : -1);
        } else {
            Collator collator = collators[index];
            sign = Integer.signum(collator == null ? compareValues(left, right) : collator.compare(left, right));
        }
        return key.get(index).descending() ? -sign : sign;
    }

    /** Compares two values of fields. Of two kinds of number, the right one is converted to the left one's. */
    public @SuppressWarnings("JavaUtilDate") // The type of a date field's values.
    static int compareValues(Object left, Object right) {
        if (left instanceof String text && right instanceof String other) {
            return text.compareTo(other);
        }
        if (left instanceof Number number && right instanceof Number other) {
            if (number instanceof BigDecimal decimal) {
                return decimal.compareTo(decimalOf(other));
            }
            if (number instanceof Double) {
                return Double.compare(number.doubleValue(), other.doubleValue());
            }
            return Long.compare(number.longValue(), number instanceof Long ? other.longValue() : other.intValue());
        }
        if (left instanceof Date date && right instanceof Date other) {
            return date.compareTo(other);
        }
        if (left instanceof Boolean flag && right instanceof Boolean other) {
            return flag.compareTo(other);
        }
        if (left instanceof byte[] bytes && right instanceof byte[] other) {
            return Arrays.compare(bytes, other);
        }
        throw new Failure("Key fields of different types cannot be compared");
    }

    public static BigDecimal decimalOf(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        return number instanceof Double
                ? BigDecimal.valueOf(number.doubleValue())
                : BigDecimal.valueOf(number.longValue());
    }
}
