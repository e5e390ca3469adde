package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.layers.Numbers;

/** Makes today's runs from the last run's. A record that takes the place of another gets its id and its label. */
final class Relabelling {
    final Numbers runs;
    /** Of the records that were deleted, inserted or replaced. */
    final BitSet staleIds = new BitSet();

    int nextId;
    private final Run.Reader old;
    private @Nullable Run unread;
    private @Nullable Run unwritten;
    private int passed;

    Relabelling(Numbers oldRuns, int nextId, Numbers runs) throws IOException {
        this.runs = runs;
        this.nextId = nextId;
        old = new Run.Reader(oldRuns);
        unread = old.next();
    }

    /** Returns false if labels or ids have run out. */
    boolean apply(List<Edits.Edit> edits, int mostIds) throws IOException {
        for (Edits.Edit edit : edits) {
            int replaced = Math.min(edit.deleted(), edit.inserted());
            int more = edit.inserted() - replaced;
            pass(edit.start() - passed, true, false);
            pass(replaced, true, true);
            pass(edit.deleted() - replaced, false, true);
            if (more > 0) {
                Run run = more > mostIds - nextId ? null : Run.between(unwritten, unread, nextId, more);
                if (run == null) {
                    return false;
                }
                staleIds.set(nextId, nextId + more);
                nextId += more;
                write(run);
            }
        }
        pass(Integer.MAX_VALUE, true, false);
        if (unwritten != null) {
            unwritten.addTo(runs);
        }
        return true;
    }

    private void pass(int records, boolean stay, boolean stale) throws IOException {
        for (int left = records; left > 0 && unread != null; ) {
            Run part = unread.first(Math.min(left, unread.count()));
            unread = part.count() < unread.count() ? unread.skip(part.count()) : old.next();
            left -= part.count();
            passed += part.count();
            if (stale) {
                staleIds.set(part.id(), part.id() + part.count());
            }
            if (stay) {
                write(part);
            }
        }
    }

    private void write(Run run) throws IOException {
        if (unwritten != null && unwritten.continuesWith(run)) {
            unwritten = unwritten.first(unwritten.count() + run.count());
        } else {
            if (unwritten != null) {
                unwritten.addTo(runs);
            }
            unwritten = run;
        }
    }
}
