package org.trefoil.runtime.slice;

import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Hash;

/** A small number for a key. Keys that share one are computed anew together, which costs time and changes no result. */
final class KeyHash {
    static final int BITS = 24;

    private final Fields fields;
    private final Row bytes = new Row();

    KeyHash(Layout layout, String key) {
        fields = new Fields(layout, Config.items(key), Attributes.KEY);
    }

    int of(Row row) {
        return ofBytes(fields.key(row, bytes));
    }

    static int ofBytes(Row key) {
        return (int) (Hash.of(BITS, key.data, 0, key.length) >>> (Long.SIZE - BITS));
    }
}
