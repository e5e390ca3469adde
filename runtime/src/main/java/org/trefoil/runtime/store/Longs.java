package org.trefoil.runtime.store;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** An endless array of longs, all 0 at first. Its first page is on the heap, and the rest in mapped files. */
public final class Longs {
    private static final int PAGE_BITS = 15;
    private static final int PAGE = 1 << PAGE_BITS;
    private static final int MOST_PAGES_PER_FILE = 1 << 8;
    private static final byte[] ZEROS = new byte[PAGE * Long.BYTES];

    private final Scratch scratch;
    private long[] first = new long[16];
    private LongBuffer[] pages = new LongBuffer[1];

    public Longs(Scratch scratch) {
        this.scratch = scratch;
    }

    public long get(long index) {
        if (index < PAGE) {
            return index < first.length ? first[(int) index] : 0;
        }
        int page = (int) (index >> PAGE_BITS);
        return page < pages.length ? pages[page].get((int) index & (PAGE - 1)) : 0;
    }

    public void set(long index, long value) throws IOException {
        if (index < PAGE) {
            if (index >= first.length) {
                first = Arrays.copyOf(first, Integer.highestOneBit((int) index) * 2);
            }
            first[(int) index] = value;
            return;
        }
        int page = (int) (index >> PAGE_BITS);
        while (page >= pages.length) {
            grow();
        }
        pages[page].put((int) index & (PAGE - 1), value);
    }

    /** Adds 1, and returns the value before that. */
    public long increment(long index) throws IOException {
        long value = get(index);
        set(index, value + 1);
        return value;
    }

    private void grow() throws IOException {
        int had = pages.length;
        int more = Math.min(had, MOST_PAGES_PER_FILE);
        try (FileChannel channel = scratch.temporary()) {
            // A sparse file would meet a full disk as a memory fault, not as an exception.
            for (int i = 0; i < more; i++) {
                Scratch.write(channel, ZEROS, ZEROS.length);
            }
            LongBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size())
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
            pages = Arrays.copyOf(pages, had + more);
            for (int i = 0; i < more; i++) {
                pages[had + i] = mapped.slice(i * PAGE, PAGE);
            }
        }
    }
}
