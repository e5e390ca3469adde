package org.trefoil.runtime.host;

import java.util.Arrays;

/** A reusable buffer that holds a row: the bytes of its fields, one after another. */
public final class Row {
    public byte[] data = new byte[64];
    public int length;

    public Row clear() {
        length = 0;
        return this;
    }

    /** Lengthens the row, which may replace {@link #data}, and returns where the new bytes start. */
    public int extend(int count) {
        int start = length;
        length = Math.addExact(start, count);
        if (length > data.length) {
            data = Arrays.copyOf(data, Math.max(length, data.length * 2));
        }
        return start;
    }

    public Row add(byte[] source, int from, int to) {
        int start = extend(to - from);
        System.arraycopy(source, from, data, start, to - from);
        return this;
    }

    public Row add(Row other) {
        return add(other.data, 0, other.length);
    }

    public Row addInt(int value) {
        int at = extend(4);
        for (int i = 0; i < 4; i++) {
            data[at + i] = (byte) (value >> (24 - 8 * i));
        }
        return this;
    }

    public Row addByte(int value) {
        int at = extend(1);
        data[at] = (byte) value;
        return this;
    }

    public Row addLong(long value) {
        return addInt((int) (value >> 32)).addInt((int) value);
    }

    /** Appends a number that is mostly small, in bytes that sort as it does. */
    public Row addCount(int count) {
        return count < 255 ? addByte(count) : addByte(255).addInt(count);
    }

    /** Negative, zero or positive, by unsigned bytes. */
    public int orderTo(Row other) {
        return Arrays.compareUnsigned(data, 0, length, other.data, 0, other.length);
    }

    public int intAt(int at) {
        return data[at] << 24 | (data[at + 1] & 255) << 16 | (data[at + 2] & 255) << 8 | (data[at + 3] & 255);
    }

    public boolean startsWith(Row start) {
        return length >= start.length && Arrays.equals(data, 0, start.length, start.data, 0, start.length);
    }

    public boolean sameAs(Row other) {
        return Arrays.equals(data, 0, length, other.data, 0, other.length);
    }
}
