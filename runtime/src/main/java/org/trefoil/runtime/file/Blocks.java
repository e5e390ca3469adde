package org.trefoil.runtime.file;

import java.util.Arrays;

/** Where runs of records lie, and what they hashed to. They follow each other through all files. */
final class Blocks {
    /** A block ends once it has so many records or bytes, and with its file. */
    static final int RECORDS = 64;

    static final int BYTES = 1 << 14;

    private long[] offsets = new long[64];
    private long[] checks = new long[64];
    private int[] lengths = new int[64];
    private int[] ends = new int[64];
    private int size;

    /** The check of a block with one more record. */
    static long check(long check, long hash) {
        return check * 0x9E3779B97F4A7C15L + hash;
    }

    /** @param end the ordinal behind its last record */
    void add(long offset, int length, int end, long check) {
        if (size == ends.length) {
            int capacity = size + size / 2;
            offsets = Arrays.copyOf(offsets, capacity);
            checks = Arrays.copyOf(checks, capacity);
            lengths = Arrays.copyOf(lengths, capacity);
            ends = Arrays.copyOf(ends, capacity);
        }
        offsets[size] = offset;
        checks[size] = check;
        lengths[size] = length;
        ends[size++] = end;
    }

    /** The block of a record. */
    int holding(int ordinal) {
        int found = Arrays.binarySearch(ends, 0, size, ordinal);
        return found < 0 ? -found - 1 : found + 1;
    }

    long offset(int block) {
        return offsets[block];
    }

    int length(int block) {
        return lengths[block];
    }

    long check(int block) {
        return checks[block];
    }

    int first(int block) {
        return block == 0 ? 0 : ends[block - 1];
    }

    int end(int block) {
        return ends[block];
    }
}
