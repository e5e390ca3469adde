package org.trefoil.runtime.slice;

import java.io.IOException;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Layers;
import org.trefoil.runtime.layers.Packing;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.state.Unit;

/** Keeps a result, and gives all of it in order, for steps that need every row. */
final class Replay implements SliceTask {
    private final Host host;
    private final Inflow input;
    private final Holes holes;

    Replay(Host host) {
        this.host = host;
        input = new Inflow(host, 0);
        holes = new Holes(host);
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        Layers rows = new Layers(new Shelf(unit, host), "rows");
        Row packed = new Row();
        while (input.next()) {
            rows.add(input.slice, 0, input.position, Packing.pack(input.row, packed));
        }
        holes.read();
        input.removeStale(unit, rows);
        Row row = new Row();
        Row filled = new Row();
        rows.each(
                null,
                (chunk, entry) -> host.write(0, holes.fill(Packing.unpack(chunk.content(entry, packed), row), filled)));
        host.close(0);
        rows.keep();
    }
}
