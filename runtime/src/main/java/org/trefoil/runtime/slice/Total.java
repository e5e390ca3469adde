package org.trefoil.runtime.slice;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Chunk;
import org.trefoil.runtime.layers.Layers;
import org.trefoil.runtime.layers.Packing;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.slice.Groups.Group;
import org.trefoil.runtime.state.Unit;

/**
 * Keeps the totals of an AGGREGATE's groups up to date, and gives one row for each group that has changed: its key, and a
 * field for each function. It keeps the functions' arguments too, for the groups that the change alone cannot update. Its
 * other inputs have no rows: they end when the indexes have.
 */
final class Total implements SliceTask {
    /** So many groups are updated on the heap. */
    private static final int MOST_GROUPS = 1 << 16;

    private final Host host;
    private final Inflow input;
    private final Outflow output;
    private final Origin origin;
    private final Groups groups;
    private final Sortedness order;
    private final Row packed = new Row();
    private final Row row = new Row();
    private final Row position = new Row();

    private interface Sink {
        void take(Group group) throws IOException, InterruptedException;
    }

    Total(Host host) {
        this.host = host;
        input = new Inflow(host, 0);
        output = new Outflow(host, 0);
        origin = new Origin(host);
        groups = new Groups(host, input.layout);
        order = new Sortedness(host, 0, groups.record());
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        Layers rows = new Layers(new Shelf(unit, host), "rows");
        Layers totals = new Layers(new Shelf(unit, host), "totals");
        BitSet touched = new BitSet();
        while (input.next()) {
            Row at = input.uniquePosition();
            int hash = KeyHash.ofBytes(groups.identity(groups.narrow(input.row, row), at));
            touched.set(hash);
            order.see(row);
            rows.add(input.slice, hash, at, Packing.pack(row, packed));
        }
        input.removeStale(unit, rows, (chunk, entry) -> touched.set(chunk.key(entry)));
        Ports.drain(host, 1, Integer.MAX_VALUE);
        boolean whole = !order.holds(new Shelf(unit, host), rows) || input.isWhole(unit);
        BitSet stale = origin.publishGroups(unit, whole ? null : touched);
        Sink sink = group -> {
            totals.add(group.hash, group.hash, group.position, Packing.pack(group.store(row), packed));
            output.write(group.results(row), group.position, origin.slice(group.hash));
        };
        if (stale == null) {
            totals.clear();
            fold(rows, null, sink);
        } else if (groups.needOrder() || stale.cardinality() > MOST_GROUPS) {
            totals.remove(stale, (chunk, entry) -> {});
            fold(rows, stale, sink);
        } else {
            for (Group group : update(rows, totals, stale)) {
                sink.take(group);
            }
        }
        output.close();
        rows.keep();
        totals.keep();
    }

    /** The stale groups in order, from their old totals and the change. */
    private List<Group> update(Layers rows, Layers totals, BitSet stale) throws IOException, InterruptedException {
        Map<ByteBuffer, Group> known = new HashMap<>();
        totals.remove(stale, (chunk, entry) -> {
            Group group = groups.new Group().load(Packing.unpack(chunk.content(entry, packed), row));
            group.hash = chunk.key(entry);
            chunk.position(entry, group.position);
            known.put(view(group.identity), group);
        });
        BitSet anew = new BitSet();
        rows.removed((chunk, entry) -> {
            if (!find(known, chunk, entry).remove(row, position)) {
                anew.set(chunk.key(entry));
            }
        });
        rows.added((chunk, entry) -> find(known, chunk, entry).add(row, position));
        List<Group> updated = new ArrayList<>(known.values());
        updated.removeIf(group -> anew.get(group.hash));
        fold(rows, anew, updated::add);
        updated.sort((one, other) -> one.position.orderTo(other.position));
        return updated;
    }

    /** Gives the groups of some hashes in order, from all their rows. Sorted groups need not wait on the heap. */
    private void fold(Layers rows, @Nullable BitSet hashes, Sink sink) throws IOException, InterruptedException {
        boolean sorted = Config.flag(host, Attributes.BY_KEY);
        Map<ByteBuffer, Group> open = new LinkedHashMap<>();
        rows.each(hashes, (chunk, entry) -> {
            find(open, chunk, entry).add(row, position);
            if (sorted && open.size() > 1) {
                sink.take(requireNonNull(open.remove(open.keySet().iterator().next())));
            }
        });
        for (Group group : open.values()) {
            sink.take(group);
        }
    }

    /** Also loads the entry into {@link #row} and {@link #position}. */
    private Group find(Map<ByteBuffer, Group> known, Chunk chunk, int entry) {
        Row identity =
                groups.identity(Packing.unpack(chunk.content(entry, packed), row), chunk.position(entry, position));
        Group group = known.get(view(identity));
        if (group == null) {
            group = groups.new Group();
            group.hash = chunk.key(entry);
            known.put(view(group.identity.add(identity)), group);
        }
        return group;
    }

    private static ByteBuffer view(Row bytes) {
        return ByteBuffer.wrap(bytes.data, 0, bytes.length);
    }
}
