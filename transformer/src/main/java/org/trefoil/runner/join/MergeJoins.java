package org.trefoil.runner.join;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.trefoil.runner.code.ErrorActions;
import org.trefoil.runner.code.NodeCode;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.join.JoinOutput.JoinType;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.JoinKeys;
import org.trefoil.schema.keys.KeyField;

/** EXT_MERGE_JOIN and DATA_INTERSECTION: both walk sorted inputs key by key. */
public final class MergeJoins {
    private MergeJoins() {}

    public static Component join(Setup setup) {
        setup.ports(2, Setup.ANY, 1, 2);
        Attributes attributes = setup.attributes();
        attributes.ignore("caseSensitive");
        JoinType old = attributes.flag("leftOuterJoin", false) ? JoinType.LEFTOUTER : JoinType.INNER;
        if (attributes.text("fullOuterJoin").isPresent()) {
            old = attributes.flag("fullOuterJoin", false) ? JoinType.FULLOUTER : JoinType.INNER;
        }
        JoinType type = attributes.choice("joinType", old);
        boolean slaveDuplicates = attributes.flag("slaveDuplicates", true);
        List<RowOrder> orders = new ArrayList<>();
        for (List<KeyField> key : JoinKeys.merge(
                attributes.required("joinKey"),
                attributes.text("slaveOverrideKey").orElse(null),
                attributes.flag("ascendingInputs", true),
                setup.inputs())) {
            orders.add(new RowOrder(setup.input(orders.size()), key, false));
        }
        if (orders.stream().anyMatch(RowOrder::usesLocale)) {
            throw new Refusal("a merge join on text that has a locale");
        }
        JoinOutput output = new JoinOutput(setup, setup.inputs());
        return ports -> walk(orders, ports, sides -> {
            if (type == JoinType.INNER && sides.stream().anyMatch(List::isEmpty)) {
                ports.writeAll(1, sides.get(0));
            } else if (type == JoinType.FULLOUTER || !sides.get(0).isEmpty()) {
                for (int port = 0; port < sides.size(); port++) {
                    List<Object[]> rows = sides.get(port);
                    if (rows.isEmpty()) {
                        sides.set(port, JoinOutput.MISSING);
                    } else if (port > 0 && !slaveDuplicates) {
                        sides.set(port, rows.subList(rows.size() - 1, rows.size()));
                    }
                }
                output.write(sides, ports);
            }
        });
    }

    public static Component intersection(Setup setup) {
        setup.ports(2, 2, 3, 3).requireSameRecord(0, 0).requireSameRecord(1, 2);
        Attributes attributes = setup.attributes();
        JoinKey key = JoinKeys.intersection(
                attributes.required("joinKey"),
                attributes.text("slaveOverrideKey").orElse(null),
                setup.input(0),
                setup.input(1));
        boolean equalNulls = attributes.flag("equalNULL", true);
        boolean duplicates = attributes.flag("keyDuplicates", true);
        List<RowOrder> orders = List.of(
                RowOrder.ascending(setup.input(0), key.driver(), equalNulls),
                RowOrder.ascending(setup.input(1), key.slave(), equalNulls));
        NodeCode script =
                NodeCode.required(setup, "transform", "transformURL", setup.inputs(), List.of(setup.output(1)));
        ErrorActions errors = ErrorActions.of(attributes);
        return ports -> walk(orders, ports, sides -> {
            sides.replaceAll(rows -> duplicates || rows.isEmpty() ? rows : rows.subList(0, 1));
            if (sides.get(0).isEmpty() || sides.get(1).isEmpty()) {
                ports.writeAll(0, sides.get(0));
                ports.writeAll(2, sides.get(1));
                return;
            }
            // The engine resets the output once for a key, and leaves the key at the first skipped pair.
            script.resetOutputs();
            for (Object[] left : sides.get(0)) {
                for (Object[] right : sides.get(1)) {
                    script.inputs(new Object[][] {left, right});
                    if (!errors.accepts(script.code("transform"))) {
                        return;
                    }
                    ports.write(1, script.output(0));
                }
            }
        });
    }

    /** Gives {@code action} each key's rows, as a list for each port that is empty where the key is missing. */
    private static void walk(List<RowOrder> orders, Ports ports, Consumer<List<List<Object[]>>> action) {
        List<Deque<List<Object[]>>> runs = new ArrayList<>();
        for (RowOrder order : orders) {
            runs.add(new ArrayDeque<>(order.sortedRuns(ports.input(runs.size()), runs.size())));
        }
        while (true) {
            List<Integer> lowest = new ArrayList<>();
            for (int port = 0; port < runs.size(); port++) {
                if (runs.get(port).isEmpty()) {
                    continue;
                }
                int known = lowest.isEmpty() ? port : lowest.get(0);
                Object[] knownRow = runs.get(known).getFirst().get(0);
                int sign = known == port
                        ? 0
                        : orders.get(known)
                                .compare(
                                        knownRow,
                                        orders.get(port),
                                        runs.get(port).getFirst().get(0));
                if (sign > 0) {
                    lowest.clear();
                }
                if (sign >= 0) {
                    lowest.add(port);
                }
            }
            if (lowest.isEmpty()) {
                return;
            }
            List<List<Object[]>> sides = new ArrayList<>(Collections.nCopies(runs.size(), List.of()));
            lowest.forEach(port -> sides.set(port, runs.get(port).removeFirst()));
            action.accept(sides);
        }
    }
}
