package org.trefoil.runner.row;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** SIMPLE_COPY, CONCATENATE, SIMPLE_GATHER, MERGE and TRASH: they move rows and change none. */
public final class Routing {
    private Routing() {}

    public static Component copy(Setup setup) {
        setup.ports(1, 1, 1, Setup.ANY);
        return concatenate(setup);
    }

    /** Also SIMPLE_GATHER, which promises no order. */
    public static Component concatenate(Setup setup) {
        setup.ports(1, Setup.ANY, 1, Setup.ANY).requireSameRecords();
        return ports -> ports.inputs().forEach(ports::broadcast);
    }

    public static Component merge(Setup setup) {
        setup.ports(1, Setup.ANY, 1, 1).requireSameRecords();
        Schema schema = setup.inputs().get(0);
        RowOrder order =
                RowOrder.ascending(schema, Keys.names(setup.attributes().required("mergeKey"), schema), true);
        return ports -> {
            List<List<Object[]>> inputs = ports.inputs();
            int[] next = new int[inputs.size()];
            Comparator<Integer> byHead =
                    Comparator.comparing(port -> inputs.get(port).get(next[port]), order);
            Queue<Integer> open = new PriorityQueue<>(byHead.thenComparing(Comparator.naturalOrder()));
            IntStream.range(0, next.length)
                    .filter(port -> !inputs.get(port).isEmpty())
                    .forEach(open::add);
            while (!open.isEmpty()) {
                int port = open.remove();
                ports.write(0, inputs.get(port).get(next[port]++));
                if (next[port] < inputs.get(port).size()) {
                    open.add(port);
                }
            }
        };
    }

    public static Component trash(Setup setup) {
        setup.ports(1, Setup.ANY, 0, 0);
        Attributes attributes = setup.attributes();
        attributes.ignore("printTrashID", "mode", "charset", "debugAppend", "makeDirs", "compressLevel");
        Optional<String> file = attributes.raw("debugFilename");
        if (attributes.flag("debugPrint", false) && file.isPresent()) {
            throw new Refusal("the attribute debugFilename");
        }
        return ports -> {};
    }
}
