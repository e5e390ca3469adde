package org.trefoil.runtime.slice;

import java.io.IOException;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Hash;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/**
 * Gives the stale rows of a source their places. Unless a {@link Scan} has chosen them, it gets all rows and compares them
 * itself. Its other inputs have no rows: they end when the indexes have.
 */
final class Track implements SliceTask {
    private final Host host;
    private final Layout input;
    private final Outflow output;
    private final Row row = new Row();
    private boolean hasRow;

    Track(Host host) {
        this.host = host;
        input = Config.input(host, 0);
        output = new Outflow(host, 0);
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        hasRow = host.read(0, row);
        Scan.Scanned scanned = unit.published(Config.required(host, Attributes.SLOT), Scan.Scanned.class);
        Ledger ledger = scanned == null ? compare(unit) : count(scanned);
        for (int port : host.outputs().keySet()) {
            host.close(port);
        }
        ledger.keep();
    }

    private Ledger count(Scan.Scanned scanned) throws IOException, InterruptedException {
        scanned.ledger().pass((record, position, slice) -> {
            requireRow(true);
            scanned.files().complete(record, row, input);
            output.write(row, position, slice);
            hasRow = host.read(0, row);
        });
        requireRow(false);
        scanned.files().close();
        // Windows keeps a file that the reader has open. It goes with the run's other files then.
        scanned.extract().toFile().delete();
        return scanned.ledger();
    }

    private void requireRow(boolean expected) {
        if (hasRow != expected) {
            throw new TaskException("The reader did not give one row for each record. Run the original graph.");
        }
    }

    private Ledger compare(Unit unit) throws IOException, InterruptedException {
        Ledger ledger = new Ledger(unit, host);
        try (Scratch scratch = unit.scratch.another()) {
            Rows rows = new Rows(scratch, Scratch.TEMPORARY);
            for (; hasRow; hasRow = host.read(0, row)) {
                // With another seed, no row can pass for the record that has the same bytes.
                ledger.add(Hash.of(~ledger.seed(), row.data, 0, row.length));
                rows.add(row);
            }
            Ports.drain(host, 1, Integer.MAX_VALUE);
            ledger.choose();
            ledger.pass((record, position, slice) -> output.write(rows.get(record, row), position, slice));
        }
        return ledger;
    }
}
