package org.trefoil.runtime.change;

import java.io.IOException;
import java.util.Arrays;
import org.trefoil.runtime.store.Bag;
import org.trefoil.runtime.store.Longs;
import org.trefoil.runtime.store.Scratch;

/**
 * Pairs today's rows with equal old rows so that the pairs of each group are in the same order on both sides.
 *
 * <p>This is a longest increasing subsequence over each row's candidates (Hunt and Szymanski). It is the longest there
 * is while no old row occurs more than {@link #FEW} times. A more frequent row gets three candidates, which keeps the
 * time near linear.
 */
final class Alignment {
    private static final int FEW = 8;

    /** The old rows' positions sorted by a number, as one range for each number. */
    static final class Ranges {
        private final Longs starts;
        private final Longs positions;

        /** The numbers are below {@code size}. */
        Ranges(Scratch scratch, Longs numbers, long size) throws IOException {
            starts = new Longs(scratch);
            positions = new Longs(scratch);
            for (long i = 0; i < size; i++) {
                starts.increment(numbers.get(i));
            }
            for (long number = 1; number <= size; number++) {
                starts.set(number, starts.get(number - 1) + starts.get(number));
            }
            for (long i = size - 1; i >= 0; i--) {
                long at = starts.get(numbers.get(i)) - 1;
                starts.set(numbers.get(i), at);
                positions.set(at, i);
            }
        }

        long size(long number) {
            return starts.get(number + 1) - starts.get(number);
        }

        long get(long number, long rank) {
            return positions.get(starts.get(number) + rank);
        }

        /** How many positions of a number are at most {@code position}. */
        long rankAfter(long number, long position) {
            long low = 0;
            for (long high = size(number); low < high; ) {
                long middle = (low + high) / 2;
                if (get(number, middle) <= position) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }

    final Longs groupOf;
    final Ranges groups;

    /** For each of today's rows, the position of its old row plus 1, or 0. */
    final Longs partners;

    // A link is a pair of rows and the link before it. For each group and length, "ends" has the last link of the
    // chain that ends earliest.
    private final Longs pairs;
    private final Longs earlier;
    private final Longs ends;
    private final Longs lengths;
    private long links;

    /** {@code kinds} has the kind of each of today's rows, or -1. */
    Alignment(Scratch scratch, Bag old, Longs groupOf, Longs kinds, long rows) throws IOException {
        this.groupOf = groupOf;
        groups = new Ranges(scratch, groupOf, old.size());
        partners = new Longs(scratch);
        pairs = new Longs(scratch);
        earlier = new Longs(scratch);
        ends = new Longs(scratch);
        lengths = new Longs(scratch);
        chain(scratch, old, kinds, rows);
        for (long group = 0; group < old.size(); group++) {
            long length = lengths.get(group);
            long link = length == 0 ? 0 : ends.get(groups.starts.get(group) + length - 1);
            for (; link != 0; link = earlier.get(link)) {
                partners.set(pairs.get(link) >> 32, oldRow(link) + 1);
            }
        }
    }

    private void chain(Scratch scratch, Bag old, Longs kinds, long rows) throws IOException {
        Longs oldKinds = new Longs(scratch);
        for (long i = 0; i < old.size(); i++) {
            oldKinds.set(i, old.kindAt(i));
        }
        Ranges equal = new Ranges(scratch, oldKinds, old.size());
        Longs totals = new Longs(scratch);
        for (long row = 0; row < rows; row++) {
            if (kinds.get(row) >= 0 && old.count(kinds.get(row)) > FEW) {
                totals.increment(kinds.get(row));
            }
        }
        Longs met = new Longs(scratch);
        Longs guesses = new Longs(scratch);
        for (long row = 0; row < rows; row++) {
            long kind = kinds.get(row);
            if (kind < 0) {
                continue;
            }
            long group = groupOf.get(kind);
            long count = old.count(kind);
            long following = equal.rankAfter(kind, guesses.get(group) - 1);
            guesses.set(group, equal.get(kind, following < count ? following : 0) + 1);
            if (count <= FEW) {
                for (long rank = count - 1; rank >= 0; rank--) {
                    offer(group, row, equal.get(kind, rank));
                }
                continue;
            }
            // The same rank from the start, the same from the end, and the first after the last row's likely place.
            long rank = met.increment(kind);
            long[] ranks = {rank, rank + count - totals.get(kind), following};
            Arrays.sort(ranks);
            for (int i = ranks.length - 1; i >= 0; i--) {
                if (ranks[i] >= 0 && ranks[i] < count) {
                    offer(group, row, equal.get(kind, ranks[i]));
                }
            }
        }
    }

    /** A row's candidates must come last first, so that no chain holds the row twice. */
    private void offer(long group, long row, long candidate) throws IOException {
        long first = groups.starts.get(group);
        long end = first + lengths.get(group);
        long low = end > first && oldRow(ends.get(end - 1)) < candidate ? end : first;
        for (long high = end; low < high; ) {
            long middle = (low + high) / 2;
            if (oldRow(ends.get(middle)) < candidate) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (low == end) {
            lengths.increment(group);
        } else if (oldRow(ends.get(low)) == candidate) {
            return;
        }
        pairs.set(++links, row << 32 | candidate);
        earlier.set(links, low == first ? 0 : ends.get(low - 1));
        ends.set(low, links);
    }

    private long oldRow(long link) {
        return (int) pairs.get(link);
    }
}
