package org.trefoil.runtime;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives the changes on input 1, and then today's rows without the inserted ones, tagged as preserved. */
final class Mark {
    private static final int CHANGES = 1;

    private final Host host;
    private final Fields today;
    private final @Nullable Fields changed;
    private final Signs signs;

    Mark(Host host) {
        this.host = host;
        Config.limitPorts(host, CHANGES + 1, 1);
        Layout output = Config.output(host, 0);
        today = Fields.makingAllBut(host, Attributes.TAG, "string", Config.input(host, 0), output);
        Layout changes = host.inputs().get(CHANGES);
        changed = changes == null ? null : Fields.makingAllBut(host, Attributes.TAG, "string", changes, output);
        signs = new Signs(host, changes == null ? output : changes);
    }

    void run(Scratch scratch) throws IOException, InterruptedException {
        Rows inserted = new Rows(scratch, Scratch.TEMPORARY);
        Row row = new Row();
        Row part = new Row();
        while (changed != null && host.read(CHANGES, row)) {
            int sign = signs.of(row);
            if (sign == Signs.INSERTED) {
                inserted.add(changed.key(row, part));
            }
            host.write(0, signs.append(sign, changed.copy(row, part.clear())));
        }
        Bag unfound = new Bag(scratch, inserted);
        while (host.read(0, row)) {
            if (unfound.left() == 0 || !unfound.take(unfound.kindOf(today.key(row, part)))) {
                host.write(0, signs.append(Signs.PRESERVED, today.copy(row, part.clear())));
            }
        }
    }
}
