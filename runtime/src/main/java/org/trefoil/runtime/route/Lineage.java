package org.trefoil.runtime.route;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;

/** Pools its inputs, appending to each row the number of its port. A thread for each input keeps them independent. */
public final class Lineage {
    private final Host host;
    private final List<Callable<Long>> readers = new ArrayList<>();

    public Lineage(Host host) {
        this.host = host;
        Config.limitPorts(host, Integer.MAX_VALUE, 1);
        Config.input(host, 0);
        Layout output = Config.output(host, 0);
        host.inputs().forEach((port, input) -> {
            Fields fields = Fields.makingAllBut(host, Attributes.FIELD, "integer", input, output);
            Row mark = Fields.named(host, Attributes.FIELD, output, "integer").encode(port, new Row());
            readers.add(() -> pool(port, fields, mark));
        });
    }

    public void run() throws IOException, InterruptedException {
        Ports.atOnce(host, readers);
    }

    private long pool(int port, Fields fields, Row mark) throws IOException, InterruptedException {
        Row row = new Row();
        Row marked = new Row();
        long rows = 0;
        for (; host.read(port, row); rows++) {
            fields.copy(row, marked.clear()).add(mark);
            synchronized (this) {
                host.write(0, marked);
            }
        }
        return rows;
    }
}
