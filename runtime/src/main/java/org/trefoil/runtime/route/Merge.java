package org.trefoil.runtime.route;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Scratch;

/** Splits a pooled stream by its lineage. A consumer that does not read holds up no other. */
public final class Merge {
    private final Host host;
    private final Fields lineage;
    private final List<Fields> outputs = new ArrayList<>();

    public Merge(Host host) {
        this.host = host;
        Config.limitPorts(host, 1, Integer.MAX_VALUE);
        Layout input = Config.input(host, 0);
        lineage = Fields.named(host, Attributes.FIELD, input, "integer");
        for (int port = 0; port < Math.max(1, host.outputs().size()); port++) {
            outputs.add(Fields.making(input, Config.output(host, port)));
        }
    }

    public void run(Scratch scratch) throws IOException, InterruptedException {
        List<Backlog> backlogs = new ArrayList<>();
        List<Callable<Long>> jobs = new ArrayList<>();
        for (int i = 0; i < outputs.size(); i++) {
            int port = i;
            Backlog backlog = new Backlog(scratch);
            backlogs.add(backlog);
            jobs.add(() -> deliver(backlog, port));
        }
        jobs.add(() -> deal(backlogs));
        Ports.atOnce(host, jobs);
    }

    private long deal(List<Backlog> backlogs) throws IOException, InterruptedException {
        Row row = new Row();
        Row part = new Row();
        long rows = 0;
        for (; host.read(0, row); rows++) {
            lineage.locate(row);
            Object value = lineage.value(0, row, part);
            if (!(value instanceof Integer port) || port < 0 || port >= outputs.size()) {
                throw new TaskException(
                        Attributes.FIELD, "a row has the lineage " + value + ". Connect an output with that number.");
            }
            backlogs.get(port).give(outputs.get(port).copy(row, part.clear()));
        }
        for (Backlog backlog : backlogs) {
            backlog.end();
        }
        return rows;
    }

    private long deliver(Backlog backlog, int port) throws IOException, InterruptedException {
        Row row = new Row();
        long rows = 0;
        for (; backlog.take(row); rows++) {
            host.write(port, row);
        }
        host.close(port);
        return rows;
    }
}
