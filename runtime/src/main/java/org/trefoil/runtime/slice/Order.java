package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.state.Unit;

/** Gives the rows of each input in turn, with positions that follow that order and the sorts before it. */
final class Order implements SliceTask {
    private final List<Inflow> inputs = new ArrayList<>();
    private final Outflow output;

    Order(Host host) {
        do {
            inputs.add(new Inflow(host, inputs.size()));
        } while (inputs.size() < host.inputs().size());
        output = new Outflow(host, 0);
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        Row position = new Row();
        for (int port = 0; port < inputs.size(); port++) {
            Inflow input = inputs.get(port);
            while (input.next()) {
                Row start = inputs.size() > 1 ? position.clear().addCount(port) : position.clear();
                output.write(input.row, start.add(input.position), input.slice);
            }
        }
    }
}
