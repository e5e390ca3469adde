package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Chunk;
import org.trefoil.runtime.layers.Layers;
import org.trefoil.runtime.layers.Packing;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Hash;

/**
 * Keeps the rows of a join's slave by key, and the keys that each slice of the driver has asked for. So it knows which
 * slices a changed slave row reaches. Its outputs have no rows: their end lets the driver's origins go on.
 */
final class SlaveIndex implements SliceTask {
    private final Host host;
    private final Inflow input;
    private final KeyHash key;
    private final Sortedness order;

    /**
     * @param needs an entry for each key that a slice of the driver has
     * @param requested the driver's slices that must be joined anew, or null for all
     */
    record Slave(Layers rows, Layers needs, @Nullable BitSet requested) {}

    SlaveIndex(Host host) {
        this.host = host;
        input = new Inflow(host, 0);
        key = new KeyHash(input.layout, Config.required(host, Attributes.KEY));
        order = new Sortedness(host, 0, input.layout);
    }

    static Slave published(Unit unit, String slot) {
        Slave slave = unit.published(slot, Slave.class);
        if (slave == null) {
            throw new TaskException(
                    Attributes.INDEXES, slot + " does not run before the node. Derive the graph again.");
        }
        return slave;
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        Shelf shelf = new Shelf(unit, host);
        Layers rows = new Layers(shelf, "rows");
        Layers needs = new Layers(shelf, "needs");
        Row packed = new Row();
        while (input.next()) {
            order.see(input.row);
            rows.add(input.slice, key.of(input.row), input.position, Packing.pack(input.row, packed));
        }
        Difference difference = new Difference();
        input.removeStale(unit, rows, difference::remove);
        BitSet requested = null;
        if (order.holds(shelf, rows) && !input.isWhole(unit)) {
            rows.added(difference::add);
            BitSet slices = new BitSet();
            needs.each(difference.keys(), (chunk, entry) -> slices.set(chunk.slice(entry)));
            requested = slices;
        }
        unit.publish(Config.required(host, Attributes.SLOT), new Slave(rows, needs, requested));
    }

    /** The keys whose rows are not the same as before. A slice that is computed anew often gives what it gave. */
    private static final class Difference {
        private static final int MOST_KEYS = 1 << 18;

        private final long seed = ThreadLocalRandom.current().nextLong();
        private final Map<Integer, Long> today = new HashMap<>();
        private final BitSet keys = new BitSet();
        private final Row position = new Row();
        private final Row content = new Row();
        private final Map<Integer, Long> old = new HashMap<>();

        void remove(Chunk chunk, int entry) {
            fold(old, chunk, entry);
        }

        void add(Chunk chunk, int entry) {
            fold(today, chunk, entry);
        }

        /** Order counts, so old rows from several layers may differ from the same new ones. That only costs time. */
        private void fold(Map<Integer, Long> side, Chunk chunk, int entry) {
            int key = chunk.key(entry);
            if (side.size() >= MOST_KEYS) {
                keys.set(key);
                return;
            }
            chunk.content(entry, content).add(chunk.position(entry, position));
            side.put(key, Hash.of(side.getOrDefault(key, seed), content.data, 0, content.length));
        }

        BitSet keys() {
            old.forEach((key, digest) -> {
                if (!digest.equals(today.remove(key))) {
                    keys.set(key);
                }
            });
            today.keySet().forEach(keys::set);
            return keys;
        }
    }
}
