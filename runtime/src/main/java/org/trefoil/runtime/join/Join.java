package org.trefoil.runtime.join;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.host.Signs;
import org.trefoil.runtime.state.Stamp;
import org.trefoil.runtime.store.Scratch;

/** A hash join that only copies fields, so that it needs to decode none. With a tag, it joins changes. */
public final class Join {
    private static final int UNMATCHED = 1;
    private static final int BYPASS = 2;

    private final Host host;
    private final List<KeyPair> keys;
    private final Mapping mapping;
    private final boolean outer;
    private final boolean duplicates;
    private final @Nullable Signs signs;
    private final @Nullable Fields unmatched;
    private final Slaves[] slaves;
    private final Row[] partners;
    private final Row result = new Row();
    private Row driver = new Row();

    public Join(Host host) {
        this.host = host;
        Config.limitPorts(host, Integer.MAX_VALUE, BYPASS + host.inputs().size());
        keys = KeyPair.of(host);
        outer = Config.flag(host, Attributes.OUTER);
        duplicates = Config.flag(host, Attributes.DUPLICATES);
        Layout drivers = Config.input(host, 0);
        signs = Signs.ifTagged(host, drivers);
        mapping = new Mapping(host, signs != null);
        Layout rejected = host.outputs().get(UNMATCHED);
        if (rejected != null && signs != null) {
            unmatched = Fields.makingAllBut(host, Attributes.TAG, "string", drivers, rejected);
        } else {
            unmatched = rejected == null ? null : Fields.making(drivers, rejected);
        }
        slaves = new Slaves[keys.size()];
        partners = new Row[keys.size()];
    }

    /** Joins, or hands each input to the original join if a pin no longer holds. */
    public static void run(Host host, Scratch scratch) throws IOException, InterruptedException {
        String pin = Stamp.brokenPin(host, List.of(host));
        if (pin == null) {
            new Join(host).join(scratch);
            return;
        }
        host.warn("what " + pin + " names has changed since the graph was derived, so the original join runs."
                + " Derive the graph again.");
        for (int port : host.outputs().headMap(BYPASS).keySet()) {
            host.close(port);
        }
        for (int port = host.inputs().size() - 1; port >= 0; port--) {
            Ports.forward(host, port, BYPASS + port, false);
            host.close(BYPASS + port);
        }
    }

    private void join(Scratch scratch) throws IOException, InterruptedException {
        for (int port : host.outputs().tailMap(BYPASS).keySet()) {
            host.close(port);
        }
        for (int slave = 0; slave < slaves.length; slave++) {
            Signs theirs = Signs.ifTagged(host, Config.input(host, slave + 1));
            slaves[slave] = new Slaves(scratch, keys.get(slave), theirs, duplicates);
            slaves[slave].read(host, slave + 1, mapping);
        }
        Batch drivers = new Batch(host, 0);
        while (drivers.read()) {
            for (Slaves table : slaves) {
                table.prefetch(drivers);
            }
            for (int i = 0; i < drivers.size; i++) {
                driver = drivers.rows[i];
                joinDriver();
            }
        }
    }

    /** A preserved driver with a changed slave is joined as it was, and then as it is. */
    private void joinDriver() throws IOException, InterruptedException {
        boolean affected = false;
        for (Slaves table : slaves) {
            affected |= table.find(driver);
        }
        mapping.locate(driver);
        int own = signs == null ? Signs.PRESERVED : signs.of(driver);
        boolean twice = affected && own == Signs.PRESERVED;
        for (int sign = twice ? Signs.DELETED : own; sign >= (twice ? Signs.INSERTED : own); sign--) {
            joinAs(sign);
        }
    }

    /** The last slave varies fastest. This is a loop because the JIT compiler spends a second on the recursion. */
    private void joinAs(int sign) throws IOException, InterruptedException {
        boolean anew = true;
        for (int slave = 0; slave >= 0; slave += anew ? 1 : -1) {
            if (slave == slaves.length) {
                write(0, mapping.join(driver, partners, result.clear()), sign);
                anew = false;
                continue;
            }
            Row partner = slaves[slave].next(sign, anew);
            if (partner == null && anew && !outer) {
                if (unmatched != null) {
                    write(UNMATCHED, unmatched.copy(driver, result.clear()), sign);
                }
                return;
            }
            anew |= partner != null;
            partners[slave] = partner == null ? mapping.missing(slave + 1) : partner;
        }
    }

    private void write(int port, Row row, int sign) throws IOException, InterruptedException {
        host.write(port, signs == null ? row : signs.append(sign, row));
    }
}
