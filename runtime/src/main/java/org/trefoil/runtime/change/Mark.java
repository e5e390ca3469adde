package org.trefoil.runtime.change;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.host.Signs;
import org.trefoil.runtime.store.Bag;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** Gives the changes on input 1, and then today's rows without the inserted ones, tagged as preserved. */
public final class Mark {
    private static final int CHANGES = 1;

    private final Host host;
    private final Fields today;
    private final @Nullable Fields changed;
    private final Signs signs;

    public Mark(Host host) {
        this.host = host;
        Config.limitPorts(host, CHANGES + 1, 1);
        Layout output = Config.output(host, 0);
        today = Fields.makingAllBut(host, Attributes.TAG, "string", Config.input(host, 0), output);
        Layout changes = host.inputs().get(CHANGES);
        changed = changes == null ? null : Fields.makingAllBut(host, Attributes.TAG, "string", changes, output);
        signs = new Signs(host, changes == null ? output : changes);
    }

    public void run(Scratch scratch) throws IOException, InterruptedException {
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
