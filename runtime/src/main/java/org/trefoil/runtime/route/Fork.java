package org.trefoil.runtime.route;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/** Sends every row to every output. Each output takes the fields that it names. */
public final class Fork {
    private record Branch(int port, Fields fields) {}

    private final Host host;
    private final List<Branch> branches = new ArrayList<>();

    public Fork(Host host) {
        this.host = host;
        Config.limitPorts(host, 1, Integer.MAX_VALUE);
        Layout input = Config.input(host, 0);
        Config.output(host, 0);
        host.outputs().forEach((port, output) -> branches.add(new Branch(port, Fields.making(input, output))));
    }

    public void run() throws IOException, InterruptedException {
        Row row = new Row();
        Row copy = new Row();
        while (host.read(0, row)) {
            for (Branch branch : branches) {
                host.write(branch.port(), branch.fields().copy(row, copy.clear()));
            }
        }
    }
}
