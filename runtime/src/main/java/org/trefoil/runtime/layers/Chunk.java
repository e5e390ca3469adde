package org.trefoil.runtime.layers;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.trefoil.runtime.host.Row;

/**
 * Entries in one block, column by column: slices, keys, positions and contents. A column whose values are all 0 is left
 * out, and so are the ends of byte strings that are all equally long. Where it saves room, a position is stored as the
 * number of bytes that it shares with the first of its {@link #KIN}, and the rest.
 */
public final class Chunk {
    /** Of a column of byte strings that differ in length. */
    static final int UNEVEN = -1;

    static final int KIN = 16;
    static final int HAS_KEYS = 1;
    static final int SHARES_STARTS = 2;
    static final int HEADER = 5 * Integer.BYTES;

    final int count;
    private final Block block;
    private final boolean hasKeys;
    private final boolean sharesStarts;
    private final Strings positions;
    private final Strings contents;

    private final class Strings {
        private final int width;
        private final int ends;
        private final int bytes;

        Strings(int width, int at) {
            this.width = width;
            ends = at;
            bytes = width == UNEVEN ? at + Integer.BYTES * count : at;
        }

        int start(int entry) {
            return bytes
                    + (width != UNEVEN
                            ? width * entry
                            : entry == 0 ? 0 : block.intAt(ends + Integer.BYTES * (entry - 1)));
        }
    }

    Chunk(Block block) {
        this.block = block;
        count = block.intAt(0);
        hasKeys = (block.intAt(4) & HAS_KEYS) != 0;
        sharesStarts = (block.intAt(4) & SHARES_STARTS) != 0;
        positions = new Strings(block.intAt(8), HEADER + Integer.BYTES * count * (hasKeys ? 2 : 1));
        contents = new Strings(block.intAt(12), block.intAt(16));
    }

    /** Fills the start of {@code into} with the slice, or else the key, of each entry. */
    void column(boolean ofSlices, int[] into) {
        if (ofSlices || hasKeys) {
            int start = HEADER + (ofSlices ? 0 : Integer.BYTES * count);
            block.slice(start, start + Integer.BYTES * count).asIntBuffer().get(into, 0, count);
        } else {
            Arrays.fill(into, 0, count, 0);
        }
    }

    public int slice(int entry) {
        return block.intAt(HEADER + Integer.BYTES * entry);
    }

    public int key(int entry) {
        return hasKeys ? block.intAt(HEADER + Integer.BYTES * (count + entry)) : 0;
    }

    /** Replaces the content of {@code into}. */
    public Row position(int entry, Row into) {
        int start = positions.start(entry);
        if (sharesStarts) {
            int shared = block.copy(start, ++start, into.clear()).data[0] & 255;
            int first = positions.start(entry / KIN * KIN) + 1;
            block.copy(first, first + shared, into.clear());
        } else {
            into.clear();
        }
        return block.copy(start, positions.start(entry + 1), into);
    }

    /** Replaces the content of {@code into}. */
    public Row content(int entry, Row into) {
        return block.copy(contents.start(entry), contents.start(entry + 1), into.clear());
    }

    /** Of the entries from {@code first} up to {@code end}, one after another. */
    public ByteBuffer contents(int first, int end) {
        return block.slice(contents.start(first), contents.start(end));
    }
}
