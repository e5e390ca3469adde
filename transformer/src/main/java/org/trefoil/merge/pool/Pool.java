package org.trefoil.merge.pool;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.component.Lifter;
import org.trefoil.merge.net.Gate;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Turns;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.pool.PoolSteps.Rows;
import org.trefoil.merge.pool.Region.Port;
import org.trefoil.merge.rules.Search;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;

/** Replaces the vertices of a region by one for each stage. Subclasses say how rows get in, through and out. */
abstract class Pool {
    protected final Region region;
    protected final RegionBorder border;
    protected final PoolSteps poolSteps;
    protected final Lifter lifter;
    private final Turns turns;

    private final Map<Integer, Vertex> pooled = new LinkedHashMap<>();
    private final Map<Port, List<Vertex>> appenders = new HashMap<>();

    Pool(Region region, PoolSteps poolSteps, Search search) {
        this.region = region;
        this.border = new RegionBorder(region);
        this.poolSteps = poolSteps;
        this.lifter = search.net().lifter();
        this.turns = search.net().turns();
        for (Port exit : border.exits().keySet()) {
            Appenders.of(border, exit, search.signatures(), turns)
                    .filter(writers -> writers.stream().noneMatch(search.net()::isTangled))
                    .ifPresent(writers -> appenders.put(exit, writers));
        }
    }

    /** The stage's step for pooled rows. */
    abstract Step adapt(int stage, Step step);

    /** The pooled rows of an entry, in the record {@code expected}. */
    abstract Link enter(Port entry, Outlet expected);

    /** By lineage, its rows from an exit. */
    abstract Map<Integer, Link> leave(Link rows, SortedMap<Integer, Outlet> wanted);

    /** The rows from an exit, one lineage after the other, in a record without the lineage. */
    abstract Link leaveTogether(Link rows, Outlet wanted);

    /** What a stage reads from {@code rows}, which are pooled. */
    Link prepare(Port input, Link rows) {
        return rows;
    }

    /** Returns the pooled stages in flow order. */
    final List<Vertex> build() {
        for (int stage : border.inFlowOrder()) {
            List<Vertex> vertices = region.stages().get(stage);
            Step step = adapt(
                    stage,
                    vertices.stream().map(Vertex::step).reduce(Net::withPortsOf).orElseThrow());
            List<Link> inputs = region.inputs(stage).stream()
                    .map(input -> source(input, step))
                    .toList();
            Vertex vertex = poolSteps.add(step, inputs);
            vertices.forEach(vertex::inherit);
            turns.startAfterPooling(vertices).ifPresent(vertex.before()::add);
            pooled.put(stage, vertex);
        }
        border.exits().forEach(this::connect);
        keepGlueWithStages();
        region.vertices().forEach(Vertex::remove);
        return List.copyOf(pooled.values());
    }

    /** The rows are parted before they wait for the graphs' turns, so that they go to the disk once. */
    private void keepGlueWithStages() {
        Set<Optional<Gate>> starts =
                region.stages().stream().map(turns::startAfterPooling).collect(Collectors.toSet());
        if (starts.size() == 1) {
            starts.iterator()
                    .next()
                    .ifPresent(gate ->
                            poolSteps.added().forEach(vertex -> vertex.before().add(gate)));
        }
    }

    private Link output(Port port) {
        return requireNonNull(pooled.get(port.stage())).output(port.number());
    }

    private Link source(Port input, Step step) {
        return border.isCommon(input)
                ? region.links(input).get(0)
                : prepare(
                        input,
                        border.feeder(input)
                                .map(this::output)
                                .orElseGet(() ->
                                        enter(input, step.input(input.number()).outlet())));
    }

    private void connect(Port exit, List<Integer> lineages) {
        List<Vertex> vertices = region.stages().get(exit.stage());
        List<Vertex> writers = appenders.get(exit);
        if (writers != null) {
            Vertex writer = Appenders.fuse(writers);
            writer.read(0, leaveTogether(output(exit), writer.expects(0)));
            return;
        }
        SortedMap<Integer, Outlet> wanted = new TreeMap<>();
        lineages.forEach(lineage ->
                wanted.put(lineage, vertices.get(lineage).output(exit.number()).outlet()));
        leave(output(exit), wanted)
                .forEach((lineage, rows) -> Net.redirect(vertices.get(lineage).output(exit.number()), rows));
    }

    /** The rows that each lineage brings to an entry. */
    final List<Rows> arriving(Port entry) {
        return region.stages().get(entry.stage()).stream()
                .map(vertex -> new Rows(vertex.input(entry.number()), vertex.expects(entry.number())))
                .toList();
    }

    /** Whether the rows on an input must come one lineage after the other. A sort brings that about by itself. */
    final boolean needsBlocks(Port input) {
        Step step = region.first(input.stage()).step();
        if (Lineages.needsBlocks(step)) {
            return true;
        }
        return input.number() == 0
                && !(step.operator() instanceof Operator.Sort)
                && (appenders.keySet().stream().anyMatch(exit -> exit.stage() == input.stage())
                        || IntStream.range(0, region.stages().size())
                                .mapToObj(region::inputs)
                                .flatMap(List::stream)
                                .filter(below -> border.feeder(below)
                                        .filter(feeder -> feeder.stage() == input.stage())
                                        .isPresent())
                                .anyMatch(this::needsBlocks));
    }

    /** The writers that now stand for several. */
    final List<Vertex> fusedWriters() {
        return border.exits().keySet().stream()
                .filter(appenders::containsKey)
                .map(exit -> requireNonNull(appenders.get(exit)).get(0))
                .toList();
    }
}
