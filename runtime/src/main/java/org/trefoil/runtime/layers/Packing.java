package org.trefoil.runtime.layers;

import java.util.Arrays;
import org.trefoil.runtime.host.Row;

/** Stores rows without their zero bytes, which are half of them: a byte tells which of the next eight are there. */
public final class Packing {
    private Packing() {}

    /** Replaces the content of {@code to}. */
    public static Row pack(Row row, Row to) {
        to.clear().addCount(row.length);
        int at = to.extend(row.length + row.length / 8 + 2);
        byte[] from = row.data;
        byte[] packed = to.data;
        for (int start = 0; start < row.length; start += 8) {
            int maskAt = at++;
            int mask = 0;
            for (int i = 0, count = Math.min(8, row.length - start); i < count; i++) {
                byte value = from[start + i];
                int present = -(value & 255) >>> 31;
                packed[at] = value;
                at += present;
                mask |= present << i;
            }
            packed[maskAt] = (byte) mask;
        }
        to.length = at;
        return to;
    }

    /** Replaces the content of {@code to}. */
    public static Row unpack(Row packed, Row to) {
        byte[] from = packed.data;
        int length = from[0] == -1 ? packed.intAt(1) : from[0] & 255;
        int at = from[0] == -1 ? 1 + Integer.BYTES : 1;
        to.clear().extend(length);
        Arrays.fill(to.data, 0, length, (byte) 0);
        for (int start = 0; start < length; start += 8) {
            for (int mask = from[at++] & 255; mask != 0; mask &= mask - 1) {
                to.data[start + Integer.numberOfTrailingZeros(mask)] = from[at++];
            }
        }
        return to;
    }
}
