package org.trefoil.runtime.store;

import java.io.IOException;
import org.trefoil.runtime.host.Row;

/** A list of rows seen as a bag. Equal rows are of one kind, which is the position of the first of them. */
public final class Bag {
    private final Rows rows;
    private final Index index;
    private final Row expected = new Row();

    // Both stay 0 for a row that has no equal, so distinct rows cost no memory here.
    private final Longs distanceToFirst;
    private final Longs repeats;

    private final Longs taken;
    private long left;
    private long next;

    public Bag(Scratch scratch, Rows rows) throws IOException {
        this.rows = rows;
        index = new Index(scratch, rows);
        distanceToFirst = new Longs(scratch);
        repeats = new Longs(scratch);
        taken = new Longs(scratch);
        left = rows.size();
        for (long i = 0; i < left; i++) {
            if (i % Index.BATCH == 0) {
                for (long ahead = i; ahead < Math.min(left, i + Index.BATCH); ahead++) {
                    index.expect(rows.get(ahead, expected));
                }
                index.prefetch();
            }
            long kind = index.find(rows.get(i, expected));
            if (kind < 0) {
                index.enter(i);
            } else {
                distanceToFirst.set(i, i - kind);
                repeats.increment(kind);
            }
        }
    }

    public long size() {
        return rows.size();
    }

    public long kindAt(long position) {
        return position - distanceToFirst.get(position);
    }

    public long count(long kind) {
        return repeats.get(kind) + 1;
    }

    /** The kind of a row, or -1. Rows mostly come in their old order, so the one after the last match is tried first. */
    public long kindOf(Row row) throws IOException {
        if (rows.size() == 0) {
            return -1;
        }
        if (next < rows.size() && rows.get(next, expected).sameAs(row)) {
            return kindAt(next++);
        }
        long kind = index.find(row);
        if (kind >= 0) {
            next = kind + 1;
        }
        return kind;
    }

    /** Takes out one row of a kind, if one is left. */
    public boolean take(long kind) throws IOException {
        if (kind < 0 || taken.get(kind) == count(kind)) {
            return false;
        }
        taken.increment(kind);
        left--;
        return true;
    }

    /** How many rows have not been taken. */
    public long left() {
        return left;
    }
}
