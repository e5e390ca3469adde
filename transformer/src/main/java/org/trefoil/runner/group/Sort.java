package org.trefoil.runner.group;

import java.text.Collator;
import java.util.List;
import java.util.Optional;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.Keys;

/** EXT_SORT and FAST_SORT. The sort is stable. */
public final class Sort {
    private Sort() {}

    public static Component create(Setup setup) {
        setup.ports(1, 1, 1, Setup.ANY).requireSameRecords();
        Attributes attributes = setup.attributes();
        attributes.ignore("numberOfTapes", "sorterInitialCapacity", "bufferCapacity", "tmpDirs");
        attributes.ignore("runSize", "maxOpenFiles", "concurrencyLimit", "readBuffers", "tapeBufferSize");
        attributes.ignore("estimatedRecordCount", "avgRecordSize", "maxMemory", "inMemoryOnly", "compress");
        Schema schema = setup.input(0);
        List<KeyField> key = Keys.sortKey(
                attributes.required("sortKey"), attributes.text("sortOrder").orElse(null), schema);
        int strength = attributes.flag("caseSensitive", true) ? Collator.TERTIARY : Collator.SECONDARY;
        Optional<Collator> collator = attributes.text("locale").map(RowOrder::collator);
        collator.ifPresent(found -> found.setStrength(strength));
        RowOrder order = new RowOrder(schema, key, true, collator.orElse(null));
        return ports -> ports.broadcast(ports.input(0).stream().sorted(order).toList());
    }
}
