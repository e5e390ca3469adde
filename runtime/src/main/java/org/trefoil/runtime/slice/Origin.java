package org.trefoil.runtime.slice;

import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.state.Unit;

/** A task where slices begin. Where the rows of several are united, the last bits of a slice tell whose it is. */
final class Origin {
    private static final int MOST_BITS = 6;

    private final Host host;
    private final int number;
    private final int bits;

    Origin(Host host) {
        this.host = host;
        String[] parts = Config.required(host, Attributes.ORIGIN).split("/", -1);
        bits = Config.number(parts[parts.length - 1], Attributes.ORIGIN, MOST_BITS);
        number = Config.number(parts[0], Attributes.ORIGIN, (1 << bits) - 1);
    }

    /** Ids must stay below this. */
    int mostIds() {
        return Integer.MAX_VALUE >> bits;
    }

    int slice(int id) {
        return id << bits | number;
    }

    /** The ids of the slices that have met a slave which has changed, or null for all. The indexes must have ended. */
    @Nullable
    BitSet requested(Unit unit) {
        BitSet ids = new BitSet();
        for (String slot : Config.items(Config.text(host, Attributes.INDEXES))) {
            BitSet slices = SlaveIndex.published(unit, slot).requested();
            if (slices == null) {
                return null;
            }
            for (int slice = slices.nextSetBit(0); slice >= 0; slice = slices.nextSetBit(slice + 1)) {
                if (slice == slice(slice >> bits)) {
                    ids.set(slice >> bits);
                }
            }
        }
        return ids;
    }

    /** Comes before the first row. */
    void publish(Unit unit, BitSet staleIds) {
        unit.publish(Config.required(host, Attributes.SLOT), new Stale(() -> slices(staleIds), false));
    }

    /** Says that every row follows, and that all slices with an id below {@code end} are void. */
    void publishAll(Unit unit, int end) {
        Supplier<BitSet> all = () -> {
            BitSet ids = new BitSet();
            ids.set(0, end);
            return slices(ids);
        };
        unit.publish(Config.required(host, Attributes.SLOT), new Stale(all, true));
    }

    /**
     * For an origin whose ids are hashes of keys. Adds the requested ones to those that are touched, and returns them.
     * Null stands for all.
     */
    @Nullable
    BitSet publishGroups(Unit unit, @Nullable BitSet touched) {
        BitSet requested = requested(unit);
        if (touched == null || requested == null) {
            publishAll(unit, 1 << KeyHash.BITS);
            return null;
        }
        touched.or(requested);
        publish(unit, touched);
        return touched;
    }

    private BitSet slices(BitSet ids) {
        if (bits == 0) {
            return ids;
        }
        BitSet slices = new BitSet();
        for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
            slices.set(slice(id));
        }
        return slices;
    }
}
