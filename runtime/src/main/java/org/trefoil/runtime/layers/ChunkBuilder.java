package org.trefoil.runtime.layers;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.trefoil.runtime.host.Row;

/** Gathers the entries of a chunk on the heap. */
final class ChunkBuilder {
    static final int MOST_ENTRIES = 1 << 16;
    private static final int ENOUGH_BYTES = 1 << 22;

    private final Row slices = new Row();
    private final Row keys = new Row();
    private final Gathered positions = new Gathered();
    private final Gathered shortened = new Gathered();
    private final Row firstOfKin = new Row();
    private final Gathered contents = new Gathered();
    private final Row whole = new Row();
    private boolean hasKeys;
    private int count;

    private static final class Gathered {
        final Row ends = new Row();
        final Row bytes = new Row();
        int width;

        void add(Row string) {
            width = ends.length == 0 || width == string.length ? string.length : Chunk.UNEVEN;
            ends.addInt(bytes.add(string).length);
        }

        int length() {
            return bytes.length + (width == Chunk.UNEVEN ? ends.length : 0);
        }

        void appendTo(Row to) {
            to.add(width == Chunk.UNEVEN ? ends : ends.clear()).add(bytes);
        }

        void clear() {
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
        shorten(position);
        contents.add(content);
        return ++count == MOST_ENTRIES || positions.bytes.length + contents.bytes.length >= ENOUGH_BYTES;
    }

    private void shorten(Row position) {
        int shared = 0;
        if (count % Chunk.KIN == 0) {
            firstOfKin.clear().add(position);
        } else {
            int differs = Arrays.mismatch(position.data, 0, position.length, firstOfKin.data, 0, firstOfKin.length);
            shared = Math.min(255, differs < 0 ? position.length : differs);
        }
        shortened.add(whole.clear().addByte(shared).add(position.data, shared, position.length));
    }

    void moveTo(Blocks file) throws IOException {
        if (count > 0) {
            Gathered chosen = shortened.length() < positions.length() ? shortened : positions;
            int contentsStart = Chunk.HEADER + slices.length + (hasKeys ? keys.length : 0) + chosen.length();
            whole.clear()
                    .addInt(count)
                    .addInt((hasKeys ? Chunk.HAS_KEYS : 0) | (chosen == positions ? 0 : Chunk.SHARES_STARTS));
            whole.addInt(chosen.width).addInt(contents.width).addInt(contentsStart);
            whole.add(slices).add(hasKeys ? keys : keys.clear());
            chosen.appendTo(whole);
            contents.appendTo(whole);
            List.of(positions, shortened, contents).forEach(Gathered::clear);
            file.add(whole.data, whole.length);
            slices.clear();
            keys.clear();
            hasKeys = false;
            count = 0;
        }
    }
}
