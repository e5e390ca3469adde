package org.trefoil.runtime.join;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/**
 * The output record of a {@link Join}, as runs of fields that each come from one input or are null. A slave row is
 * kept as its runs, each after its length.
 */
final class Mapping {
    private static final int NOWHERE = -1;

    /** The chosen fields of an input from {@code first} up to {@code end}, and the bytes of that many nulls. */
    private static final class Run {
        final int port;
        final int first;
        final Row nulls = new Row();
        int end;

        Run(int port, int first) {
            this.port = port;
            this.first = first;
            end = first;
        }
    }

    private final Run[] runs;
    private final Fields[] copied;
    private final Row[] missing;
    private final int[] offsets;
    private final Row run = new Row();

    /** The tag, which is the last field, is left to the join. */
    Mapping(Host host, boolean tagged) {
        Layout output = Config.output(host, 0);
        int inputs = host.inputs().size();
        Map<String, String[]> sourceOf = sources(host, output, inputs);
        List<List<String>> sources = new ArrayList<>();
        List<List<String>> targets = new ArrayList<>();
        for (int port = 0; port < inputs; port++) {
            sources.add(new ArrayList<>());
            targets.add(new ArrayList<>());
        }
        if (tagged) {
            Fields.makingAllBut(host, Attributes.TAG, "string", output, output);
        }
        List<Run> found = new ArrayList<>();
        for (int field = 0; field < output.names().size() - (tagged ? 1 : 0); field++) {
            String[] source = sourceOf.get(output.names().get(field));
            int port = source == null ? NOWHERE : Integer.parseInt(source[1]);
            if (found.isEmpty() || found.get(found.size() - 1).port != port) {
                found.add(new Run(port, source == null ? 0 : sources.get(port).size()));
            }
            Run last = found.get(found.size() - 1);
            output.encode(field, null, last.nulls);
            if (source != null) {
                targets.get(port).add(source[0]);
                sources.get(port).add(source[2]);
                last.end++;
            }
        }
        runs = found.toArray(new Run[0]);
        copied = new Fields[inputs];
        missing = new Row[inputs];
        offsets = new int[inputs];
        for (int port = 0; port < inputs; port++) {
            copied[port] = new Fields(Config.input(host, port), sources.get(port), Attributes.COPIES)
                    .typedAs(new Fields(output, targets.get(port), null), Attributes.COPIES);
            missing[port] = new Row();
        }
        for (Run each : runs) {
            if (each.port > 0) {
                missing[each.port].addInt(each.nulls.length).add(each.nulls);
            }
        }
    }

    /** By output field: that field, an input's number and its field. */
    private static Map<String, String[]> sources(Host host, Layout output, int inputs) {
        Map<String, String[]> sourceOf = new HashMap<>();
        for (String copy : Config.items(Config.text(host, Attributes.COPIES))) {
            String[] parts = copy.split(" *[=.] *", -1);
            if (parts.length != 3
                    || !output.names().contains(parts[0])
                    || !parts[1].matches("[0-9]{1,4}")
                    || Integer.parseInt(parts[1]) >= inputs) {
                throw new TaskException(Attributes.COPIES, "write " + copy + " as outputField=inputPort.inputField.");
            }
            sourceOf.put(parts[0], parts);
        }
        return sourceOf;
    }

    /** Appends the runs of a slave's row. */
    Row cut(int port, Row row, Row to) {
        copied[port].locate(row);
        for (Run each : runs) {
            if (each.port == port) {
                copied[port].copy(each.first, each.end, row, run.clear());
                to.addInt(run.length).add(run);
            }
        }
        return to;
    }

    /** The runs of a slave that has no row. */
    Row missing(int port) {
        return missing[port];
    }

    void locate(Row driver) {
        copied[0].locate(driver);
    }

    /** Appends the row made of the driver that was located last, and of the runs of each slave. */
    Row join(Row driver, Row[] slaves, Row to) {
        Arrays.fill(offsets, 0);
        for (Run each : runs) {
            if (each.port == NOWHERE) {
                to.add(each.nulls);
            } else if (each.port == 0) {
                copied[0].copy(each.first, each.end, driver, to);
            } else {
                Row slave = slaves[each.port - 1];
                int start = offsets[each.port] + Integer.BYTES;
                offsets[each.port] = start + slave.intAt(offsets[each.port]);
                to.add(slave.data, start, offsets[each.port]);
            }
        }
        return to;
    }
}
