package org.trefoil.runtime.slice;

import java.io.IOException;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.state.Unit;

/**
 * A task that sees only the stale slices of a flow. A slice is all rows that stem from one record of a source, or from the
 * groups whose keys have one hash. Each row has its slice and its position in its last field, and rows come in the order of
 * their positions, which is that of the full load.
 */
public interface SliceTask {
    void run(Unit unit) throws IOException, InterruptedException;

    /** Binds the node's fields and attributes. */
    static SliceTask of(Host host) {
        return switch (host.task()) {
            case SCAN -> new Scan(host);
            case TRACK -> new Track(host);
            case ORDER -> new Order(host);
            case INDEX -> new SlaveIndex(host);
            case MEET -> new Meet(host);
            case REGROUP -> new Regroup(host);
            case TOTAL -> new Total(host);
            case PATCH -> new Patch(host);
            case REPLAY -> new Replay(host);
            default -> throw new IllegalArgumentException(host.task() + " follows no slices");
        };
    }

    /** Lets all rows take the original steps: from a track's last output to the last input of a patch or replay. */
    static void bypass(Host host) throws IOException, InterruptedException {
        int read = -1;
        switch (host.task()) {
            case SCAN -> new Scan(host).readAll();
            case TRACK -> {
                if (ErrorPort.isOn(host)) {
                    ErrorPort.bypass(host);
                    return;
                }
                read = 0;
                Ports.forward(host, read, 1, false);
            }
            case PATCH -> {
                read = Holes.bypass(host);
                Patch.bypass(host, read);
            }
            case REPLAY -> {
                read = Holes.bypass(host);
                Ports.forward(host, read, 0, false);
            }
            default -> {}
        }
        Ports.drain(host, 0, Math.max(0, read));
        Ports.drain(host, read + 1, Integer.MAX_VALUE);
    }
}
