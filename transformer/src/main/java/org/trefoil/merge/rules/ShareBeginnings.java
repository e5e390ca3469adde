package org.trefoil.merge.rules;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.merge.net.Gate;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Turns;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.plan.Step;

/** Lets one vertex stand for all that compute the same from the same inputs, and moves stages so that more do. */
public final class ShareBeginnings {
    /** The most stages that one is moved across. */
    private static final int REACH = 8;

    /** How far a sweep goes to make stages equal. Each is tried only when the ones before it find nothing more. */
    private enum Effort {
        NONE,
        /** Moves that give no stage but a cheap filter more rows. */
        CHEAP,
        /** Any move to where an equal stage already gets those rows. */
        ANY
    }

    private record Key(int signature, List<Link> inputs, Set<Gate> world) {}

    /** The swaps that take a vertex upwards, and what it would be there. */
    private record Climb(Vertex vertex, List<Swap.Done> swaps, Key key, boolean harmless) {}

    private final Search search;
    private final Map<Key, Vertex> standing = new HashMap<>();
    private final Map<Key, Vertex> offered = new HashMap<>();

    public ShareBeginnings(Search search) {
        this.search = search;
    }

    /** Shares what is equal as it stands. */
    public void shareEqual() {
        sweep(Effort.NONE);
    }

    /** Shares what the rules make equal. */
    public void shareRewritten() {
        boolean changed = true;
        while (changed) {
            changed = sweep(Effort.NONE) || sweep(Effort.CHEAP) || sweep(Effort.ANY) || new ReorderJoins(search).run();
        }
    }

    private boolean sweep(Effort effort) {
        Set<Integer> common = effort == Effort.NONE ? Set.of() : search.commonFunctions();
        offered.clear();
        boolean changed = false;
        for (Vertex vertex : search.net().inFlowOrder()) {
            search.checkpoint();
            if (vertex.isAlive()
                    && vertex.whyApart().isEmpty()
                    && !vertex.readPorts().isEmpty()) {
                changed |= settle(vertex)
                        || (common.contains(search.signatures().of(vertex).function())
                                && search.isMovable(vertex)
                                && move(vertex, effort));
            }
        }
        return changed;
    }

    private Key key(Vertex vertex) {
        return new Key(search.signatures().of(vertex).id(), List.copyOf(vertex.inputs()), Set.copyOf(vertex.after()));
    }

    private Optional<Vertex> standingAt(Key key) {
        return Optional.ofNullable(standing.get(key))
                .filter(vertex -> vertex.isAlive() && key(vertex).equals(key));
    }

    /** Unites a vertex with its equal, if it has one. */
    private boolean settle(Vertex vertex) {
        Key key = key(vertex);
        Optional<Vertex> equal = standingAt(key).filter(other -> !other.equals(vertex));
        standing.put(key, equal.map(other -> Net.unite(other, vertex)).orElse(vertex));
        return equal.isPresent();
    }

    /** An equal stage that already reads the same rows shows that they cost nothing more, and fail nothing more. */
    private boolean move(Vertex vertex, Effort effort) {
        for (Climb climb : climbs(vertex)) {
            Set<Vertex> passed = passed(climb);
            if ((climb.harmless() || effort == Effort.ANY)
                    && standingAt(climb.key())
                            .filter(twin -> !passed.contains(twin))
                            .filter(twin -> protectTargets(climb, twin))
                            .isPresent()) {
                perform(climb);
                return true;
            }
            Vertex partner = climb.harmless() ? offered.put(climb.key(), vertex) : null;
            if (partner != null && !passed.contains(partner) && search.isMovable(partner)) {
                Optional<Climb> other = climbs(partner).stream()
                        .filter(each -> each.harmless() && each.key().equals(climb.key()))
                        .findFirst();
                if (other.isPresent()) {
                    perform(other.get());
                    perform(climb);
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * A stage that may fail on the rows of a later graph must end before its own graph writes. Returns false if that
     * cannot be.
     */
    private boolean protectTargets(Climb climb, Vertex twin) {
        Turns turns = search.net().turns();
        Vertex vertex = climb.vertex();
        if (turns.first(twin) <= turns.first(vertex) || climb.swaps().stream().noneMatch(Swap.Done::mayFail)) {
            return true;
        }
        if (!turns.canRunBeforeWrites(vertex)) {
            search.obstacles().put(vertex, "it could then fail on another graph's rows while its own graph writes");
            return false;
        }
        vertex.before().add(turns.start(turns.first(vertex)));
        return true;
    }

    private static Set<Vertex> passed(Climb climb) {
        return Stream.iterate(climb.vertex(), vertex -> vertex.input(0).vertex())
                .limit(climb.swaps().size() + 1L)
                .collect(Collectors.toSet());
    }

    private List<Climb> climbs(Vertex vertex) {
        List<Climb> climbs = new ArrayList<>();
        List<Swap.Done> swaps = new ArrayList<>();
        Step moving = vertex.step();
        boolean harmless = true;
        for (Optional<Vertex> upper = search.above(vertex);
                upper.isPresent() && swaps.size() < REACH;
                upper = search.above(upper.get())) {
            Swap swap = search.swap(upper.get().step(), moving).orElse(null);
            if (!(swap instanceof Swap.Done done)) {
                if (swap instanceof Swap.Declined declined && !vertex.rules().contains("Split filter")) {
                    search.obstacles().put(vertex, declined.reason());
                }
                break;
            }
            swaps.add(done);
            moving = done.first();
            harmless &= !done.seesMore()
                    || (RowWise.isFilter(moving)
                            && !done.mayFail()
                            && !search.costs().isCostly(moving));
            List<Link> inputs = new ArrayList<>(vertex.inputs());
            inputs.set(0, upper.get().input(0));
            Key key = new Key(search.signatures().of(moving).id(), inputs, Set.copyOf(vertex.after()));
            climbs.add(new Climb(vertex, List.copyOf(swaps), key, harmless));
        }
        return climbs;
    }

    private void perform(Climb climb) {
        climb.swaps().forEach(swap -> Search.exchange(climb.vertex(), swap));
        settle(climb.vertex());
    }

    /** The shared vertices in flow order, grouped where they hang together and serve the same graphs. */
    public List<List<Vertex>> groups() {
        Map<Vertex, List<Vertex>> groups = new LinkedHashMap<>();
        Map<Vertex, Integer> places = new HashMap<>();
        for (Vertex vertex : search.net().inFlowOrder()) {
            if (vertex.origins().size() > 1) {
                List<Vertex> group = new ArrayList<>(List.of(vertex));
                places.put(vertex, places.size());
                groups.put(vertex, group);
                for (Link link : vertex.inputs()) {
                    List<Vertex> above = groups.get(link.vertex());
                    if (above != null && !above.contains(vertex) && servesSame(link.vertex(), vertex)) {
                        List<Vertex> own = requireNonNull(groups.get(vertex));
                        above.addAll(own);
                        own.forEach(member -> groups.put(member, above));
                    }
                }
            }
        }
        Set<List<Vertex>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return groups.values().stream()
                .filter(seen::add)
                .map(group -> group.stream()
                        .sorted(Comparator.comparing(vertex -> places.getOrDefault(vertex, 0)))
                        .toList())
                .toList();
    }

    private static boolean servesSame(Vertex one, Vertex other) {
        Function<Vertex, List<String>> graphs =
                vertex -> vertex.origins().stream().map(NodeRef::graph).sorted().toList();
        return one.origins().size() == other.origins().size()
                && graphs.apply(one).equals(graphs.apply(other));
    }
}
