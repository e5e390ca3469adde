package org.trefoil.incremental.slice;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.component.Widening;
import org.trefoil.document.Node;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.operator.Sliced;
import org.trefoil.incremental.operator.Sliced.Kind;
import org.trefoil.incremental.slice.Origins.Origin;
import org.trefoil.incremental.slice.Origins.Slave;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.Keys;

/**
 * Derives a region whose steps see only stale slices. They are the user's own steps on some of today's rows, in the order
 * of the full load, so no deleted row passes through them.
 *
 * <pre>
 * reader        ⇒   scan ─ reader ─ track
 * join          ⇒   driver ─ meet ═ join, with slave ─ index before the driver's origins
 * grouping      ⇒   regroup or total ─ grouping
 * sort, union   ⇒   sort ─ order; order
 * writer        ⇒   patch
 * any other     ⇒   replay ─ step ─ track
 * </pre>
 */
public final class Slicing {
    private final FullLoad load;
    private final Endpoints endpoints;
    private final SliceRegion region;
    private final Origins origins;
    private final Map<Flow, Placed> placed = new HashMap<>();
    private final Map<Slave, Step> indexes = new HashMap<>();
    private final Set<Step> done = new HashSet<>();
    private final List<Step> ends = new ArrayList<>();
    private final UnaryOperator<Flow> current;
    private final Function<Step, List<Flow>> cached;
    private final SliceSteps steps;
    private int orders;

    /**
     * @param current gives the rows of a flow from outside
     * @param cached gives the outputs of a step with its costly parts cached, or just its outputs
     */
    public Slicing(
            FullLoad load,
            Endpoints endpoints,
            SliceRegion region,
            UnaryOperator<Flow> current,
            Function<Step, List<Flow>> cached) {
        this.load = load;
        this.endpoints = endpoints;
        this.region = region;
        this.current = current;
        this.cached = cached;
        origins = new Origins(region);
        steps = new SliceSteps(load, region.unit(load.graph()), region.constants());
        region.steps().forEach(this::derive);
    }

    /** Throws {@link NotUnderstood} if the region cannot be derived. */
    public static void check(SliceRegion region) {
        new Origins(region);
    }

    /** The steps that must run though nothing reads from them. */
    public List<Step> ends() {
        return List.copyOf(ends);
    }

    /** All rows of an exit. */
    public Flow whole(Flow exit) {
        return steps.task(Kind.REPLAY, "result " + exit.step().node().id() + " " + exit.port())
                .takes(List.of(placed(exit)))
                .gives(List.of(exit.outlet()))
                .ending(exit)
                .beside(exit.step(), "All rows", "It keeps the rows, and gives all of them in order.")
                .output(0);
    }

    /** All rows of a reader's error port, which leave by the same port of its track. */
    public Flow errors(Flow port) {
        return placed(port.step().output(0)).rows().step().output(port.port());
    }

    private Placed placed(Flow flow) {
        if (!placed.containsKey(flow)) {
            if (region.contains(flow.step())) {
                // A slave can be needed ahead of its turn.
                Plan.of(List.of(flow.step())).steps().stream()
                        .filter(region::contains)
                        .forEach(this::derive);
            } else {
                track(flow, List.of(current.apply(flow)), true);
            }
        }
        return requireNonNull(placed.get(flow));
    }

    private void derive(Step step) {
        if (!done.add(step)) {
            return;
        }
        Operator operator = step.operator();
        if (operator instanceof Operator.Source) {
            scan(step);
        } else if (operator instanceof Operator.Sink) {
            end(step);
        } else if (operator instanceof Operator.Union union) {
            unite(step, union);
        } else if (operator instanceof Operator.Sort sort) {
            sort(step, Widening.stable(step), settled(placed(step.input(0))), sort.key());
        } else if (SliceRules.worksOnGroups(step)) {
            Totals.of(step).ifPresentOrElse(this::total, () -> apply(step, regroup(step, step.inputs(), keys(step))));
        } else if (!origins.slaves(step).isEmpty()) {
            apply(step, meet(step));
        } else {
            apply(step, List.of(settled(placed(step.input(0)))));
        }
    }

    private void apply(Step step, List<Flow> inputs) {
        note(step, new OnSlices(steps, step, inputs).outputs(cached.apply(step)));
    }

