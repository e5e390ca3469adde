package org.trefoil.merge.net;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.trefoil.document.Edge;
import org.trefoil.document.Node;
import org.trefoil.emit.Lowering;
import org.trefoil.emit.TaskNodes;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.schema.Schema;

/** A net as a plan. A fork stands where a link has several readers, and hands each the record that it expects. */
public final class Assembly {
    private final Net net;
    private final TaskNodes.Form form;
    private final Function<Node, Provenance> ofFork;
    private final Map<Use, Flow> delivered = new HashMap<>();
    private final Map<Vertex, Step> steps = new LinkedHashMap<>();

    /**
     * @param placed the step of a vertex, with its phase and provenance
     * @param ofFork the provenance of a fork that a user made
     */
    public Assembly(Net net, TaskNodes.Form form, Function<Vertex, Step> placed, Function<Node, Provenance> ofFork) {
        this.net = net;
        this.form = form;
        this.ofFork = ofFork;
        net.inFlowOrder().stream()
                .filter(vertex -> !LiftedBatch.standsForSwitched(vertex))
                .forEach(vertex -> add(vertex, placed.apply(vertex)));
    }

    /** For analysis, where phases and provenance do not matter. */
    public static Assembly draft(Net net) {
        return new Assembly(net, TaskNodes.Form.STOCK, Vertex::step, fork -> Provenance.untouched(fork.id()));
    }

    public Plan plan() {
        return Plan.of(steps.values());
    }

    /** What a vertex reads on one input. */
    public Flow flow(Vertex vertex, int index) {
        return requireNonNull(delivered.get(new Use(vertex, index)));
    }

    private void add(Vertex vertex, Step placed) {
        List<Flow> inputs = IntStream.range(0, vertex.inputs().size())
                .mapToObj(index -> flow(vertex, index))
                .toList();
        Step step = placed.reading(inputs);
        steps.put(vertex, step);
        vertex.readPorts().forEach(port -> deliver(vertex.output(port), step.output(port)));
    }

    private void deliver(Link link, Flow flow) {
        List<Use> uses = link.readers().stream()
                .sorted(Comparator.<Use>comparingInt(use -> use.vertex().number())
                        .thenComparingInt(Use::index))
                .toList();
        List<Outlet> expected =
                uses.stream().map(use -> use.vertex().expects(use.index())).toList();
        boolean direct = uses.size() == 1 && isSame(expected.get(0), flow.outlet());
        Step from = direct ? flow.step() : fork(link, flow, expected);
        for (int port = 0; port < uses.size(); port++) {
            delivered.put(uses.get(port), from.output(direct ? flow.port() : port));
        }
    }

    private static boolean isSame(Outlet one, Outlet other) {
        return one.schema().equals(other.schema())
                && one.edge().flatMap(Edge::metadataId).equals(other.edge().flatMap(Edge::metadataId));
    }

    private Step fork(Link link, Flow flow, List<Outlet> expected) {
        Step source = flow.step();
        int phase = source.node().phase();
        Optional<Node> own = Optional.ofNullable(net.forks().get(link));
        Optional<List<String>> fields = flow.outlet().schema().map(Schema::fieldNames);
        boolean sameNames = expected.stream()
                .allMatch(outlet -> outlet.schema().map(Schema::fieldNames).equals(fields));
        Node node =
                own.map(written -> written.withPhase(phase)).orElseGet(() -> Lowering.fork(form, source, sameNames));
        Provenance provenance = own.map(ofFork)
                .orElseGet(() -> source.provenance()
                        .derived(Provenance.Role.SHARED, "Fork", "It hands the rows to all that need them."));
        return new Step(new Operator.Fork(), node, Step.ports(List.of(flow)), Step.ports(expected), provenance);
    }
}
