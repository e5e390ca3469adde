package org.trefoil.verify;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The tables of an H2 file. Those that only the rewritten graphs make hold their state, and do not count.
 *
 * @param replaced the SQL of the writers that are declared to replace their table's rows
 */
record DatabaseTarget(H2File database, String replaced) implements Target {
    @Override
    public Order order() {
        return Order.NONE;
    }

    @Override
    public void clear(Sandbox original) throws IOException {
        if (replaced.isEmpty()) {
            return;
        }
        for (H2File.Table table : in(original).tables()) {
            if (table.isNamedIn(replaced)) {
                in(original).replaceRows(table, List.of());
            }
        }
    }

    @Override
    public Map<String, TargetContent> expected(Sandbox sandbox) throws IOException {
        Map<String, TargetContent> tables = new TreeMap<>();
        for (H2File.Table table : in(sandbox).tables()) {
            tables.put(
                    "table " + table.schema() + "." + table.name() + " of "
                            + database.base().getFileName(),
                    new TargetContent(table.columns(), in(sandbox).rows(table), "|", Optional.empty()));
        }
        return tables;
    }

    @Override
    public Map<String, TargetContent> actual(
            Sandbox rewritten, Map<String, TargetContent> expected, Optional<Map<String, TargetContent>> previous)
            throws IOException {
        Map<String, TargetContent> tables = expected(rewritten);
        tables.keySet().retainAll(expected.keySet());
        return tables;
    }

    private H2File in(Sandbox sandbox) {
        return database.at(sandbox.of(database.base()));
    }
}
