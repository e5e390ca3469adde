package org.trefoil.runtime.layers;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A list of longs in a file. It is written once, from its start, and can be read when that has ended. */
public final class Numbers {
    private static final int BLOCK_BITS = 18;
    private static final int BLOCK = 1 << BLOCK_BITS;
    private static final int WINDOW_BITS = 9;
    private static final int WINDOW = 1 << WINDOW_BITS;

    private final Shelf shelf;
    private final Blocks file;
    private final long[] window = new long[WINDOW];
    private long windowNumber = -1;
    private long[] unwritten = new long[16];
    private int waiting;
    private long size;

    public Numbers(Shelf shelf) {
        this(shelf, new Blocks(shelf));
    }

    private Numbers(Shelf shelf, Blocks file) {
        this.shelf = shelf;
        this.file = file;
        for (int block = 0; block < file.count(); block++) {
            size += file.length(block) / Long.BYTES;
        }
    }

    /** What the last run kept under that name, or an empty list. */
    public static Numbers old(Shelf shelf, String name) throws IOException {
        Blocks file = shelf.old(name);
        return file == null ? new Numbers(shelf) : new Numbers(shelf, file);
    }

    public long size() {
        return size;
    }

    public Numbers add(long value) throws IOException {
        if (waiting == BLOCK) {
            flush();
        } else if (waiting == unwritten.length) {
            unwritten = Arrays.copyOf(unwritten, 2 * waiting);
        }
        unwritten[waiting++] = value;
        size++;
        return this;
    }

    public long get(long index) throws IOException {
        if (index >> WINDOW_BITS != windowNumber) {
            load(index >> WINDOW_BITS);
        }
        return window[(int) index & (WINDOW - 1)];
    }

    /** How many numbers from {@code start} on equal those of {@code other} from {@code otherStart} on. */
    public long sameAs(long start, Numbers other, long otherStart) throws IOException {
        long most = Math.min(size - start, other.size - otherStart);
        long same = 0;
        while (same < most) {
            get(start + same);
            other.get(otherStart + same);
            int at = (int) (start + same) & (WINDOW - 1);
            int otherAt = (int) (otherStart + same) & (WINDOW - 1);
            int count = (int) Math.min(most - same, WINDOW - Math.max(at, otherAt));
            int differs = Arrays.mismatch(window, at, at + count, other.window, otherAt, otherAt + count);
            if (differs >= 0) {
                return same + differs;
            }
            same += count;
        }
        return same;
    }

    public void keep(String name) throws IOException {
        flush();
        shelf.keep(name, file);
    }

    private void load(long number) throws IOException {
        flush();
        long first = number << WINDOW_BITS;
        int count = (int) Math.min(WINDOW, size - first);
        int at = (int) (first & (BLOCK - 1)) * Long.BYTES;
        file.get((int) (first >> BLOCK_BITS))
                .slice(at, at + count * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(window, 0, count);
        windowNumber = number;
    }

    private void flush() throws IOException {
        if (waiting > 0) {
            ByteBuffer bytes = ByteBuffer.allocate(waiting * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asLongBuffer().put(unwritten, 0, waiting);
            file.add(bytes.array(), bytes.capacity());
            waiting = 0;
        }
    }
}
