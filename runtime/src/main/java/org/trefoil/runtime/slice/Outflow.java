package org.trefoil.runtime.slice;

import java.io.IOException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;

/** An output whose rows get their place. */
final class Outflow {
    private final Host host;
    private final int port;
    private final Places places;

    Outflow(Host host, int port) {
        this.host = host;
        this.port = port;
        places = new Places(Config.output(host, port));
    }

    /** Changes {@code row}. */
    void write(Row row, Row position, int slice) throws IOException, InterruptedException {
        host.write(port, places.append(position, slice, row));
    }

    void close() throws IOException, InterruptedException {
        host.close(port);
    }
}
