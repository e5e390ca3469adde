package org.trefoil.runtime.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * 64 bits that stand for some bytes. Stored state depends on it. It is not cryptographic, but which data collide depends
 * on the seed, which is random.
 */
public final class Hash {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ODD = 0x9E3779B97F4A7C15L;
    private static final long FIRST = 0xBF58476D1CE4E5B9L;
    private static final long SECOND = 0x94D049BB133111EBL;

    private Hash() {}

    public static long of(long seed, byte[] data, int from, int to) {
        long key = Long.rotateLeft(seed * ODD, 32) ^ FIRST;
        long hash = seed ^ SECOND;
        int length = to - from;
        if (length < Long.BYTES) {
            long word = 0;
            for (int at = from; at < to; at++) {
                word = word << 8 | (data[at] & 255);
            }
            return mix(fold(word ^ key, hash), length);
        }
        int at = from;
        for (; to - at > 2 * Long.BYTES; at += 2 * Long.BYTES) {
            hash = fold(word(data, at) ^ key, word(data, at + Long.BYTES) ^ hash);
        }
        // The last two words may overlap each other and those before them.
        int last = to - Long.BYTES;
        return mix(fold(word(data, Math.min(at, last)) ^ key, word(data, last) ^ hash), length);
    }

    /** One to one in each argument, so that no word erases the hash. Each bit of either changes half of the result. */
    public static long mix(long hash, long word) {
        long mixed = (hash + FIRST) * ODD + word;
        mixed = (mixed ^ mixed >>> 30) * FIRST;
        mixed = (mixed ^ mixed >>> 27) * SECOND;
        return mixed ^ mixed >>> 31;
    }

    /**
     * Both halves of the product, which is unsigned so that negating both factors changes it. The factors count again,
     * so that a zero does not erase the other.
     */
    private static long fold(long left, long right) {
        long high = Math.multiplyHigh(left, right) + (left >> 63 & right) + (right >> 63 & left);
        return (high ^ left * right ^ left) + right;
    }

    private static long word(byte[] data, int at) {
        return (long) WORD.get(data, at);
    }
}
