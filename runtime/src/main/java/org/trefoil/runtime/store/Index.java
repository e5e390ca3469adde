package org.trefoil.runtime.store;

import java.io.IOException;
import java.util.zip.CRC32C;
import org.trefoil.runtime.host.Row;

/** A hash table over some rows of a list. A hash only finds candidates: their bytes decide. */
public final class Index {
    /** How many rows may be expected at once. */
    public static final int BATCH = 32;

    private static final long LOW = 0xFFFFFFFFL;

    private final Scratch scratch;
    private final Rows rows;
    private final CRC32C crc = new CRC32C();
    private final Row candidate = new Row();
    private final long[] expected = new long[BATCH];
    private int expecting;

    /** Each slot is 0, or holds a hash above a position plus 1. */
    private Longs slots;

    private int bits = 4;
    private long used;
    private long hash;
    private long freeSlot;

    public Index(Scratch scratch, Rows rows) {
        this.scratch = scratch;
        this.rows = rows;
        slots = new Longs(scratch);
        while (1L << bits < rows.size() * 2) {
            bits++;
        }
    }

    /** The position of a row that starts with these fields, or -1. A field tells its own length. */
    public long find(Row row) throws IOException {
        hash = hashOf(row);
        for (freeSlot = hash >>> (32 - bits); ; freeSlot = next(freeSlot)) {
            long slot = slots.get(freeSlot);
            if (slot == 0) {
                return -1;
            }
            if (slot >>> 32 == hash && rows.get((slot & LOW) - 1, candidate).startsWith(row)) {
                return (slot & LOW) - 1;
            }
        }
    }

    private long hashOf(Row row) {
        crc.reset();
        crc.update(row.data, 0, row.length);
        return (crc.getValue() * 0x9E3779B1L) & LOW;
    }

    /** Announces a {@link #find}. */
    public void expect(Row row) {
        expected[expecting++] = hashOf(row);
    }

    /** Touches what the announced finds will read. In a large table each waits for memory, and here the waits overlap. */
    public void prefetch() throws IOException {
        for (int i = 0; i < expecting; i++) {
            long slot = slots.get(expected[i] >>> (32 - bits));
            expected[i] = slot >>> 32 == expected[i] ? (slot & LOW) - 1 : -1;
        }
        rows.prefetch(expected, expecting);
        expecting = 0;
    }

    /** Enters the row that the last {@link #find} missed. */
    public void enter(long position) throws IOException {
        slots.set(freeSlot, hash << 32 | (position + 1));
        if (++used * 2 > 1L << bits) {
            grow();
        }
    }

    /** Adds a row to the list unless an equal one is there, and returns its position. */
    public long intern(Row row) throws IOException {
        long position = find(row);
        if (position < 0) {
            position = rows.add(row);
            enter(position);
        }
        return position;
    }

    private long next(long slot) {
        return (slot + 1) & ((1L << bits) - 1);
    }

    private void grow() throws IOException {
        Longs old = slots;
        long count = 1L << bits++;
        slots = new Longs(scratch);
        for (long i = 0; i < count; i++) {
            long slot = old.get(i);
            if (slot != 0) {
                long to = slot >>> (64 - bits);
                while (slots.get(to) != 0) {
                    to = next(to);
                }
                slots.set(to, slot);
            }
        }
    }
}
