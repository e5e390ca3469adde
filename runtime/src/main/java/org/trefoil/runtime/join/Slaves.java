package org.trefoil.runtime.join;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.host.Signs;
import org.trefoil.runtime.store.Index;
import org.trefoil.runtime.store.Longs;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** One slave input of a {@link Join}, by key and then in order of arrival. An entry is a key, a sign and the runs. */
final class Slaves {
    private final KeyPair key;
    private final @Nullable Signs signs;
    private final boolean duplicates;
    private final Rows entries;
    private final Index firsts;
    // All three stay 0, and cost no memory, while keys are unique and nothing has changed.
    private final Longs following;
    private final Longs lasts;
    private final Longs changed;

    private final Row wanted = new Row();
    private final Row entry = new Row();
    private final Row runs = new Row();
    private long first;
    private long current;

    Slaves(Scratch scratch, KeyPair key, @Nullable Signs signs, boolean duplicates) {
        this.key = key;
        this.signs = signs;
        this.duplicates = duplicates;
        entries = new Rows(scratch, Scratch.TEMPORARY);
        firsts = new Index(scratch, entries);
        following = new Longs(scratch);
        lasts = new Longs(scratch);
        changed = new Longs(scratch);
    }

    /** Null keys never match, so their rows are dropped. */
    void read(Host host, int port, Mapping mapping) throws IOException, InterruptedException {
        Batch batch = new Batch(host, port);
        while (batch.read()) {
            prefetch(batch, key.right());
            for (int i = 0; i < batch.size; i++) {
                if (!key.right().hasNull(batch.rows[i])) {
                    add(batch.rows[i], port, mapping);
                }
            }
        }
    }

    void prefetch(Batch drivers) throws IOException {
        prefetch(drivers, key.left());
    }

    private void prefetch(Batch batch, Fields itsKey) throws IOException {
        for (int i = 0; i < batch.size; i++) {
            firsts.expect(itsKey.key(batch.rows[i], wanted));
        }
        firsts.prefetch();
    }

    private void add(Row row, int port, Mapping mapping) throws IOException {
        long head = firsts.find(key.right().key(row, entry));
        if (head >= 0 && !duplicates && signs == null) {
            return;
        }
        int sign = signs == null ? Signs.PRESERVED : signs.of(row);
        long position = entries.add(mapping.cut(port, row, entry.addInt(sign)));
        if (head < 0) {
            firsts.enter(position);
            head = position;
        } else {
            following.set(Math.max(head, lasts.get(head)), position);
            lasts.set(head, position);
        }
        if (sign != Signs.PRESERVED) {
            changed.set(head, 1);
        }
    }

    /** Turns to the rows that a driver meets, and tells whether any of them has changed. */
    boolean find(Row driver) throws IOException {
        first = firsts.find(key.left().key(driver, wanted));
        return first >= 0 && changed.get(first) != 0;
    }

    /** The runs of the next of those rows that is preserved or has the sign, or with {@code anew} of the first. */
    @Nullable
    Row next(int sign, boolean anew) throws IOException {
        current = anew ? first : duplicates && current >= 0 ? after(current) : -1;
        for (; current >= 0; current = after(current)) {
            int its = entries.get(current, entry).intAt(wanted.length);
            if (its == Signs.PRESERVED || its == sign) {
                return runs.clear().add(entry.data, wanted.length + Integer.BYTES, entry.length);
            }
        }
        return null;
    }

    private long after(long position) {
        long next = following.get(position);
        return next == 0 ? -1 : next;
    }
}
