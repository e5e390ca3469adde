package org.trefoil.runtime.cache;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.CacheSettings;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Narrow;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** The exit of a cache: gives, for every row that {@link Probe} saw, what the costly step would have given. */
public final class Fill {
    private final Host host;
    private final int lanes;
    private final String carried;
    private final Splice[] splices;

    public Fill(Host host) {
        this.host = host;
        lanes = CacheSettings.lanes(host);
        carried = Config.text(host, Attributes.CARRIED);
        splices = new Splice[Math.max(1, host.outputs().size())];
        Config.limitPorts(host, (lanes + 1) * splices.length, splices.length);
        String[] copies = Config.text(host, Attributes.COPIES).split("#", -1);
        if (copies.length > splices.length) {
            throw new TaskException(Attributes.COPIES, "it has more parts than the node has outputs. Remove some.");
        }
        for (int port = 0; port < splices.length; port++) {
            Layout output = Config.output(host, port);
            List<String> own = output.names().stream()
                    .filter(name -> !name.equals(carried))
                    .toList();
            splices[port] = new Splice(Narrow.of(output, own), port < copies.length ? copies[port] : "");
        }
    }

    /** Makes early the checks that a run makes when it gets there. */
    public void checkAgainst(Host probe) {
        checkLanes(CacheSettings.lanes(probe));
        for (int input = 0; input < lanes * splices.length; input++) {
            Splice splice = splices[input % splices.length];
            splice.cachedFields(Config.input(host, input));
            splice.copiedFields(Config.input(probe, 0));
            if (CacheSettings.isNumbered(host)) {
                Fields.named(host, Attributes.NUMBER, Config.input(host, input), "long");
            }
        }
    }

    private void checkLanes(int ofProbe) {
        if (ofProbe != lanes) {
            throw new TaskException(Attributes.LANES, "it differs from the probe's. Make them equal.");
        }
    }

    public static void bypass(Host host, boolean gated) throws IOException, InterruptedException {
        int ports = host.outputs().size();
        int standby = CacheSettings.lanes(host) * ports;
        int first = CacheSettings.isNumbered(host) || host.inputs().containsKey(standby) ? standby : 0;
        for (int port = 0; port < ports; port++) {
            Ports.forward(host, first + port, port, gated);
            host.close(port);
        }
        Ports.drain(host, 0, first);
        Ports.drain(host, first + ports, Integer.MAX_VALUE);
    }

    public void run(Unit unit) throws IOException, InterruptedException {
        List<StepResults> inputs = new ArrayList<>();
        for (int input = 0; input < lanes * splices.length; input++) {
            int port = input % splices.length;
            inputs.add(new StepResults(host, input, port, splices[port], unit.scratch));
        }
        Ports.atOnce(host, inputs);
        Ports.drain(host, inputs.size(), Integer.MAX_VALUE);
        // The probe hands over before it closes its outputs, so the step has ended only after that.
        Probe.Seen seen = unit.takeOver(host, Probe.Seen.class);
        checkLanes(seen.lanes());
        for (int input = 0; input < inputs.size(); input++) {
            inputs.get(input).check(seen, input / splices.length);
        }
        Rows entries = new Rows(unit.scratch, seen.use().writes() ? Scratch.KEPT : Scratch.TEMPORARY);
        answer(seen, seen.use() == Probe.Use.IGNORE ? entries : unit.old(host), inputs, entries);
        for (int port = 0; port < splices.length; port++) {
            host.close(port);
        }
        if (seen.use().writes()) {
            unit.keep(host, entries);
        } else {
            unit.keepOld(host);
        }
    }

    /** Writes the outputs, and one entry for each key in the probe's order. */
    private void answer(Probe.Seen seen, Rows old, List<StepResults> inputs, Rows entries)
            throws IOException, InterruptedException {
        Fields[] copied = new Fields[splices.length];
        for (int port = 0; port < splices.length; port++) {
            copied[port] = splices[port].copiedFields(seen.layout());
        }
        Fields place =
                new Fields(seen.layout(), seen.layout().names().contains(carried) ? List.of(carried) : List.of(), null);
        Row current = new Row();
        Row entry = new Row();
        Row result = new Row();
        long miss = 0;
        for (long i = 0; i < seen.rows().size(); i++) {
            long key = seen.keyOf().get(i);
            if (key < entries.size()) {
                entries.get(key, entry);
            } else if (seen.oldKeyOf().get(key) > 0) {
                entries.add(old.get(seen.oldKeyOf().get(key) - 1, entry));
            } else {
                entry.clear();
                for (int port = 0; port < splices.length; port++) {
                    inputs.get(Probe.laneOf(miss, lanes) * splices.length + port)
                            .take(miss, entry);
                }
                entries.add(entry);
                miss++;
            }
            seen.rows().get(i, current);
            for (int at = 0; at < entry.length; ) {
                int port = entry.intAt(at);
                at = splices[port].join(copied[port], current, entry, at + 4, result.clear());
                host.write(port, place.copy(current, result));
            }
        }
        // These are stored keys that no row had today.
        for (long key = entries.size(); key < seen.keys(); key++) {
            entries.add(old.get(seen.oldKeyOf().get(key) - 1, entry));
        }
    }
}
