package org.trefoil.runtime.slice;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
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
 * itself. Its other inputs are the reader's {@link ErrorPort}, or have no rows and end when the indexes have.
 */
final class Track implements SliceTask {
    /** How long the engine gets to report a reader's failure and stop this task. */
    private static final long PATIENCE_MILLIS = 10_000;

    private final Host host;
    private final @Nullable ErrorPort errors;
    private final Layout input;
    private final Outflow output;
    private final Row row = new Row();
    private boolean hasRow;

    Track(Host host) {
        this.host = host;
        input = Config.input(host, 0);
        output = new Outflow(host, 0);
        errors = ErrorPort.isOn(host) ? new ErrorPort(host) : null;
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        if (errors == null) {
            follow(unit);
            return;
        }
        try (Scratch forRows = unit.scratch.another();
                Scratch forErrors = unit.scratch.another()) {
            errors.spool(forRows, forErrors);
            follow(unit);
        }
    }

    private void follow(Unit unit) throws IOException, InterruptedException {
        hasRow = read();
        Scan.Scanned scanned = unit.published(Config.required(host, Attributes.SLOT), Scan.Scanned.class);
        if (errors != null) {
            errors.pass(scanned);
        }
        Ledger ledger = scanned == null ? compare(unit) : count(scanned);
        for (int port : host.outputs().keySet()) {
            host.close(port);
        }
        ledger.keep();
    }

    private boolean read() throws IOException, InterruptedException {
        return errors == null ? host.read(0, row) : errors.readGood(row);
    }

    private Ledger count(Scan.Scanned scanned) throws IOException, InterruptedException {
        scanned.ledger().pass((record, position, slice) -> {
            requireRow(true);
            scanned.files().complete(record, row, input);
            output.write(row, position, slice);
            hasRow = read();
        });
        requireRow(false);
        scanned.files().close();
        // Windows keeps a file that the reader has open. It goes with the run's other files then.
        scanned.extract().toFile().delete();
        return scanned.ledger();
    }

    private void requireRow(boolean expected) throws InterruptedException {
        if (hasRow != expected) {
            throw miscounted();
        }
    }

    /** A reader that fails ends its outputs before it says why. This waits, so that its error is the one reported. */
    static TaskException miscounted() throws InterruptedException {
        Thread.sleep(PATIENCE_MILLIS);
        return new TaskException("The reader did not give one row for each record. Run the original graph.");
    }

    private Ledger compare(Unit unit) throws IOException, InterruptedException {
        Ledger ledger = new Ledger(unit, host);
        try (Scratch scratch = unit.scratch.another()) {
            Rows rows = new Rows(scratch, Scratch.TEMPORARY);
            for (; hasRow; hasRow = read()) {
                // With another seed, no row can pass for the record that has the same bytes.
                ledger.add(Hash.of(~ledger.seed(), row.data, 0, row.length));
                rows.add(row);
            }
            Ports.drain(host, errors == null ? 1 : 2, Integer.MAX_VALUE);
            ledger.choose();
            ledger.pass((record, position, slice) -> output.write(rows.get(record, row), position, slice));
        }
        return ledger;
    }
}
