package org.trefoil.runtime.join;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.host.Signs;
import org.trefoil.runtime.store.Index;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** Passes each row whose key is in one of several sets, once and in order. The others go to output 1. */
public final class Semijoin {
    private final Host host;
    private final List<KeyPair> keys;
    private final boolean nullsMatch;
    private final @Nullable Signs signs;
    private final @Nullable Fields matched;
    private final @Nullable Fields unmatched;
    private final Row row = new Row();
    private final Row part = new Row();

    public Semijoin(Host host) {
        this.host = host;
        Config.limitPorts(host, Integer.MAX_VALUE, 2);
        Layout input = Config.input(host, 0);
        keys = KeyPair.of(host);
        nullsMatch = Config.flag(host, Attributes.NULLS_MATCH);
        signs = Signs.ifTagged(host, input);
        unmatched = host.outputs().containsKey(1) ? Fields.making(input, Config.output(host, 1)) : null;
        matched = unmatched == null || host.outputs().containsKey(0)
                ? Fields.making(input, Config.output(host, 0))
                : null;
    }

    public void run(Scratch scratch) throws IOException, InterruptedException {
        Index[] sets = new Index[keys.size()];
        for (int i = 0; i < sets.length; i++) {
            sets[i] = readSet(i + 1, keys.get(i), scratch);
        }
        while (host.read(0, row)) {
            boolean passes = signs != null && !signs.isPreserved(row);
            for (int i = 0; i < sets.length && !passes; i++) {
                passes = sets[i].find(keys.get(i).left().key(row, part)) >= 0;
            }
            Fields output = passes ? matched : unmatched;
            if (output != null) {
                host.write(passes ? 0 : 1, output.copy(row, part.clear()));
            }
        }
    }

    private Index readSet(int port, KeyPair key, Scratch scratch) throws IOException, InterruptedException {
        Index set = new Index(scratch, new Rows(scratch, Scratch.TEMPORARY));
        while (host.read(port, row)) {
            if (nullsMatch || !key.right().hasNull(row)) {
                set.intern(key.right().key(row, part));
            }
        }
        return set;
    }
}
