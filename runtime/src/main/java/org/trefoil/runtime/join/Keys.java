package org.trefoil.runtime.join;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Index;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** Gives each distinct key of all its inputs once. */
public final class Keys {
    private final Host host;
    private final List<Fields> keys = new ArrayList<>();

    public Keys(Host host) {
        this.host = host;
        Config.limitPorts(host, Integer.MAX_VALUE, 1);
        Layout output = Config.output(host, 0);
        Fields all = new Fields(output, output.names(), null);
        for (String part : Config.keyParts(host, host.inputs().size())) {
            List<String> names = Config.items(part);
            if (names.size() != output.names().size()) {
                throw new TaskException(Attributes.KEY, "name a field of each input for each field of the output.");
            }
            keys.add(new Fields(Config.input(host, keys.size()), names, Attributes.KEY).typedAs(all, Attributes.KEY));
        }
    }

    public void run(Scratch scratch) throws IOException, InterruptedException {
        Rows given = new Rows(scratch, Scratch.TEMPORARY);
        Index index = new Index(scratch, given);
        Row row = new Row();
        Row key = new Row();
        for (int port = 0; port < keys.size(); port++) {
            while (host.read(port, row)) {
                long known = given.size();
                if (index.intern(keys.get(port).copy(row, key.clear())) == known) {
                    host.write(0, key);
                }
            }
        }
    }
}
