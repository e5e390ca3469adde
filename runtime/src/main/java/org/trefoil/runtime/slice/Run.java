package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Numbers;

/**
 * Neighbouring records of a source with consecutive ids and labels. A label is a record's position: a list of numbers that
 * it keeps while the records around it come and go.
 *
 * @param label that of the first record. The others count on in its last number.
 */
@SuppressWarnings("ArrayRecordComponent") // Runs are neither compared nor changed.
record Run(int id, int count, int[] label) {
    private static final int LONGEST_LABEL = 16;
    static final int LARGEST = (1 << 30) - 1;

    /** Reads the runs of a list in turn. */
    static final class Reader {
        private final Numbers runs;
        private long at;

        Reader(Numbers runs) {
            this.runs = runs;
        }

        @Nullable
        Run next() throws IOException {
            if (at == runs.size()) {
                return null;
            }
            long head = runs.get(at++);
            long first = runs.get(at++);
            int[] label = new int[(int) (first >> 32)];
            label[0] = (int) first;
            for (int level = 1; level < label.length; level++) {
                label[level] = (int) runs.get(at++);
            }
            return new Run((int) (head >> 32), (int) head, label);
        }
    }

    /** For new records between two others, of which null is an end of the source. Null if no label is left there. */
    static @Nullable Run between(@Nullable Run before, @Nullable Run after, int id, int count) {
        int[] low = before == null ? new int[0] : before.skip(before.count - 1).label;
        int[] high = after == null ? null : after.label;
        for (int level = 0; level < LONGEST_LABEL; level++) {
            long first = level < low.length ? low[level] + 1L : high == null ? 0 : (long) high[level] - count;
            if (high == null || first + count <= high[level]) {
                int[] label = Arrays.copyOf(low, level + 1);
                label[level] = (int) first;
                return first < -LARGEST || first + count > LARGEST ? null : new Run(id, count, label);
            }
            high = low[level] < high[level] ? null : high;
        }
        return null;
    }

    Run first(int records) {
        return new Run(id, records, label);
    }

    Run skip(int records) {
        int[] later = label.clone();
        later[later.length - 1] += records;
        return new Run(id + records, count - records, later);
    }

    boolean continuesWith(Run next) {
        return next.id == id + count && Arrays.equals(skip(count).label, next.label);
    }

    /** The label of one of its records, in bytes that sort as the records stand. Replaces the content of {@code to}. */
    Row position(int record, Row to) {
        to.clear();
        for (int level = 0; level < label.length; level++) {
            boolean last = level == label.length - 1;
            to.addInt((last ? 2 * (label[level] + record) : 2 * label[level] + 1) ^ Integer.MIN_VALUE);
        }
        return to;
    }

    void addTo(Numbers runs) throws IOException {
        runs.add((long) id << 32 | count).add((long) label.length << 32 | Integer.toUnsignedLong(label[0]));
        for (int level = 1; level < label.length; level++) {
            runs.add(label[level]);
        }
    }
}
