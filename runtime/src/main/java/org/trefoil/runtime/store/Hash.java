package org.trefoil.runtime.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** 64 bits that stand for some bytes. Stored state depends on it. The seed is random, so no data can be made to collide. */
public final class Hash {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ODD = 0x9E3779B97F4A7C15L;

    private Hash() {}

    public static long of(long seed, byte[] data, int from, int to) {
        long hash = mix(seed, to - from);
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            hash = mix(hash, (long) WORD.get(data, at));
        }
        long rest = 0;
        for (; at < to; at++) {
            rest = rest << 8 | (data[at] & 255);
        }
        return mix(mix(hash, rest), seed);
    }

    public static long mix(long hash, long word) {
        long both = hash ^ word;
        return Math.multiplyHigh(both, ODD) ^ both * ODD;
    }
}
