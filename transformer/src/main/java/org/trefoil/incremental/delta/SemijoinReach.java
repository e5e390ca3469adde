package org.trefoil.incremental.delta;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.trefoil.incremental.region.Region;
import org.trefoil.plan.FlowKey;
import org.trefoil.plan.KeyOrigins;
import org.trefoil.plan.Step;

/**
 * Follows the keys of a region back through copied fields. A semijoin cannot pass a step that computes its key, so that
 * step and all before it are computed whole, and serve as a feed.
 */
public final class SemijoinReach {
    /** How far semijoins are pushed. */
    public enum Reach {
        /** Nowhere: every step is computed whole. */
        NONE,
        /** Only behind the last step with a key, where no preserved row is needed. */
        LAST_KEY,
        /** Along keys that are copied whole. */
        WHOLE_KEYS,
        /** Along any copied part of a key, which brings more rows than needed. */
        PARTS_OF_KEYS
    }

    private final Region region;
    private final Reach reach;
    private final Map<Step, String> whole = new LinkedHashMap<>();
    private final Map<List<FlowKey>, List<FlowKey>> pushed = new HashMap<>();
    private final Set<FlowKey> traced = new HashSet<>();

    public SemijoinReach(Region region, Reach reach) {
        this.region = region;
        this.reach = reach;
        for (Step step : region.steps()) {
            List<List<FlowKey>> links = KeyOrigins.links(step);
            if (reach == Reach.NONE || (reach == Reach.LAST_KEY && !links.isEmpty())) {
                markWhole(step, "sees all preserved rows under this strategy");
            } else if (links.stream().anyMatch(link -> link.get(0).fields().isEmpty())) {
                markWhole(step, "has no key, so that any change concerns all of its rows");
            } else {
                links.forEach(this::trace);
            }
        }
        region.exits().forEach(exit -> link(exit).ifPresent(this::trace));
    }

    /** The steps that are computed whole, each with the reason. */
    public Map<Step, String> whole() {
        return whole;
    }

    boolean isStateless() {
        return reach == Reach.PARTS_OF_KEYS;
    }

    boolean isFeed(Step step) {
        return !region.contains(step) || whole.containsKey(step);
    }

    /** An exit whose order matters is replaced group by group. */
    static Optional<List<FlowKey>> link(Region.Exit exit) {
        return exit.need().within().map(fields -> List.of(new FlowKey(exit.flow(), fields)));
    }

    /** The part of a link's keys that semijoins use. */
    List<FlowKey> pushed(List<FlowKey> link) {
        return Objects.requireNonNull(pushed.get(link));
    }

    private void trace(List<FlowKey> link) {
        List<FlowKey> used = reach == Reach.PARTS_OF_KEYS ? copiedPart(link) : link;
        pushed.put(link, used);
        if (reach == Reach.LAST_KEY) {
            used.forEach(key -> markWhole(key.flow().step(), "sees all preserved rows under this strategy"));
        }
        used.forEach(this::require);
    }

    private List<FlowKey> copiedPart(List<FlowKey> link) {
        List<Integer> kept = new ArrayList<>();
        for (int position = 0; position < link.get(0).fields().size(); position++) {
            kept.add(position);
            if (!part(link, kept).stream().allMatch(this::reachesFeeds)) {
                kept.remove(kept.size() - 1);
            }
        }
        return kept.isEmpty() ? link : part(link, kept);
    }

    private static List<FlowKey> part(List<FlowKey> link, List<Integer> positions) {
        return link.stream()
                .map(key -> new FlowKey(
                        key.flow(), positions.stream().map(key.fields()::get).toList()))
                .toList();
    }

    private boolean reachesFeeds(FlowKey key) {
        if (isFeed(key.flow().step()) || traced.contains(key)) {
            return true;
        }
        Map<Integer, FlowKey> sources = KeyOrigins.sources(key);
        return !sources.isEmpty() && sources.values().stream().allMatch(this::reachesFeeds) && traced.add(key);
    }

    private void require(FlowKey key) {
        if (isFeed(key.flow().step()) || !traced.add(key)) {
            return;
        }
        Map<Integer, FlowKey> sources = KeyOrigins.sources(key);
        if (sources.isEmpty()) {
            markWhole(key.flow().step(), "computes the key " + String.join(", ", key.fields()));
        }
        sources.values().forEach(this::require);
    }

    private void markWhole(Step step, String reason) {
        if (!isFeed(step)) {
            whole.put(step, reason);
            step.inputs()
                    .forEach(
                            input -> markWhole(input.step(), "comes before " + step.name() + ", which needs all rows"));
        }
    }
}
