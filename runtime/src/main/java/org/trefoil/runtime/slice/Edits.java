package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.layers.Numbers;

/**
 * Finds where today's digests differ from the last run's. After a difference it looks ahead on both sides, for the nearest
 * place where they agree again. A record that moved is thus deleted and inserted.
 */
final class Edits {
    /** Up to this distance every record is tried, and beyond it a sample that both sides agree on. */
    private static final int NEAR = 256;

    private static final int SAMPLE = 31;

    /** At {@code start} among the old records, {@code deleted} of them have given way to {@code inserted} new ones. */
    record Edit(int start, int deleted, int inserted) {}

    private final Numbers old;
    private final Numbers today;

    private Edits(Numbers old, Numbers today) {
        this.old = old;
        this.today = today;
    }

    /** Null if that takes more than {@code most} inserted records. */
    static @Nullable List<Edit> between(Numbers old, Numbers today, long most) throws IOException {
        Edits finder = new Edits(old, today);
        List<Edit> edits = new ArrayList<>();
        long inserted = 0;
        int from = 0;
        int to = 0;
        while (inserted <= most) {
            int same = (int) old.sameAs(from, today, to);
            from += same;
            to += same;
            if (from == old.size() && to == today.size()) {
                return edits;
            }
            Edit edit = finder.at(from, to);
            edits.add(edit);
            from += edit.deleted();
            to += edit.inserted();
            inserted += edit.inserted();
        }
        return null;
    }

    private Edit at(int from, int to) throws IOException {
        int oldLeft = (int) old.size() - from;
        int newLeft = (int) today.size() - to;
        Map<Long, Integer> oldSeen = new HashMap<>();
        Map<Long, Integer> newSeen = new HashMap<>();
        for (int ahead = 0; oldLeft > 0 && newLeft > 0 && ahead < Math.max(oldLeft, newLeft); ahead++) {
            Integer found = ahead < oldLeft ? meet(old.get(from + ahead), ahead, oldSeen, newSeen) : null;
            if (found != null && agree(from + ahead, to + found, ahead)) {
                return trimmed(from, to, ahead, found);
            }
            found = ahead < newLeft ? meet(today.get(to + ahead), ahead, newSeen, oldSeen) : null;
            if (found != null && agree(from + found, to + ahead, ahead)) {
                return trimmed(from, to, found, ahead);
            }
        }
        return trimmed(from, to, oldLeft, newLeft);
    }

    /** Notes a digest of one side, and returns where the other side has it. */
    private static @Nullable Integer meet(long digest, int ahead, Map<Long, Integer> own, Map<Long, Integer> other) {
        if (ahead >= NEAR && (digest & SAMPLE) != 0) {
            return null;
        }
        own.putIfAbsent(digest, ahead);
        return other.get(digest);
    }

    /** Far ahead, one equal record is more likely a duplicate than the end of the edit. */
    private boolean agree(int from, int to, int ahead) throws IOException {
        return ahead < NEAR
                || (from + 1 < old.size() && to + 1 < today.size() && old.get(from + 1) == today.get(to + 1));
    }

    /** Without the equal records at its end, which sampling has passed over. */
    private Edit trimmed(int from, int to, int deleted, int inserted) throws IOException {
        int same = 0;
        while (same < Math.min(deleted, inserted)
                && old.get(from + deleted - same - 1) == today.get(to + inserted - same - 1)) {
            same++;
        }
        return new Edit(from, deleted - same, inserted - same);
    }
}
