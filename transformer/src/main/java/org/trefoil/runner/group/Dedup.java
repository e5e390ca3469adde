package org.trefoil.runner.group;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.key.RowKey;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.Keys;

/** DEDUP. Port 1 gets the rows that are not kept. */
public final class Dedup {
    private enum Keep {
        FIRST,
        LAST,
        UNIQUE
    }

    private final Keep keep;
    private final int most;

    private Dedup(Keep keep, int most) {
        this.keep = keep;
        this.most = most;
    }

    public static Component create(Setup setup) {
        setup.ports(1, 1, 1, 2).requireSameRecords();
        Attributes attributes = setup.attributes();
        Schema schema = setup.input(0);
        List<KeyField> key = Keys.directed(attributes.text("dedupKey").orElse(""), schema);
        boolean equalNulls = attributes.flag("equalNULL", true);
        Dedup dedup = new Dedup(attributes.choice("keep", Keep.FIRST), attributes.integer("noDupRecord", 1));
        if (dedup.most < 1) {
            throw new Failure("noDupRecord is not positive");
        }
        if (attributes.flag("sorted", true) || key.isEmpty()) {
            RowOrder order = new RowOrder(schema, key, equalNulls);
            return ports -> order.directedRuns(ports.input(0)).forEach(group -> dedup.writeGroup(group, ports));
        }
        RowKey hashed = new RowKey(schema, Keys.namesOf(key));
        return ports -> dedup.writeUnsorted(row -> hashed.group(row, equalNulls), ports);
    }

    private void writeGroup(List<Object[]> group, Ports ports) {
        for (int i = 0; i < group.size(); i++) {
            boolean kept = switch (keep) {
                case FIRST -> i < most;
                case LAST -> i >= group.size() - most;
                case UNIQUE -> group.size() == 1;
            };
            ports.write(kept ? 0 : 1, group.get(i));
        }
    }

    /** A row is rejected as soon as its fate is known, which fixes the order on port 1. */
    private void writeUnsorted(Function<Object[], Object> groupOf, Ports ports) {
        Map<Object, List<Object[]>> groups = new LinkedHashMap<>(16, 0.75f, keep == Keep.LAST);
        for (Object[] row : ports.input(0)) {
            List<Object[]> group = groups.computeIfAbsent(groupOf.apply(row), key -> new ArrayList<>(1));
            group.add(row);
            int seen = group.size();
            if (keep == Keep.FIRST) {
                ports.write(seen <= most ? 0 : 1, row);
            } else if (keep == Keep.LAST && seen > most) {
                ports.write(1, group.get(seen - most - 1));
            } else if (keep == Keep.UNIQUE && seen > 1) {
                ports.writeAll(1, seen == 2 ? group : group.subList(seen - 1, seen));
            }
        }
        for (List<Object[]> group : groups.values()) {
            if (keep == Keep.LAST || (keep == Keep.UNIQUE && group.size() == 1)) {
                ports.writeAll(0, group.subList(Math.max(0, group.size() - most), group.size()));
            }
        }
    }
}
