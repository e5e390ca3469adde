package org.trefoil.merge.pool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.trefoil.component.Joins;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.pool.PoolSteps.Rows;
import org.trefoil.merge.pool.Region.Port;
import org.trefoil.merge.rules.Search;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.Keys;

/** Treats the rows of all lineages as one body of data, and gives each lineage the whole result. */
final class IntegratedPool extends Pool {
    IntegratedPool(Region region, PoolSteps poolSteps, Search search) {
        super(region, poolSteps, search);
    }

    @Override
    Step adapt(int stage, Step step) {
        return step;
    }

    /** Rows that several lineages draw from one link count once. */
    @Override
    Link enter(Port entry, Outlet expected) {
        List<Rows> sources = region.links(entry).stream()
                .distinct()
                .map(link -> new Rows(link, expected))
                .toList();
        return sources.size() == 1
                ? sources.get(0).link()
                : poolSteps.passing("CONCATENATE", "Pool", Map.of(), sources);
    }

    /** Streams that were sorted each by itself are no longer so together. */
    @Override
    Link prepare(Port input, Link rows) {
        Step step = region.first(input.stage()).step();
        if (!Ordering.needsSortedInput(step) || followsSort(input)) {
            return rows;
        }
        List<KeyField> key = step.operator() instanceof Operator.Join
                ? Joins.mergeOrder(step).get(input.number())
                : step.commonKey().orElseThrow().get(input.number()).stream()
                        .map(field -> direction(step, field))
                        .toList();
        return poolSteps.sort(
                "Sort pooled rows", new Rows(rows, step.input(input.number()).outlet()), key);
    }

    private static KeyField direction(Step step, String field) {
        boolean descending = step.node().resolved("order").orElse("").equalsIgnoreCase("desc")
                || Stream.of("dedupKey", "key")
                        .flatMap(key -> step.node().unescaped(key).stream())
                        .flatMap(key -> Keys.directed(key, step.input(0).schema()).stream())
                        .anyMatch(key -> key.name().equals(field) && key.descending());
        return new KeyField(field, descending ? KeyField.Direction.DESCENDING : KeyField.Direction.ASCENDING);
    }

    private boolean followsSort(Port input) {
        return border.feeder(input)
                .filter(above -> region.first(above.stage()).operator() instanceof Operator.Sort
                        || Ordering.needsSortedInput(region.first(above.stage()).step())
                        || followsSort(new Port(above.stage(), 0)))
                .isPresent();
    }

    @Override
    Map<Integer, Link> leave(Link rows, SortedMap<Integer, Outlet> wanted) {
        Map<Integer, Link> all = new LinkedHashMap<>();
        wanted.keySet().forEach(lineage -> all.put(lineage, rows));
        return all;
    }

    @Override
    Link leaveTogether(Link rows, Outlet wanted) {
        return rows;
    }
}
