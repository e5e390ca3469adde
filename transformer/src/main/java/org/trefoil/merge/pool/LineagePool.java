package org.trefoil.merge.pool;

import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.pool.Region.Port;
import org.trefoil.merge.rules.Search;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** Marks each row with its lineage, widens the keys by it, and splits the results. */
final class LineagePool extends Pool {
    private final Field lineage;
    private final Set<Vertex> ascending;

    /** @param ascending the grouping vertices whose input is known to ascend */
    LineagePool(Region region, PoolSteps poolSteps, Search search, Set<Vertex> ascending) {
        super(region, poolSteps, search);
        this.lineage = Lineages.field(
                "lineage",
                FieldType.INTEGER,
                region.vertices().map(Vertex::step).toList());
        this.ascending = ascending;
    }

    @Override
    Step adapt(int stage, Step step) {
        return border.isRowWise(stage)
                ? Lineages.carrying(step, lineage, lifter)
                : Lineages.separated(
                        step, lineage, ascending.containsAll(region.stages().get(stage)), lifter);
    }

    @Override
    Link enter(Port entry, Outlet expected) {
        return poolSteps.pool(arriving(entry), expected, lineage, needsBlocks(entry));
    }

    @Override
    Map<Integer, Link> leave(Link rows, SortedMap<Integer, Outlet> wanted) {
        return poolSteps.split(rows, lineage, region.lineages(), wanted);
    }

    @Override
    Link leaveTogether(Link rows, Outlet wanted) {
        return poolSteps.narrow("Drop lineage", rows, wanted);
    }
}
