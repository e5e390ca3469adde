package org.trefoil.runtime.slice;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Printer;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Layers;
import org.trefoil.runtime.layers.Numbers;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Hash;

/**
 * Takes the place of a flat file writer. It keeps the bytes of each row, and writes the file from these. So the file needs
 * no trust: it is left alone only if no row has changed and it is as it was written. Its output has no rows, only
 * the record that says how to write them.
 */
final class Patch implements SliceTask {
    private static final String WRITTEN = "written";

    private final Host host;
    private final Inflow input;
    private final Holes holes;
    private final Row text = new Row();

    Patch(Host host) {
        this.host = host;
        input = new Inflow(host, 0);
        holes = new Holes(host);
        Config.required(host, Attributes.FILE);
    }

    static void bypass(Host host, int port) throws IOException, InterruptedException {
        Layout record = Config.output(host, 0);
        Printer printer = host.printer(record);
        try (TargetFile file = new TargetFile(host)) {
            Row row = new Row();
            Row text = new Row();
            file.write(printer.header(text));
            while (host.read(port, row)) {
                file.write(printer.print(row, 0, record.names().size(), text.clear()));
            }
            file.finish();
        }
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        Printer printer = host.printer(Config.output(host, 0));
        Shelf shelf = new Shelf(unit, host);
        Layers lines = new Layers(shelf, "lines");
        while (input.next()) {
            lines.add(input.slice, 0, input.position, line(printer));
        }
        holes.read();
        input.removeStale(unit, lines);
        Row[] constants = new Row[holes.count()];
        long digest = 0;
        for (int hole = 0; hole < constants.length; hole++) {
            constants[hole] = printer.print(holes.alone(), holes.field(hole), holes.field(hole) + 1, new Row());
            digest = Hash.of(digest, constants[hole].data, 0, constants[hole].length);
        }
        Numbers written = Numbers.old(shelf, WRITTEN);
        try (TargetFile file = new TargetFile(host)) {
            boolean same = !lines.isChanged() && written.size() > 0 && written.get(0) == digest;
            if (!same || !file.holds(written.get(1), written.get(2))) {
                file.write(printer.header(text.clear()));
                write(lines, constants, file);
                written = new Numbers(shelf).add(digest).add(file.size()).add(file.checksum());
            }
        }
        written.keep(WRITTEN);
        lines.keep();
    }

    /** The bytes around the holes. Those before a hole stand after their length. */
    private Row line(Printer printer) throws IOException {
        int first = 0;
        text.clear();
        for (int hole = 0; hole < holes.count(); hole++) {
            int at = text.extend(Integer.BYTES);
            printer.print(input.row, first, holes.field(hole), text);
            ByteBuffer.wrap(text.data).putInt(at, text.length - at - Integer.BYTES);
            first = holes.field(hole) + 1;
        }
        return printer.print(input.row, first, holes.field(holes.count()), text);
    }

    private void write(Layers lines, Row[] constants, TargetFile file) throws IOException, InterruptedException {
        if (constants.length == 0) {
            lines.read(null, (chunk, first, end) -> file.write(chunk.contents(first, end)));
        } else {
            Row line = new Row();
            lines.each(null, (chunk, entry) -> {
                chunk.content(entry, line);
                text.clear();
                int at = 0;
                for (Row constant : constants) {
                    int start = at + Integer.BYTES;
                    at = start + line.intAt(at);
                    text.add(line.data, start, at).add(constant);
                }
                file.write(text.add(line.data, at, line.length));
            });
        }
        file.finish();
    }
}
