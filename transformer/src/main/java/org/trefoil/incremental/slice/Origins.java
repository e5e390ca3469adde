package org.trefoil.incremental.slice;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.emit.LookupJoins;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.schema.keys.JoinKey;

/**
 * Where the slices of each flow begin: at a source or at a grouping. A changed slave row makes the origins of the driver give
 * slices again, so these wait for the slave. Where they cannot, or its order must be checked, the driver is regrouped just before the join.
 */
final class Origins {
    private static final int MOST_UNITED = 64;

    /** The task with this slot, in this phase. */
    record Origin(String slot, int phase) {}

    /** One slave of a join, or one use of a lookup table by any step, counted from 0. Without a key, all rows meet. */
    record Slave(Step join, int number, Optional<JoinKey> key) {
        String slot() {
            return "slave " + join.node().id() + " " + (number + 1);
        }
    }

    private final SliceRegion region;
    private final Map<Flow, List<Origin>> ofFlows = new HashMap<>();
    private final Map<Origin, Set<Origin>> awaited = new HashMap<>();
    private final Map<Origin, List<Slave>> slaves = new HashMap<>();
    private final Map<List<Object>, Flow> tables = new HashMap<>();
    private final Map<Step, Origin> regrouped = new HashMap<>();
    private final List<Origin> united = new ArrayList<>();

    /** Throws {@link NotUnderstood} if too many are united. */
    Origins(SliceRegion region) {
        this.region = region;
        for (Step step : region.steps()) {
            List<Origin> origins = begin(step);
            step.outputs().forEach(flow -> ofFlows.put(flow, origins));
            if (origins.size() > 1) {
                origins.stream().filter(origin -> !united.contains(origin)).forEach(united::add);
            }
            if (united.size() > MOST_UNITED) {
                throw new NotUnderstood("lies in a part that unites over " + MOST_UNITED + " sources or groupings");
            }
        }
    }

    List<Origin> of(Flow flow) {
        return region.contains(flow.step()) ? requireNonNull(ofFlows.get(flow)) : List.of(source(flow));
    }

    /** The origin that a grouping is, or that a join has for its driver. */
    Optional<Origin> before(Step step) {
        return Optional.ofNullable(regrouped.get(step));
    }

    /** The slaves that an origin waits for. */
    List<Slave> slaves(Origin origin) {
        return slaves.getOrDefault(origin, List.of());
    }

    List<Slave> slaves(Step join) {
        List<Optional<JoinKey>> keys =
                region.lookups(join).stream().map(Lookup::key).toList();
        if (join.operator() instanceof Operator.Join edges && edges.table().isEmpty()) {
            keys = edges.keys().isEmpty()
                    ? Collections.nCopies(join.inputs().size() - 1, Optional.empty())
                    : edges.keys().stream().map(Optional::of).toList();
        }
        List<Slave> all = new ArrayList<>();
        keys.forEach(key -> all.add(new Slave(join, all.size(), key)));
        return all;
    }

    /** The origins that wait for the slaves of a join. */
    List<Origin> ofDriver(Step join) {
        return before(join).map(List::of).orElseGet(() -> of(join.input(0)));
    }

    Flow rows(Slave slave) {
        Step join = slave.join();
        if (join.inputs().size() > 1) {
            return join.input(slave.number() + 1);
        }
        Lookup lookup = region.lookups(join).get(slave.number());
        return tables.computeIfAbsent(
                List.of(join, lookup.table()), key -> LookupJoins.table(join, lookup.table(), lookup.record()));
    }

    /** Its number among those that are united, and the bits that such numbers take. */
    String share(Origin origin) {
        int number = united.indexOf(origin);
        return number < 0 ? "0/0" : number + "/" + (Integer.SIZE - Integer.numberOfLeadingZeros(united.size() - 1));
    }

    private static Origin source(Flow flow) {
        Node node = flow.step().node();
        String slot = node.id().isEmpty()
                ? node.name() + " of " + flow.step().provenance().nodes().get(0)
                : "source " + node.id() + " " + flow.port();
        return new Origin(slot, node.phase());
    }

    private List<Origin> begin(Step step) {
        if (step.operator() instanceof Operator.Source) {
            return List.of(source(step.output(0)));
        }
        if (SliceRules.worksOnGroups(step)) {
            return List.of(regroup(step, step.inputs()));
        }
        if (slaves(step).isEmpty()) {
            return of(step.inputs());
        }
        List<Flow> rows = slaves(step).stream().map(this::rows).toList();
        Set<Origin> needed = withAwaited(of(rows));
        int phase =
                rows.stream().mapToInt(flow -> flow.step().node().phase()).max().orElseThrow();
        if (!region.orderToCheck(step, 0).isEmpty()
                || of(step.input(0)).stream().anyMatch(origin -> needed.contains(origin) || origin.phase() < phase)) {
            regroup(step, List.of(step.input(0)));
        }
        for (Origin driver : ofDriver(step)) {
            awaited.computeIfAbsent(driver, key -> new HashSet<>()).addAll(of(rows));
            slaves.computeIfAbsent(driver, key -> new ArrayList<>()).addAll(slaves(step));
        }
        return ofDriver(step);
    }

    private Origin regroup(Step step, List<Flow> inputs) {
        Origin origin = new Origin("groups " + step.node().id(), step.node().phase());
        awaited.put(origin, new HashSet<>(of(inputs)));
        regrouped.put(step, origin);
        return origin;
    }

    private List<Origin> of(List<Flow> flows) {
        return flows.stream().flatMap(flow -> of(flow).stream()).distinct().toList();
    }

    private Set<Origin> withAwaited(List<Origin> origins) {
        Set<Origin> found = new HashSet<>();
        Deque<Origin> open = new ArrayDeque<>(origins);
        while (!open.isEmpty()) {
            Origin origin = open.pop();
            if (found.add(origin)) {
                open.addAll(awaited.getOrDefault(origin, Set.of()));
            }
        }
        return found;
    }
}
