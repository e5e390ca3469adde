package org.trefoil.runtime.layers;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.trefoil.runtime.host.Row;

/**
 * Entries in one block, column by column: slices, keys, positions and contents. A column whose values are all 0 is left
 * out, and so are the ends of byte strings that are all equally long.
 */
public final class Chunk {
    /** Of a column of byte strings that differ in length. */
    static final int UNEVEN = -1;

    private static final int HEADER = 5 * Integer.BYTES;

    final int count;
    private final Block block;
    private final boolean hasKeys;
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
        hasKeys = block.intAt(4) != 0;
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
        return block.copy(positions.start(entry), positions.start(entry + 1), into.clear());
    }

    /** Replaces the content of {@code into}. */
    public Row content(int entry, Row into) {
        return block.copy(contents.start(entry), contents.start(entry + 1), into.clear());
    }

    /** Of the entries from {@code first} up to {@code end}, one after another. */
    public ByteBuffer contents(int first, int end) {
        return block.slice(contents.start(first), contents.start(end));
    }

    /** Gathers the entries of a chunk on the heap. */
    static final class Builder {
        static final int MOST_ENTRIES = 1 << 16;
        private static final int ENOUGH_BYTES = 1 << 22;

        private final Row slices = new Row();
        private final Row keys = new Row();
        private final Gathered positions = new Gathered();
        private final Gathered contents = new Gathered();
        private final Row whole = new Row();
        private boolean hasKeys;
        private int count;

        private static final class Gathered {
            final Row ends = new Row();
            final Row bytes = new Row();
            int width;

            void add(Row string) {
                width = ends.length == 0 || width == string.length ? string.length : UNEVEN;
                ends.addInt(bytes.add(string).length);
            }

            int length() {
                return bytes.length + (width == UNEVEN ? ends.length : 0);
            }

            void moveTo(Row to) {
                to.add(width == UNEVEN ? ends : ends.clear()).add(bytes);
                ends.clear();
                bytes.clear();
            }
        }

        /** Returns whether the chunk is full. */
        boolean add(int slice, int key, Row position, Row content) {
            slices.addInt(slice);
            keys.addInt(key);
            hasKeys |= key != 0;
            positions.add(position);
            contents.add(content);
            return ++count == MOST_ENTRIES || positions.bytes.length + contents.bytes.length >= ENOUGH_BYTES;
        }

        /** Returns how many entries that were. */
        int moveTo(Blocks file) throws IOException {
            int moved = count;
            if (moved > 0) {
                int contentsStart = HEADER + slices.length + (hasKeys ? keys.length : 0) + positions.length();
                whole.clear().addInt(count).addInt(hasKeys ? 1 : 0);
                whole.addInt(positions.width).addInt(contents.width).addInt(contentsStart);
                whole.add(slices).add(hasKeys ? keys : keys.clear());
                positions.moveTo(whole);
                contents.moveTo(whole);
                file.add(whole.data, whole.length);
                slices.clear();
                keys.clear();
                hasKeys = false;
                count = 0;
            }
            return moved;
        }
    }
}
