package org.trefoil.runtime.layers;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Row;

/** Entries in the order of their positions, in one file. An entry is removed by a mark that is kept elsewhere. */
final class Layer {
    final Blocks file;
    final BitSet live = new BitSet();
    /** By this run. */
    final BitSet removed = new BitSet();

    private final List<Chunk> chunks = new ArrayList<>();
    /** The number of each chunk's first entry, and then the number of entries. */
    private int[] firsts = {0};

    private @Nullable ChunkBuilder growing;

    Layer(Blocks file) throws IOException {
        this.file = file;
        noteNewChunks();
    }

    int size() {
        return firsts[chunks.size()];
    }

    void add(int slice, int key, Row position, Row content) throws IOException {
        if (growing == null) {
            growing = new ChunkBuilder();
        }
        if (growing.add(slice, key, position, content)) {
            growing.moveTo(file);
        }
    }

    /** Makes what was added readable. */
    void finish() throws IOException {
        if (growing != null) {
            growing.moveTo(file);
            growing = null;
            noteNewChunks();
        }
    }

    private void noteNewChunks() throws IOException {
        int had = size();
        firsts = Arrays.copyOf(firsts, file.count() + 1);
        for (int i = chunks.size(); i < file.count(); i++) {
            chunks.add(new Chunk(file.get(i)));
            firsts[i + 1] = Math.addExact(firsts[i], chunks.get(i).count);
        }
        live.set(had, size());
    }

    /** The live entries whose slice, or else whose key, is among {@code wanted}. It reads only that column. */
    BitSet having(boolean slice, BitSet wanted) {
        BitSet found = new BitSet();
        int[] column = new int[Math.min(size(), ChunkBuilder.MOST_ENTRIES)];
        for (int i = 0; i < chunks.size() && !wanted.isEmpty(); i++) {
            chunks.get(i).column(slice, column);
            find(column, chunks.get(i).count, wanted, found, firsts[i]);
        }
        found.and(live);
        return found;
    }

    private static void find(int[] column, int count, BitSet wanted, BitSet found, int first) {
        for (int i = 0; i < count; i++) {
            if (wanted.get(column[i])) {
                found.set(first + i);
            }
        }
    }

    /** Shows the chosen entries from {@code first} up to {@code end}. */
    void visit(BitSet chosen, int first, int end, Layers.Runs visitor) throws IOException, InterruptedException {
        for (int at = chosen.nextSetBit(first); at >= 0 && at < end; ) {
            int chunk = chunkOf(at);
            int limit = Math.min(end, firsts[chunk + 1]);
            // Unlike nextClearBit, this does not look past the limit.
            int stop = at + 1 == limit || !chosen.get(at + 1)
                    ? at + 1
                    : at + chosen.get(at, limit).nextClearBit(0);
            visitor.visit(chunks.get(chunk), at - firsts[chunk], stop - firsts[chunk]);
            at = chosen.nextSetBit(stop);
        }
    }

    Row position(int entry, Row into) {
        int chunk = chunkOf(entry);
        return chunks.get(chunk).position(entry - firsts[chunk], into);
    }

    /** The first entry after {@code entry} whose position lies beyond {@code bound}. */
    int beyond(int entry, Row bound, Row buffer) {
        int low = entry + 1;
        int high = low;
        for (long step = 1; high < size() && position(high, buffer).orderTo(bound) <= 0; step *= 4) {
            low = high + 1;
            high = (int) Math.min(size(), low + step);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (position(middle, buffer).orderTo(bound) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int chunkOf(int entry) {
        int found = Arrays.binarySearch(firsts, entry);
        return found >= 0 ? found : -found - 2;
    }
}
