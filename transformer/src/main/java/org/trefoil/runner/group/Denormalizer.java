package org.trefoil.runner.group;

import java.util.ArrayList;
import java.util.List;
import org.trefoil.runner.code.ErrorActions;
import org.trefoil.runner.code.NodeCode;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.KeyField.Direction;
import org.trefoil.schema.keys.Keys;

/** DENORMALIZER. */
public final class Denormalizer {
    private enum Order {
        ASC(Direction.ASCENDING),
        DESC(Direction.DESCENDING),
        IGNORE(Direction.IGNORE),
        AUTO(Direction.AUTO);

        private final Direction direction;

        Order(Direction direction) {
            this.direction = direction;
        }
    }

    private Denormalizer() {}

    public static Component create(Setup setup) {
        setup.ports(1, 1, 1, 1);
        Attributes attributes = setup.attributes();
        Direction fallback = attributes.choice("order", Order.AUTO).direction;
        List<KeyField> key = Keys.directed(attributes.text("key").orElse(""), setup.input(0)).stream()
                .map(field -> field.orElse(fallback))
                .toList();
        RowOrder order = new RowOrder(setup.input(0), key, attributes.flag("equalNULL", true));
        int size = attributes.integer("groupSize", 0);
        boolean incompleteAllowed = attributes.flag("incompleteGroupAllowed", false);
        NodeCode script = NodeCode.required(setup, "denormalize", "denormalizeURL", setup.inputs(), setup.outputs());
        ErrorActions errors = ErrorActions.of(attributes);
        return ports -> {
            List<Object[]> rows = ports.input(0);
            if (size > 0 && rows.size() % size != 0 && !incompleteAllowed) {
                throw new Failure("The last group has fewer than " + size + " rows");
            }
            for (List<Object[]> group : size > 0 ? bySize(rows, size) : order.directedRuns(rows)) {
                for (Object[] row : group) {
                    script.input(0, row);
                    errors.accepts(script.code("append"));
                }
                if (errors.accepts(script.code("transform"))) {
                    ports.write(0, script.output(0));
                }
                script.callIfDefined("clean");
                script.resetOutputs();
            }
        };
    }

    private static List<List<Object[]>> bySize(List<Object[]> rows, int size) {
        List<List<Object[]>> groups = new ArrayList<>();
        for (int start = 0; start < rows.size(); start += size) {
            groups.add(rows.subList(start, start + Math.min(size, rows.size() - start)));
        }
        return groups;
    }
}
