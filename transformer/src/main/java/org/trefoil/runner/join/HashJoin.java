package org.trefoil.runner.join;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.join.JoinOutput.JoinType;
import org.trefoil.runner.key.RowKey;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.JoinKeys;

/** EXT_HASH_JOIN. Unmatched slaves of a full outer join come last, in their own order; the engine's is arbitrary. */
public final class HashJoin implements Component {
    private final JoinType type;
    private final boolean slaveDuplicates;
    private final List<RowKey> driverKeys = new ArrayList<>();
    private final List<RowKey> slaveKeys = new ArrayList<>();
    private final JoinOutput output;

    public HashJoin(Setup setup) {
        setup.ports(2, Setup.ANY, 1, 2);
        Attributes attributes = setup.attributes();
        attributes.ignore("hashTableSize");
        type = attributes.choice(
                "joinType", attributes.flag("leftOuterJoin", false) ? JoinType.LEFTOUTER : JoinType.INNER);
        slaveDuplicates = attributes.flag("slaveDuplicates", false);
        String override = attributes.text("slaveOverrideKey").orElse(null);
        for (JoinKey key : JoinKeys.hash(attributes.required("joinKey"), override, setup.inputs())) {
            driverKeys.add(new RowKey(setup.input(0), key.driver()));
            slaveKeys.add(new RowKey(setup.input(driverKeys.size()), key.slave()));
        }
        output = new JoinOutput(setup, setup.inputs());
    }

    @Override
    public void run(Ports ports) {
        List<Map<Object, List<Object[]>>> tables = new ArrayList<>();
        for (RowKey key : slaveKeys) {
            Map<Object, List<Object[]>> table = key.groups(ports.input(tables.size() + 1), false);
            table.replaceAll((value, rows) -> slaveDuplicates || rows.size() == 1 ? rows : rows.subList(0, 1));
            tables.add(table);
        }
        Set<List<Object[]>> matched = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object[] driver : ports.input(0)) {
            List<List<Object[]>> sides = new ArrayList<>();
            sides.add(Collections.singletonList(driver));
            boolean complete = true;
            for (int slave = 0; slave < tables.size(); slave++) {
                List<Object[]> rows =
                        tables.get(slave).get(driverKeys.get(slave).of(driver));
                complete &= rows != null;
                sides.add(rows == null ? JoinOutput.MISSING : rows);
            }
            if (type == JoinType.FULLOUTER) {
                matched.addAll(sides.subList(1, sides.size()));
            }
            if (complete || type != JoinType.INNER) {
                output.write(sides, ports);
            } else {
                ports.write(1, driver);
            }
        }
        for (int slave = 0; type == JoinType.FULLOUTER && slave < tables.size(); slave++) {
            List<List<Object[]>> sides = new ArrayList<>(Collections.nCopies(tables.size() + 1, JoinOutput.MISSING));
            for (List<Object[]> rows : tables.get(slave).values()) {
                if (!matched.contains(rows)) {
                    sides.set(slave + 1, rows);
                    output.write(sides, ports);
                }
            }
        }
    }
}
