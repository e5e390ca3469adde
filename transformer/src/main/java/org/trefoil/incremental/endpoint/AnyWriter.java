package org.trefoil.incremental.endpoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.Effects;
import org.trefoil.component.Place;
import org.trefoil.component.Writers;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.incremental.FullLoad;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.settings.Target.Mode;

/** A writer that has no declaration of changes, and no table. */
record AnyWriter(FullLoad load, Step writer) implements Target {
    @Override
    public Step whole() {
        boolean replaces = load.settings()
                .target(load.graph(), writer.node().id())
                .flatMap(declared -> declared.mode())
                .equals(Optional.of(Mode.REPLACE));
        return replaces ? writer.as(writer.node().without("append")) : writer;
    }

    @Override
    public Optional<Map<String, String>> fileFormat() {
        Node node = whole().node();
        boolean local = node.resolved("fileURL")
                .filter(url -> !url.matches("-|.*[#$].*"))
                .flatMap(load.graph().project()::localPath)
                .isPresent();
        if (!local || !Writers.isPrintable(whole()) || !Writers.startsAnew(node)) {
            return Optional.empty();
        }
        Map<String, String> format = Writers.format(node);
        format.put(Attributes.FILE, node.raw("fileURL").orElseThrow());
        node.raw("makeDirs").ifPresent(raw -> format.put(Attributes.MAKE_DIRS, raw));
        return Optional.of(format);
    }

    /** Only a plain file that the graph does not read again may get its rows in another order. */
    @Override
    public OrderNeed order() {
        return Writers.isPlain(writer.node()) && !mayBeRead() ? OrderNeed.AS_SORTED : OrderNeed.EXACT;
    }

    private boolean mayBeRead() {
        EffectFinder finder = new EffectFinder(load.graph());
        List<Place> read = new ArrayList<>();
        load.graph().resources(Resource.Kind.LOOKUP_TABLE).stream()
                .flatMap(table -> table.raw("fileURL").stream())
                .forEach(url -> read.addAll(finder.places(url)));
        for (Step step : load.plan().steps()) {
            if (step.node().phase() != writer.node().phase()) {
                Effects effects = finder.of(step);
                read.addAll(effects.unknown().isPresent() ? List.of(Place.EVERYTHING) : effects.reads());
            }
        }
        return finder.places(writer.node().raw("fileURL").orElse("")).stream()
                .anyMatch(written -> read.stream().anyMatch(written::mayOverlap));
    }
}
