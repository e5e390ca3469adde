package org.trefoil.runtime.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** A part of a file in memory. The bytes from {@link #at} to {@link #limit} are not yet used up. */
final class Window {
    /** Small enough to stay in the processor's cache. */
    static final int USUAL = 1 << 18;

    /** A longer record is irregular. */
    private static final int MOST = 1 << 23;

    private static final int PAGE = 4096;

    byte[] data = new byte[USUAL + Words.SLACK];
    int at;
    int limit;
    boolean eof;

    /** Where the array's first byte lies in the file. */
    private long start;

    private final ByteBuffer transfer =
            ByteBuffer.allocateDirect(USUAL + 3 * PAGE).alignedSlice(PAGE);

    /** Where the first byte that is not used up lies in the file. */
    long offset() {
        return start + at;
    }

    void moveTo(long offset) {
        start = offset;
        at = 0;
        limit = 0;
        eof = false;
    }

    /** Drops what is used up, and reads on. Returns false if there is no room. */
    boolean slide(FileChannel file) throws IOException {
        int room = data.length - Words.SLACK;
        if (limit - at == room) {
            if (room >= MOST) {
                return false;
            }
            data = Arrays.copyOf(data, 2 * room + Words.SLACK);
        }
        System.arraycopy(data, at, data, 0, limit - at);
        start += at;
        limit -= at;
        at = 0;
        fill(file, data.length - Words.SLACK);
        return true;
    }

    /** Reads just these bytes. Returns false if the file ends before. */
    boolean load(FileChannel file, long offset, int length) throws IOException {
        if (length > data.length - Words.SLACK) {
            data = new byte[length + Words.SLACK];
        }
        moveTo(offset);
        fill(file, length);
        return !eof;
    }

    private void fill(FileChannel file, int end) throws IOException {
        while (limit < end && !eof) {
            // On some processors the kernel copies at a quarter of its speed unless both sides lie alike in their
            // pages.
            int inPage = (int) ((start + limit) % PAGE);
            transfer.clear().position(inPage).limit(inPage + Math.min(end - limit, USUAL));
            int count = file.read(transfer, start + limit);
            eof = count < 0;
            if (count > 0) {
                transfer.get(inPage, data, limit, count);
                limit += count;
            }
        }
    }
}
