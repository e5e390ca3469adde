package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Layers;
import org.trefoil.runtime.layers.Packing;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.state.Unit;

/**
 * Stands before a step that works on groups. It keeps each input by key, and gives all rows of the groups that have
 * changed, in order. Each input has an output. The inputs after those have no rows: they end when the indexes have.
 */
final class Regroup implements SliceTask {
    private final Host host;
    private final Origin origin;
    private final List<Side> sides = new ArrayList<>();

    /** @param keyOrder present if the groups of all inputs are sorted, so that the key is position enough */
    private record Side(
            Inflow input,
            KeyHash key,
            Sortedness order,
            @Nullable SortKey keyOrder,
            Outflow output) {}

    Regroup(Host host) {
        this.host = host;
        origin = new Origin(host);
        for (int port = 0; port == 0 || port < host.outputs().size(); port++) {
            Inflow input = new Inflow(host, port);
            String key = Inflow.part(host, Attributes.KEY, port);
            SortKey keyOrder = Config.flag(host, Attributes.BY_KEY) ? new SortKey(input.layout, key) : null;
            sides.add(new Side(
                    input,
                    new KeyHash(input.layout, key),
                    new Sortedness(host, port, input.layout),
                    keyOrder,
                    new Outflow(host, port)));
        }
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        List<Layers> stores = new ArrayList<>();
        BitSet touched = new BitSet();
        boolean whole = false;
        for (Side side : sides) {
            Layers rows = new Layers(new Shelf(unit, host), "rows" + stores.size() + ".");
            stores.add(rows);
            store(unit, side, rows, touched);
            whole |= !side.order().holds(new Shelf(unit, host), rows)
                    || side.input().isWhole(unit);
        }
        Ports.drain(host, sides.size(), Integer.MAX_VALUE);
        BitSet stale = origin.publishGroups(unit, whole ? null : touched);
        for (int port = 0; port < sides.size(); port++) {
            give(sides.get(port), stores.get(port), stale);
        }
        for (Layers rows : stores) {
            rows.keep();
        }
    }

    private static void store(Unit unit, Side side, Layers rows, BitSet touched)
            throws IOException, InterruptedException {
        Inflow input = side.input();
        Row packed = new Row();
        while (input.next()) {
            int key = side.key().of(input.row);
            touched.set(key);
            side.order().see(input.row);
            rows.add(input.slice, key, input.uniquePosition(), Packing.pack(input.row, packed));
        }
        input.removeStale(unit, rows, (chunk, entry) -> touched.set(chunk.key(entry)));
    }

    private void give(Side side, Layers rows, @Nullable BitSet keys) throws IOException, InterruptedException {
        Row packed = new Row();
        Row row = new Row();
        Row position = new Row();
        SortKey keyOrder = side.keyOrder();
        rows.each(keys, (chunk, entry) -> {
            Packing.unpack(chunk.content(entry, packed), row);
            side.output()
                    .write(
                            row,
                            keyOrder == null ? chunk.position(entry, position) : keyOrder.append(row, position.clear()),
                            origin.slice(chunk.key(entry)));
        });
        side.output().close();
    }
}
