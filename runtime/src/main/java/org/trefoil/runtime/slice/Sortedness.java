package org.trefoil.runtime.slice;

import java.io.IOException;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Layers;
import org.trefoil.runtime.layers.Numbers;
import org.trefoil.runtime.layers.Packing;
import org.trefoil.runtime.layers.Shelf;

/**
 * Checks the order of an input that no sort proves. While it is sorted, its groups can be computed one by one. Otherwise the
 * step gets all rows as they come, and does with them what it does in the original, which may be to fail.
 */
final class Sortedness {
    private final Host host;
    private final String part;
    private final String wanted;
    private final SortKey key;
    private final Row packed = new Row();
    private final Row row = new Row();
    private Row previous = new Row();
    private Row current = new Row();
    private boolean rises;
    private boolean falls;

    /** @param stored the record of the stored rows */
    Sortedness(Host host, int port, Layout stored) {
        this.host = host;
        part = "unsorted" + port;
        wanted = Inflow.part(host, Attributes.CHECKED_ORDER, port);
        key = new SortKey(stored, wanted.isEmpty() ? "" : Inflow.part(host, Attributes.KEY, port));
    }

    /** For each of this run's rows in turn. */
    void see(Row next) {
        if (!wanted.isEmpty()) {
            Row swapped = previous;
            previous = current;
            current = key.append(next, swapped.clear());
            int order = previous.length == 0 ? 0 : previous.orderTo(current);
            rises |= order < 0;
            falls |= order > 0;
        }
    }

    /** Whether the stored rows are sorted, and were so in the last run. Each layer is sorted then, so its inside is passed over. */
    boolean holds(Shelf shelf, Layers rows) throws IOException, InterruptedException {
        if (wanted.isEmpty()) {
            return true;
        }
        boolean held = Numbers.old(shelf, part).size() == 0;
        current.clear();
        rows.read(null, (chunk, first, end) -> {
            for (int entry = first; entry < end; entry = held ? Math.max(entry + 1, end - 1) : entry + 1) {
                see(Packing.unpack(chunk.content(entry, packed), row));
            }
        });
        if (falls && (rises || wanted.equals(Attributes.ASCENDING))) {
            host.warn("full load: the rows are not sorted by the key of the next step");
            new Numbers(shelf).add(1).keep(part);
            return false;
        }
        return held;
    }
}
