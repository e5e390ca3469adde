package org.trefoil.runtime.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.host.Signs;
import org.trefoil.runtime.store.Index;
import org.trefoil.runtime.store.Longs;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/**
 * Drops preserved rows, and lets equal inserted and deleted rows cancel. Each side is one tagged port, or a port for
 * the inserted rows and one for the deleted.
 */
public final class Net {
    private final Host host;
    private final @Nullable Signs signsIn;
    private final @Nullable Signs signsOut;
    private final List<Fields> inputs = new ArrayList<>();

    public Net(Host host) {
        this.host = host;
        Config.limitPorts(host, 2, 2);
        Layout output = Config.output(host, 0);
        signsIn = host.inputs().containsKey(1) ? null : new Signs(host, Config.input(host, 0));
        signsOut = host.outputs().containsKey(1) ? null : new Signs(host, output);
        if (signsOut == null && !output.names().equals(Config.output(host, 1).names())) {
            throw new TaskException("The two outputs have different fields. Give them one record.");
        }
        for (int port = 0; port < (signsIn == null ? 2 : 1); port++) {
            Layout input = Config.input(host, port);
            if (signsOut == null) {
                Fields.making(input, Config.output(host, 1));
            }
            inputs.add(
                    signsOut == null
                            ? Fields.making(input, output)
                            : Fields.makingAllBut(host, Attributes.TAG, "string", input, output));
        }
    }

    /** Rows leave in the order of their first appearance. */
    public void run(Scratch scratch) throws IOException, InterruptedException {
        Index kinds = new Index(scratch, new Rows(scratch, Scratch.TEMPORARY));
        Rows rows = new Rows(scratch, Scratch.TEMPORARY);
        Longs balances = new Longs(scratch);
        Row row = new Row();
        Row part = new Row();
        for (int port = 0; port < inputs.size(); port++) {
            while (host.read(port, row)) {
                int sign = signsIn == null ? Signs.INSERTED + port : signsIn.of(row);
                if (sign != Signs.PRESERVED) {
                    long kind = kinds.intern(inputs.get(port).key(row, part));
                    if (kind == rows.size()) {
                        rows.add(inputs.get(port).copy(row, part.clear()));
                    }
                    balances.set(kind, balances.get(kind) + (sign == Signs.INSERTED ? 1 : -1));
                }
            }
        }
        for (long kind = 0; kind < rows.size(); kind++) {
            write(rows.get(kind, row), balances.get(kind));
        }
    }

    private void write(Row row, long balance) throws IOException, InterruptedException {
        int sign = balance > 0 ? Signs.INSERTED : Signs.DELETED;
        if (signsOut != null) {
            signsOut.append(sign, row);
        }
        for (long i = 0; i < Math.abs(balance); i++) {
            host.write(signsOut == null ? sign - Signs.INSERTED : 0, row);
        }
    }
}
