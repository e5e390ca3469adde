package org.trefoil.incremental.technique;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.delta.Deltas;
import org.trefoil.incremental.delta.Feed;
import org.trefoil.incremental.delta.PushProjectionsUp;
import org.trefoil.incremental.delta.RegionDelta;
import org.trefoil.incremental.delta.SemijoinReach;
import org.trefoil.incremental.delta.SemijoinReach.Reach;
import org.trefoil.incremental.region.Region;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;

/** The delta rules on one region, with as much of Magic Updates as the strategy asks for. */
record RegionRules(Strategy strategy, Deltas deltas, Region region, SemijoinReach reach) {
    /** @param stateless whether no cache can stand in for a semijoin that cannot be pushed */
    static RegionRules of(FullLoad load, Strategy strategy, Region region, int phase, boolean stateless) {
        Deltas deltas = Deltas.of(load.lifter(), phase, load.names());
        Region prepared = strategy == Strategy.PUSHUP
                ? region.rewritten(
                        new PushProjectionsUp(deltas, region, load.names().of("kept")))
                : region;
        Reach reach = switch (strategy) {
            case CLASSIC -> Reach.NONE;
            case SAFE, PUSHUP -> Reach.LAST_KEY;
            case AUTO, MAGIC, CACHED -> stateless ? Reach.PARTS_OF_KEYS : Reach.WHOLE_KEYS;
        };
        return new RegionRules(strategy, deltas, prepared, new SemijoinReach(prepared, reach));
    }

    String choice() {
        return (strategy.derivesEverywhere() ? strategy : Strategy.MAGIC).text();
    }

    /** The changes of each exit. */
    List<Flow> run(Function<Flow, Feed> feeds, Function<Step, List<Flow>> cheaper) {
        Map<Flow, Feed> entries = new LinkedHashMap<>();
        for (Flow entry : region.entries().keySet()) {
            Feed feed = feeds.apply(entry);
            entries.put(entry, strategy == Strategy.CLASSIC ? RegionDelta.bothStates(deltas, entry, feed) : feed);
        }
        return new RegionDelta(deltas, region, reach, entries).exits(cheaper);
    }
}
