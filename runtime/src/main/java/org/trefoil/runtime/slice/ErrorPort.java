package org.trefoil.runtime.slice;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/**
 * The error rows of a scanned reader, on their way through a {@link Track}. They tell which records are bad, and get the
 * numbers and names that these have in the reader's own files.
 */
final class ErrorPort {
    private static final int PORT = 1;

    // The fields of an error row. The last is optional.
    private static final int RECORD = 0;
    private static final int FIELD = 1;
    private static final int TEXT = 2;
    private static final int MESSAGE = 3;
    private static final int FILE = 4;

    private final Host host;
    private final Layout layout;
    private final Row row = new Row();
    private final Row[] fields;
    private @Nullable Rows good;
    private @Nullable Rows bad;
    private long nextGood;

    ErrorPort(Host host) {
        this.host = host;
        layout = Config.input(host, PORT);
        Config.output(host, PORT);
        fields = new Row[layout.names().size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = new Row();
        }
    }

    static boolean isOn(Host track) {
        return Config.flag(track, Attributes.ERROR_PORT);
    }

    /** Passes both kinds of row on as they come, the good ones to the output behind that of the error rows. */
    static void bypass(Host track) throws IOException, InterruptedException {
        Ports.atOnce(track, List.of(forwarding(track, 0, PORT + 1), forwarding(track, PORT, PORT)));
    }

    private static Callable<Long> forwarding(Host track, int input, int output) {
        return () -> {
            Ports.forward(track, input, output, false);
            return 0L;
        };
    }

    /** Reads both ports of the reader to their ends, at once so that neither can block it. */
    void spool(Scratch forRows, Scratch forErrors) throws IOException, InterruptedException {
        good = new Rows(forRows, Scratch.TEMPORARY);
        bad = new Rows(forErrors, Scratch.TEMPORARY);
        Ports.atOnce(host, List.of(spooling(0, good), spooling(PORT, bad)));
    }

    private Callable<Long> spooling(int port, Rows to) {
        return () -> {
            Row next = new Row();
            while (host.read(port, next)) {
                to.add(next);
            }
            return to.size();
        };
    }

    /** As {@link Host#read}, for the spooled rows of the reader's first port. */
    boolean readGood(Row into) throws IOException {
        if (nextGood == requireNonNull(good).size()) {
            return false;
        }
        good.get(nextGood++, into);
        return true;
    }

    /** @param scanned null if the reader has read its own files */
    void pass(Scan.@Nullable Scanned scanned) throws IOException, InterruptedException {
        Rows errors = requireNonNull(bad);
        if (scanned != null
                && requireNonNull(good).size() + errors.size()
                        != scanned.ledger().chosenCount()) {
            throw Track.miscounted();
        }
        int record = -1;
        long number = 0;
        for (long i = 0; i < errors.size(); i++) {
            errors.get(i, row);
            if (scanned != null) {
                split();
                long stated = layout.decode(RECORD, fields[RECORD]) instanceof Number value ? value.longValue() : 0;
                do {
                    record = scanned.ledger().chosenAfter(record);
                } while (++number < stated && record >= 0);
                if (number != stated || record < 0) {
                    throw Track.miscounted();
                }
                scanned.ledger().reject(record);
                relocate(
                        stated,
                        scanned.files().numberInFile(record),
                        scanned.files().fileName(record));
            }
            host.write(PORT, row);
        }
    }

    private void split() {
        int start = 0;
        for (int i = 0; i < fields.length; i++) {
            int end = layout.end(i, row, start);
            fields[i].clear().add(row.data, start, end);
            start = end;
        }
    }

    private void relocate(long stated, int number, String file) {
        boolean wide = layout.type(RECORD).equals("long");
        layout.encode(RECORD, wide ? (Object) Long.valueOf(number) : (Object) Integer.valueOf(number), row.clear());
        row.add(fields[FIELD]).add(fields[TEXT]);
        if (stated == number) {
            row.add(fields[MESSAGE]);
        } else {
            layout.encode(MESSAGE, message(stated, number, file), row);
        }
        if (fields.length > FILE) {
            layout.encode(FILE, file, row);
        }
    }

    private String message(long stated, int number, String file) {
        String message = text(MESSAGE);
        String place = place(stated);
        int at = message.indexOf(place);
        // The engine hides all that it takes for the password in a URL, which may include the place.
        if (at < 0 && message.contains(":***@")) {
            return message;
        }
        if (at < 0 || at != message.lastIndexOf(place) || text(TEXT).contains(place)) {
            throw new TaskException(
                    "The reader's message on bad record " + number + (file.isEmpty() ? "" : " of " + file)
                            + " does not name that record just once, so it cannot be renumbered. Run the original graph.");
        }
        return message.substring(0, at) + place(number) + message.substring(at + place.length());
    }

    private String place(long record) {
        return " in record " + record + ", field " + text(FIELD) + " (";
    }

    private String text(int field) {
        return String.valueOf(layout.decode(field, fields[field]));
    }
}
