package org.trefoil.runtime;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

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
    private long current = -1;
    private int currentSign;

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

    /** Turns to the rows that a driver meets. */
    void find(Row driver) throws IOException {
        first = firsts.find(key.left().key(driver, wanted));
    }

    boolean hasChanged() {
        return first >= 0 && changed.get(first) != 0;
    }

    /** The runs of the first of those rows that is preserved or has the sign. */
    @Nullable
    Row first(int sign) throws IOException {
        return from(first, sign);
    }

    @Nullable
    Row next(int sign) throws IOException {
        return from(after(current), sign);
    }

    private @Nullable Row from(long start, int sign) throws IOException {
        for (long position = start; position >= 0; position = after(position)) {
            if (position != current) {
                current = position;
                currentSign = entries.get(position, entry).intAt(wanted.length);
                runs.clear().add(entry.data, wanted.length + Integer.BYTES, entry.length);
            }
            if (currentSign == Signs.PRESERVED || currentSign == sign) {
                return runs;
            }
        }
        return null;
    }

    private long after(long position) {
        long next = following.get(position);
        return next == 0 ? -1 : next;
    }
}
