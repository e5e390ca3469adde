package org.trefoil.runtime.slice;

import java.io.IOException;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Printer;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Layers;
import org.trefoil.runtime.layers.Numbers;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.state.Unit;

/**
 * Takes the place of a flat file writer. It keeps the bytes of each row, and writes the file from these. So the file needs
 * no trust: it is left alone only if no row has changed and it is as it was written. Its output has no rows, only
 * the record that says how to write them.
 */
final class Patch implements SliceTask {
    private static final String WRITTEN = "written";

    private final Host host;
    private final Inflow input;

    Patch(Host host) {
        this.host = host;
        input = new Inflow(host, 0);
        Config.required(host, Attributes.FILE);
        Config.output(host, 0);
    }

    static void bypass(Host host) throws IOException, InterruptedException {
        Printer printer = host.printer(Config.output(host, 0));
        try (TargetFile file = new TargetFile(host)) {
            Row row = new Row();
            Row text = new Row();
            file.write(printer.header(text));
            while (host.read(BYPASS, row)) {
                file.write(printer.print(row, text.clear()));
            }
            file.finish();
        }
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        Printer printer = host.printer(Config.output(host, 0));
        Shelf shelf = new Shelf(unit, host);
        Layers lines = new Layers(shelf, "lines");
        Row text = new Row();
        while (input.next()) {
            lines.add(input.slice, 0, input.position, printer.print(input.row, text.clear()));
        }
        Ports.drain(host, BYPASS, Integer.MAX_VALUE);
        input.removeStale(unit, lines);
        Numbers written = Numbers.old(shelf, WRITTEN);
        try (TargetFile file = new TargetFile(host)) {
            if (lines.isChanged() || written.size() == 0 || !file.holds(written.get(0), written.get(1))) {
                file.write(printer.header(text.clear()));
                lines.read(null, (chunk, first, end) -> file.write(chunk.contents(first, end)));
                file.finish();
                written = new Numbers(shelf).add(file.size()).add(file.checksum());
            }
        }
        written.keep(WRITTEN);
        lines.keep();
    }
}
