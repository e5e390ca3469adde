package org.trefoil.merge.pool;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.trefoil.component.Widening;
import org.trefoil.emit.CtlText;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.pool.PoolSteps.Rows;
import org.trefoil.merge.pool.Region.Port;
import org.trefoil.merge.rules.Search;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKeys;
import org.trefoil.schema.keys.KeyField;

/**
 * Processes each distinct row once, and joins the results back to all rows, so duplicates and order stay. It works by
 * sorting, and so needs no memory for the rows.
 *
 * <pre>
 * pool, number, sort by content -+- dedup, the stages -+- join, sort by number, split
 *                                +---------------------+
 * </pre>
 */
final class SemijoinPool extends Pool {
    private final Field lineage;
    private final Field content;
    private final Field number;
    private @Nullable Link sorted;

    SemijoinPool(Region region, PoolSteps poolSteps, Search search) {
        super(region, poolSteps, search);
        List<Step> steps = region.vertices().map(Vertex::step).toList();
        lineage = Lineages.field("lineage", FieldType.INTEGER, steps);
        content = Lineages.field("row_content", FieldType.STRING, steps);
        number = Lineages.field("row_number", FieldType.LONG, steps);
    }

    @Override
    Step adapt(int stage, Step step) {
        return Lineages.carrying(step, content, lifter);
    }

    @Override
    Link enter(Port entry, Outlet expected) {
        Schema own = arriving(entry).get(0).schema();
        Link pooled = poolSteps.pool(arriving(entry), Outlet.of(Widening.record(own, List.of(lineage))), lineage, true);
        Link numbered = poolSteps.reformat(
                "Number rows",
                Rows.of(pooled),
                Outlet.of(own.plus(own.name() + "_numbered", List.of(content, number, lineage))),
                "long rows = 0;\n",
                CtlText.textFunction("content", own, own.fieldNames()),
                CtlText.transform(
                        CtlText.COPY,
                        "$out.0." + content.name() + " = content();",
                        "$out.0." + number.name() + " = rows++;",
                        "return OK;"));
        sorted = poolSteps.sort("Sort by content", Rows.of(numbered), List.of(KeyField.ascending(content.name())));
        Link distinct = poolSteps.passing(
                "DEDUP", "Each row once", Map.of("dedupKey", content.name()), List.of(Rows.of(sorted)));
        return poolSteps.narrow("Drop numbers", distinct, expected);
    }

    /** The results of all rows in their first order, with their lineage last. */
    private Link rejoined(Link results) {
        Schema widened = results.outlet().schema().orElseThrow();
        Schema own = new Schema(
                widened.name(), widened.fields().subList(0, widened.fields().size() - 1), widened.attributes());
        List<KeyField> key = List.of(KeyField.ascending(content.name()));
        String code = CtlText.program(CtlText.transform(
                "$out.0.* = $in.1.*;",
                CtlText.assign(number.name(), 0, number.name()),
                CtlText.assign(lineage.name(), 0, lineage.name()),
                "return ALL;"));
        Vertex join = poolSteps.stock(
                "EXT_MERGE_JOIN",
                "Results for all rows",
                Map.of("joinKey", JoinKeys.printMerge(List.of(key, key)), "slaveDuplicates", "true", "transform", code),
                List.of(Rows.of(requireNonNull(sorted)), Rows.of(results)),
                List.of(Outlet.of(own.plus(own.name() + "_numbered", List.of(number, lineage)))));
        return poolSteps.sort("Restore order", Rows.of(join.output(0)), List.of(KeyField.ascending(number.name())));
    }

    @Override
    Map<Integer, Link> leave(Link rows, SortedMap<Integer, Outlet> wanted) {
        return poolSteps.split(rejoined(rows), lineage, region.lineages(), wanted);
    }

    @Override
    Link leaveTogether(Link rows, Outlet wanted) {
        return poolSteps.narrow("Drop lineage", rejoined(rows), wanted);
    }
}
