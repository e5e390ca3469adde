package org.trefoil.runner;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.document.Node;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Schema;

/**
 * The engine's edges carry bytes, so a null can arrive in a field that allows none. A node that decodes the row then
 * sees the field's default, or fails.
 */
final class ForbiddenNulls {
    private static final Set<String> BLIND =
            Set.of("SIMPLE_COPY", "CONCATENATE", "SIMPLE_GATHER", "TRASH", "CLOVER_WRITER");
    private static final Set<String> PASSING_BYTES = Set.of("EXT_FILTER", "PARTITION");

    private final boolean blind;
    private final boolean passesBytes;
    private final IdentityHashMap<Object[], Object[]> arrived = new IdentityHashMap<>();

    ForbiddenNulls(Node node) {
        Task task = Task.of(node.type(), node.resolved(Attributes.TASK).orElse(null));
        blind = task == null ? BLIND.contains(node.type()) : task.onlyRoutes();
        passesBytes = PASSING_BYTES.contains(node.type());
    }

    /** The rows of an input as the node sees them. */
    List<Object[]> seen(List<Object[]> rows, Schema record) {
        int[] strict = IntStream.range(0, record.fields().size())
                .filter(field -> !record.fields().get(field).nullable())
                .toArray();
        if (!blind && strict.length > 0) {
            RowType type = new RowType(record);
            rows.replaceAll(row -> withDefaults(row, strict, type));
        }
        return rows;
    }

    private Object[] withDefaults(Object[] row, int[] strict, RowType type) {
        Object[] seen = row;
        for (int field : strict) {
            if (row[field] == null) {
                seen = seen.clone();
                seen[field] = type.store(field, null);
            }
        }
        if (passesBytes && seen != row) {
            arrived.put(seen, row);
        }
        return seen;
    }

    /** Gives the rows of an output their nulls back, if the node only looked at them. */
    void restore(List<Object[]> rows) {
        if (!arrived.isEmpty()) {
            rows.replaceAll(row -> arrived.getOrDefault(row, row));
        }
    }
}
