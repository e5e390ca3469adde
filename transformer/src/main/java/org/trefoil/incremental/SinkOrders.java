package org.trefoil.incremental;

import java.util.ArrayList;
import java.util.List;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.Effects;
import org.trefoil.component.Place;
import org.trefoil.component.Writers;
import org.trefoil.document.Resource;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;

/** What order a sink needs. Only a replaced table, or a plain file that the graph does not read again, may get its rows in another. */
final class SinkOrders {
    private final Workshop shop;
    private final Plan plan;
    private final Tables tables;

    SinkOrders(Workshop shop, Plan plan, Tables tables) {
        this.shop = shop;
        this.plan = plan;
        this.tables = tables;
    }

    OrderNeed of(Step sink) {
        if (Ends.changeFiles(shop, sink).isPresent() || Ends.discards(sink) || tables.isReplaced(sink)) {
            return OrderNeed.NONE;
        }
        return Writers.isPlain(sink.node()) && !mayBeRead(sink) ? OrderNeed.AS_SORTED : OrderNeed.EXACT;
    }

    private boolean mayBeRead(Step writer) {
        EffectFinder finder = new EffectFinder(shop.graph());
        List<Place> read = new ArrayList<>();
        shop.graph().resources(Resource.Kind.LOOKUP_TABLE).stream()
                .flatMap(table -> table.raw("fileURL").stream())
                .forEach(url -> read.addAll(finder.places(url)));
        for (Step step : plan.steps()) {
            if (step.node().phase() != writer.node().phase()) {
                Effects effects = finder.of(step);
                read.addAll(effects.unknown().isPresent() ? List.of(Place.EVERYTHING) : effects.reads());
            }
        }
        return finder.places(writer.node().raw("fileURL").orElse("")).stream()
                .anyMatch(written -> read.stream().anyMatch(written::mayOverlap));
    }
}