    private void note(Step step, List<Flow> outputs) {
        for (int i = 0; i < outputs.size(); i++) {
            Flow original = step.outputs().get(i);
            placed.put(original, new Placed(outputs.get(i), origins.of(original)));
        }
    }

    private void scan(Step reader) {
        Origin origin = origins.of(reader.output(0)).get(0);
        Flow url = steps.task(Kind.SCAN, origin.slot())
                .set(endpoints.source(reader).fileFormat().orElseThrow())
                .set(
                        Attributes.STAMP,
                        reader.node().without("fileURL").settings().values().stream()
                                .filter(raw -> raw.contains("${"))
                                .collect(Collectors.joining(" ")))
                .reads(awaited(origin))
                .gives(List.of(steps.signal()))
                .beside(reader, "Changed records", "It finds them in the bytes of the files.")
                .output(0);
        Step fed = new Step(
                reader.operator(),
                reader.node().with("fileURL", "port:$0.url:source"),
                Step.ports(List.of(url)),
                reader.outlets(),
                reader.provenance().derived(Provenance.Role.DELTA, Sliced.RULE, "It parses only the changed records."));
        track(reader.output(0), fed.outputs(), false);
    }

    /** @param rows those of {@code original}, and then any error rows */
    private void track(Flow original, List<Flow> rows, boolean waits) {
        Origin origin = origins.of(original).get(0);
        Step track = begin(Kind.TRACK, origin)
                .set(rows.size() > 1 ? Map.of(Attributes.ERROR_PORT, "true") : Map.of())
                .reads(rows)
                .reads(waits ? awaited(origin) : List.of())
                .gives(List.of(steps.placed(original.schema())))
                .gives(rows.stream().skip(1).map(Flow::outlet).toList())
                .equalling(original)
                .beside(original.step(), "Track", "It keeps a digest of each row, to find those that change.");
        placed.put(original, new Placed(track.output(0), List.of(origin)));
    }

    private SliceSteps.Builder begin(Kind kind, Origin origin) {
        SliceSteps.Builder builder = steps.task(kind, origin.slot()).set(Attributes.ORIGIN, origins.share(origin));
        return origins.slaves(origin).isEmpty()
                ? builder
                : builder.set(Attributes.INDEXES, slots(origins.slaves(origin)));
    }

    private static String slots(List<Slave> slaves) {
        return slaves.stream().map(Slave::slot).collect(Collectors.joining(";"));
    }

    /** Flows without rows, which end when the origin's slaves are known. */
    private List<Flow> awaited(Origin origin) {
        return origins.slaves(origin).stream()
                .map(slave -> index(slave).output(origins.ofDriver(slave.join()).indexOf(origin)))
                .toList();
    }

    private Step index(Slave slave) {
        Step index = indexes.get(slave);
        if (index == null) {
            Flow rows = origins.rows(slave);
            index = steps.task(Kind.INDEX, slave.slot())
                    .takes(List.of(placed(rows)))
                    .keys(List.of(slave.key().map(JoinKey::slave).orElse(List.of())))
                    .set(Attributes.CHECKED_ORDER, region.orderToCheck(slave.join(), slave.number() + 1))
                    .gives(Collections.nCopies(origins.ofDriver(slave.join()).size(), steps.signal()))
                    .beside(
                            rows.step(),
                            "Index",
                            "It keeps the rows by the key of " + slave.join().name() + ".");
            indexes.put(slave, index);
        }
        return index;
    }

    private List<Flow> meet(Step step) {
        List<Slave> slaves = origins.slaves(step);
        List<List<String>> keys = slaves.stream()
                .map(slave -> slave.key().map(JoinKey::driver).orElse(List.of()))
                .toList();
        Placed driver = origins.before(step).isEmpty()
                ? placed(step.input(0))
                : new Placed(
                        regroup(step, List.of(step.input(0)), keys.subList(0, 1))
                                .get(0),
                        origins.ofDriver(step));
        return steps.task(Kind.MEET, "join " + step.node().id())
                .takes(List.of(driver))
                .keys(keys)
                .set(Attributes.INDEXES, slots(slaves))
                .gives(List.of(steps.placed(step.input(0).schema())))
                .gives(step.inputs().stream()
                        .skip(1)
                        .map(flow -> Outlet.of(flow.schema()))
                        .toList())
                .beside(step, "Meet", "It looks up the slave rows that the driver's rows need.")
                .outputs();
    }

