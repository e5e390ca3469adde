package org.trefoil.runtime.file;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes at once. A byte is marked by its highest bit. */
final class Words {
    /** The room that an array needs behind its content. */
    static final int SLACK = Long.BYTES;

    static final long HIGH = 0x8080808080808080L;
    private static final long ONES = 0x0101010101010101L;
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    static long at(byte[] data, int at) {
        return (long) WORD.get(data, at);
    }

    static long repeat(int value) {
        return ONES * (value & 255);
    }

    /** Marks the bytes that are equal in both words. */
    static long equal(long word, long pattern) {
        long difference = word ^ pattern;
        return ~((difference & ~HIGH) + ~HIGH | difference) & HIGH;
    }

    /** Cheaper than {@link #equal}, but only the first mark is right. */
    static long firstEqual(long word, long pattern) {
        long difference = word ^ pattern;
        return (difference - ONES) & ~difference & HIGH;
    }

    /** The place of the first mark. */
    static int first(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** The place of a byte, or {@code limit}. */
    static int find(byte[] data, int from, int limit, byte value) {
        long pattern = repeat(value);
        for (int at = from; at < limit; at += Long.BYTES) {
            long marks = firstEqual(at(data, at), pattern);
            if (marks != 0) {
                return Math.min(limit, at + first(marks));
            }
        }
        return limit;
    }

    /** May also look at the seven bytes that follow. */
    static boolean areAscii(byte[] data, int from, int to) {
        long all = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            all |= at(data, at);
        }
        return (all & HIGH) == 0;
    }
}
