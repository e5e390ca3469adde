package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Layers;
import org.trefoil.runtime.state.Unit;

/** The rows of one input, taken apart. If they come from a sort, its key goes before each position. */
final class Inflow {
    /** The user's fields. */
    final Row row = new Row();

    final Layout layout;
    Row position = new Row();
    int slice;

    private final Host host;
    private final int port;
    private final Places places;
    private final SortKey sortKey;
    private final List<String> origins;
    private final Row earlier = new Row();
    private final Row unique = new Row();
    private Row previous = new Row();
    private int ties = -1;

    Inflow(Host host, int port) {
        this.host = host;
        this.port = port;
        layout = Config.input(host, port);
        places = new Places(layout);
        sortKey = new SortKey(layout, part(host, Attributes.SORT_KEY, port));
        origins = Config.items(part(host, Attributes.ORIGINS, port));
    }

    /** Of an attribute with {@code #} between its parts. */
    static String part(Host host, String attribute, int index) {
        String[] parts = Config.text(host, attribute).split("#", -1);
        return index < parts.length ? parts[index] : "";
    }

    boolean next() throws IOException, InterruptedException {
        if (!host.read(port, row)) {
            return false;
        }
        Row next = previous;
        previous = position;
        position = next;
        slice = places.cut(row, earlier.clear());
        int order = sortKey.append(row, position.clear()).add(earlier).orderTo(previous);
        if (order < 0) {
            throw new TaskException("Rows came in an order that Trefoil did not expect. Run the original graph.");
        }
        ties = order == 0 ? ties + 1 : 0;
        return true;
    }

    /** Rows of one slice may share a position. This tells them apart, for when they go to different slices. */
    Row uniquePosition() {
        return unique.clear().add(position).addCount(ties);
    }

    /** Whether every row comes. It may be false before the last row where several origins are united. */
    boolean isWhole(Unit unit) {
        for (String origin : origins) {
            Stale stale = unit.published(origin, Stale.class);
            if (stale == null || !stale.isAll()) {
                return false;
            }
        }
        return true;
    }

    /** After the last row, removes the stale slices. Unless {@link #isWhole}, it shows their entries. */
    void removeStale(Unit unit, Layers kept, Layers.Entries removed) throws IOException, InterruptedException {
        if (isWhole(unit)) {
            kept.clear();
            return;
        }
        BitSet slices = new BitSet();
        for (String origin : origins) {
            Stale stale = unit.published(origin, Stale.class);
            if (stale == null) {
                throw new TaskException(
                        Attributes.ORIGINS, origin + " does not feed the node. Derive the graph again.");
            }
            slices.or(stale.slices().get());
        }
        kept.remove(slices, removed);
    }

    void removeStale(Unit unit, Layers kept) throws IOException, InterruptedException {
        removeStale(unit, kept, (chunk, entry) -> {});
    }
}