    private static List<List<String>> keys(Step step) {
        return step.commonKey().orElseThrow();
    }

    private List<Flow> regroup(Step step, List<Flow> inputs, List<List<String>> keys) {
        Origin origin = origins.before(step).orElseThrow();
        return begin(Kind.REGROUP, origin)
                .takes(inputs.stream().map(this::placed).toList())
                .reads(awaited(origin))
                .keys(keys)
                .set(Attributes.BY_KEY, String.valueOf(inputs.size() > 1))
                .set(Attributes.CHECKED_ORDER, ordersToCheck(step, inputs.size()))
                .gives(inputs.stream().map(flow -> steps.placed(flow.schema())).toList())
                .beside(step, "Changed groups", "It keeps the rows by key, and gives the groups that have changed.")
                .outputs();
    }

    private String ordersToCheck(Step step, int inputs) {
        return IntStream.range(0, inputs)
                .mapToObj(input -> region.orderToCheck(step, input))
                .collect(Collectors.joining("#"))
                .replaceFirst("#+$", "");
    }

    private void total(Totals totals) {
        Step step = totals.aggregate();
        Origin origin = origins.before(step).orElseThrow();
        Step total = begin(Kind.TOTAL, origin)
                .takes(List.of(placed(step.input(0))))
                .reads(awaited(origin))
                .keys(List.of(totals.key()))
                .set(Attributes.CHECKED_ORDER, ordersToCheck(step, 1))
                .set(Attributes.TOTALS, totals.functions())
                .set(Attributes.NULLS_MATCH, String.valueOf(step.node().flag("equalNULL", false)))
                .set(Attributes.BY_KEY, String.valueOf(Ordering.needsSortedInput(step)))
                .gives(List.of(steps.placed(totals.record(load.names()))))
                .beside(step, "Totals", "It keeps the totals of each group, and updates those that change.");
        note(
                step,
                steps.onSlices(step, totals.node(load.names()), total.outputs()).outputs());
    }

    private void unite(Step step, Operator.Union union) {
        Flow all = order(
                step,
                step.inputs().stream().map(this::placed).toList(),
                step.output(0).schema());
        if (union.order() == Operator.Union.Order.BY_KEY) {
            List<KeyField> key = SliceRules.mergeKey(step, 0);
            String sortKey = Keys.print(SliceRules.byPosition(
                    key, step.input(0).schema(), step.output(0).schema()));
            sort(step, step.node().withType("EXT_SORT").withAttributes(Map.of("sortKey", sortKey)), all, key);
        } else {
            note(step, List.of(all));
        }
    }

    private void sort(Step step, Node node, Flow rows, List<KeyField> key) {
        Step sort = steps.onSlices(step, node, List.of(rows));
        for (Flow output : step.outputs()) {
            List<KeyField> renamed = SliceRules.byPosition(key, step.input(0).schema(), output.schema());
            placed.put(output, new Placed(sort.output(output.port()), origins.of(output), renamed));
        }
    }

    /** Rows whose positions say all about their order. */
    private Flow settled(Placed flow) {
        if (flow.sortKey().isEmpty()) {
            return flow.rows();
        }
        return steps.task(Kind.ORDER, "order " + orders++)
                .takes(List.of(flow))
                .gives(List.of(flow.rows().outlet()))
                .beside(flow.rows().step(), "Positions", "It notes where each row stands.")
                .output(0);
    }

    private Flow order(Step union, List<Placed> inputs, Schema record) {
        return steps.task(Kind.ORDER, "order " + orders++)
                .takes(inputs)
                .gives(List.of(steps.placed(record)))
                .beside(union, "Unite", "It gives the rows of each input in turn, and notes where they stand.")
                .output(0);
    }

    private void end(Step writer) {
        Flow rows = writer.input(0);
        ends.add(endpoints
                .target(writer)
                .fileFormat()
                .map(format -> steps.task(Kind.PATCH, "target " + writer.node().id())
                        .takes(List.of(placed(rows)))
                        .set(format)
                        .gives(List.of(rows.outlet()))
                        .ending(rows)
                        .beside(writer, "Patch", "It keeps the bytes of each row, and writes the file from these."))
                .orElseGet(() -> writer.reading(List.of(placed(rows).rows()))));
    }
}
