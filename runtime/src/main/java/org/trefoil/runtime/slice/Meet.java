package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Packing;
import org.trefoil.runtime.state.Unit;

/**
 * Stands before a join. It passes the driver's rows on to output 0, and gives each further output the rows of one slave
 * that they can meet, in order. A slave without an output is a lookup table, which the join reads by itself.
 */
final class Meet implements SliceTask {
    private static final Row NOTHING = new Row();

    private final Host host;
    private final Inflow input;
    private final Outflow output;
    private final List<String> indexes;
    private final KeyHash[] keys;

    Meet(Host host) {
        this.host = host;
        input = new Inflow(host, 0);
        output = new Outflow(host, 0);
        indexes = Config.items(Config.required(host, Attributes.INDEXES));
        keys = new KeyHash[indexes.size()];
        Arrays.setAll(keys, slave -> new KeyHash(input.layout, Inflow.part(host, Attributes.KEY, slave)));
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        // No row comes, and the input does not end, before the indexes have ended.
        boolean hasRow = input.next();
        SlaveIndex.Slave[] slaves = new SlaveIndex.Slave[keys.length];
        BitSet[] wanted = new BitSet[keys.length];
        boolean whole = input.isWhole(unit);
        for (int slave = 0; slave < slaves.length; slave++) {
            slaves[slave] = SlaveIndex.published(unit, indexes.get(slave));
            wanted[slave] = new BitSet();
            if (whole) {
                give(slave, slaves[slave], null);
            }
        }
        for (; hasRow; hasRow = input.next()) {
            for (int slave = 0; slave < slaves.length; slave++) {
                int key = keys[slave].of(input.row);
                slaves[slave].needs().add(input.slice, key, NOTHING, NOTHING);
                if (!whole) {
                    wanted[slave].set(key);
                }
            }
            output.write(input.row, input.position, input.slice);
        }
        output.close();
        for (int slave = 0; slave < slaves.length && !whole; slave++) {
            give(slave, slaves[slave], wanted[slave]);
        }
        for (SlaveIndex.Slave slave : slaves) {
            input.removeStale(unit, slave.needs());
            slave.needs().keep();
            slave.rows().keep();
        }
    }

    private void give(int slave, SlaveIndex.Slave index, @Nullable BitSet wanted)
            throws IOException, InterruptedException {
        int port = slave + 1;
        if (host.outputs().containsKey(port)) {
            Row packed = new Row();
            Row row = new Row();
            index.rows()
                    .each(
                            wanted,
                            (chunk, entry) -> host.write(port, Packing.unpack(chunk.content(entry, packed), row)));
            host.close(port);
        }
    }
}
