package org.trefoil.runtime.join;

import java.io.IOException;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Index;

/** The next few rows of an input, as many as an {@link Index} can expect. */
final class Batch {
    private static final int MOST_BYTES = 1 << 16;

    final Row[] rows = new Row[Index.BATCH];
    int size;

    private final Host host;
    private final int port;
    private boolean ended;

    Batch(Host host, int port) {
        this.host = host;
        this.port = port;
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new Row();
        }
    }

    /** Returns false if no row was left. */
    boolean read() throws IOException, InterruptedException {
        size = 0;
        for (int bytes = 0; !ended && size < rows.length && bytes < MOST_BYTES; ) {
            ended = !host.read(port, rows[size]);
            bytes += ended ? 0 : rows[size++].length;
        }
        return size > 0;
    }
}
