package org.trefoil.runtime.slice;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Numbers;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.state.Unit;

/** What is kept of a source: a digest, an id and a position for each record. It chooses the records that a run passes on. */
final class Ledger {
    private static final String HEAD = "head";
    private static final String DIGESTS = "digests";
    private static final String RUNS = "runs";
    private static final String BAD = "bad";
    /** So many stale records are never a reason to give all. */
    private static final int FEW = 100;

    private final Shelf shelf;
    private final Origin origin;
    private final long seed;
    private final int oldIds;
    private final BitSet chosen = new BitSet();
    private final BitSet rejected = new BitSet();
    private final Numbers badIds;
    private Numbers head;
    private Numbers digests;
    private Numbers runs;
    private @Nullable BitSet staleIds;

    /** Takes the chosen records in turn. */
    interface Records {
        void take(int record, Row position, int slice) throws IOException, InterruptedException;
    }

    /** @param track the task whose files these are */
    Ledger(Unit unit, Host track) throws IOException {
        shelf = new Shelf(unit, track);
        origin = new Origin(track);
        head = Numbers.old(shelf, HEAD);
        seed = head.size() > 0 ? head.get(0) : new SecureRandom().nextLong();
        oldIds = head.size() > 0 ? (int) head.get(1) : 0;
        digests = new Numbers(shelf);
        runs = Numbers.old(shelf, RUNS);
        badIds = new Numbers(shelf);
    }

    long seed() {
        return seed;
    }

    /** For each of today's records in turn. */
    void add(long digest) throws IOException {
        if (digests.size() == Math.min(origin.mostIds(), Run.LARGEST)) {
            throw new TaskException("A source has over " + digests.size() + " rows. Run the original graph.");
        }
        digests.add(digest);
    }

    /** The records, counted from 0, that are new, bad or asked for by a join. It is all if those are over half. */
    BitSet choose() throws IOException {
        int size = (int) digests.size();
        int most = Math.max(FEW, size / 2);
        BitSet requested = head.size() == 0 ? null : origin.requested(shelf.unit());
        staleIds = requested == null ? null : changes(most);
        if (staleIds != null && requested != null) {
            staleIds.or(requested);
            Numbers bad = Numbers.old(shelf, BAD);
            for (long i = 0; i < bad.size(); i++) {
                staleIds.set((int) bad.get(i));
            }
            chooseStale(staleIds);
        }
        if (staleIds == null || chosen.cardinality() > most) {
            staleIds = null;
            chosen.set(0, size);
            runs = new Numbers(shelf);
            if (size > 0) {
                new Run(0, size, new int[] {0}).addTo(runs);
            }
            head = new Numbers(shelf).add(seed).add(size);
        }
        return chosen;
    }

    /** Brings the runs up to date, and returns the stale ids. Null if it is better to start anew. */
    private @Nullable BitSet changes(int most) throws IOException {
        Numbers old = Numbers.old(shelf, DIGESTS);
        List<Edits.Edit> edits = Edits.between(old, digests, most);
        if (edits == null) {
            return null;
        }
        if (edits.isEmpty()) {
            digests = old;
            return new BitSet();
        }
        Relabelling labels = new Relabelling(runs, oldIds, new Numbers(shelf));
        // Sets of ids have a bit for each, also for those that are gone.
        if (!labels.apply(edits, (int) Math.min(origin.mostIds(), 64 * digests.size() + (1 << KeyHash.BITS)))) {
            return null;
        }
        runs = labels.runs;
        head = new Numbers(shelf).add(seed).add(labels.nextId);
        return labels.staleIds;
    }

    private void chooseStale(BitSet ids) throws IOException {
        Run.Reader reader = new Run.Reader(runs);
        int first = 0;
        for (Run run = ids.isEmpty() ? null : reader.next(); run != null; run = reader.next()) {
            BitSet stale = ids.get(run.id(), run.id() + run.count());
            for (int record = stale.nextSetBit(0); record >= 0; record = stale.nextSetBit(record + 1)) {
                chosen.set(first + record);
            }
            first += run.count();
        }
    }

    /** The first chosen record behind this one, or -1. */
    int chosenAfter(int record) {
        return chosen.nextSetBit(record + 1);
    }

    /** Notes that a chosen record is bad. It has no row, and the next run chooses it again. */
    void reject(int record) {
        rejected.set(record);
    }

    int chosenCount() {
        return chosen.cardinality();
    }

    /** Tells later tasks which slices are stale, and then shows the chosen records that have a row. */
    void pass(Records records) throws IOException, InterruptedException {
        if (staleIds == null) {
            origin.publishAll(shelf.unit(), oldIds);
        } else {
            origin.publish(shelf.unit(), staleIds);
        }
        Run.Reader reader = new Run.Reader(runs);
        Row position = new Row();
        int first = 0;
        for (int record = chosen.nextSetBit(0); record >= 0; ) {
            Run run = requireNonNull(reader.next());
            for (; record >= 0 && record < first + run.count(); record = chosen.nextSetBit(record + 1)) {
                int id = run.id() + record - first;
                if (rejected.get(record)) {
                    badIds.add(id);
                } else {
                    records.take(record, run.position(record - first, position), origin.slice(id));
                }
            }
            first += run.count();
        }
    }

    void keep() throws IOException {
        head.keep(HEAD);
        digests.keep(DIGESTS);
        runs.keep(RUNS);
        if (badIds.size() > 0) {
            badIds.keep(BAD);
        }
    }
}
