package org.trefoil.merge.pool;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.component.Effects;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Parameter;
import org.trefoil.document.Parameters;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Lowering;
import org.trefoil.emit.TaskNodes;
import org.trefoil.merge.net.Assembly;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Use;
import org.trefoil.merge.net.Vertex;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/** Turns pools into subgraphs, which have an input and an output port for each lineage. */
public final class PoolSubgraphs {
    private final Net net;
    private final Map<Vertex, Integer> places = new HashMap<>();
    private final Function<Vertex, Provenance> provenance;
    private final TaskNodes.Form form;

    public PoolSubgraphs(Net net, TaskNodes.Form form, Function<Vertex, Provenance> provenance) {
        this.net = net;
        net.inFlowOrder().forEach(vertex -> places.put(vertex, places.size()));
        this.form = form;
        this.provenance = provenance;
    }

    /** Whether the vertices need nothing of their graph but records and parameters, which a call hands on. */
    public static boolean isSelfContained(List<Vertex> vertices) {
        return vertices.stream()
                .allMatch(vertex -> vertex.effects().equals(Effects.NONE)
                        && vertex.step()
                                .transform()
                                .map(transform -> transform.facts().uses())
                                .filter(uses -> !uses.recordTypes().isEmpty()
                                        || !uses.parameters().isEmpty()
                                        || uses.anyParameter())
                                .isEmpty()
                        && vertex.step().transform().flatMap(Transform::program).stream()
                                .flatMap(program -> program.code().files().values().stream())
                                .noneMatch(text -> text.contains("${")));
    }

    /** Replaces a pool by a call of {@code file}, and returns what that file must hold. */
    public GraphBuilder extract(Pools.Built pool, Path file) {
        Set<Vertex> inside = pool.vertices().stream()
                .sorted(Comparator.comparing(vertex -> places.getOrDefault(vertex, 0)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<Use> entries = inside.stream()
                .flatMap(vertex -> IntStream.range(0, vertex.inputs().size()).mapToObj(index -> new Use(vertex, index)))
                .filter(use -> !inside.contains(source(use).vertex()))
                .toList();
        List<Link> exits = inside.stream()
                .flatMap(vertex -> vertex.readPorts().stream().map(vertex::output))
                .filter(link -> link.readers().stream().anyMatch(use -> !inside.contains(use.vertex())))
                .toList();
        SortedSet<String> parameters = inside.stream()
                .flatMap(vertex -> vertex.step().node().settings().values().stream())
                .flatMap(raw -> Parameters.references(raw).stream())
                .collect(Collectors.toCollection(TreeSet::new));
        GraphBuilder subgraph = subgraph(inside, entries, exits, FilenameUtils.getBaseName(file.toString()));
        Graph graph = net.lifter().graph();
        String url = graph.project().url(file);
        Map<String, String> attributes = new TreeMap<>();
        attributes.put(
                "jobURL",
                graph.parameters().value("PROJECT").equals(Optional.of("."))
                                && !Path.of(url).isAbsolute()
                        ? "${PROJECT}/" + url
                        : url);
        for (String name : parameters) {
            attributes.put("__" + name, "${" + name + "}");
            subgraph.addGlobal(
                    Parameter.of(name, "").declaration().with("public", "true").with("required", "true"));
        }
        Step step = new Step(
                new Operator.Opaque("is a subgraph"),
                new Node("", "SUBGRAPH", 0, pool.match().id(), attributes),
                Step.ports(entries.stream()
                        .map(use -> Net.stub(use.vertex().expects(use.index())))
                        .toList()),
                Step.ports(exits.stream().map(Link::outlet).toList()),
                Provenance.untouched(""));
        Vertex call = net.add(step, entries.stream().map(PoolSubgraphs::source).toList());
        inside.forEach(call::inherit);
        IntStream.range(0, exits.size()).forEach(port -> Net.redirect(exits.get(port), call.output(port)));
        inside.forEach(Vertex::remove);
        return subgraph;
    }

    private static Link source(Use use) {
        return use.vertex().input(use.index());
    }

    private GraphBuilder subgraph(Set<Vertex> inside, List<Use> entries, List<Link> exits, String name) {
        Net inner = new Net(net.lifter());
        List<Outlet> arriving = entries.stream()
                .map(use -> declared(use.vertex().expects(use.index())))
                .toList();
        Vertex input = inner.add(boundary("SUBGRAPH_INPUT", new Operator.Source(), List.of(), arriving), List.of());
        Map<Vertex, Vertex> copies = new HashMap<>();
        Function<Link, Link> copy =
                link -> requireNonNull(copies.get(link.vertex())).output(link.port());
        for (Vertex vertex : inside) {
            List<Link> links = IntStream.range(0, vertex.inputs().size())
                    .mapToObj(index -> new Use(vertex, index))
                    .map(use -> inside.contains(source(use).vertex())
                            ? copy.apply(source(use))
                            : input.output(entries.indexOf(use)))
                    .toList();
            copies.put(vertex, inner.add(detached(vertex), links));
        }
        List<Flow> leaving =
                exits.stream().map(link -> Net.stub(declared(link.outlet()))).toList();
        inner.add(
                boundary("SUBGRAPH_OUTPUT", new Operator.Sink(), leaving, List.of()),
                exits.stream().map(copy).toList());
        GraphBuilder builder = GraphBuilder.empty(name)
                .rootAttribute("nature", "subgraph")
                .addGlobal(ports("inputPorts", entries.size()))
                .addGlobal(ports("outputPorts", exits.size()));
        Plan plan = new Assembly(inner, form, Vertex::step, fork -> Provenance.untouched(fork.id())).plan();
        Lowering.lower(plan, net.lifter().graph(), builder, form, IntUnaryOperator.identity());
        return builder;
    }

    /** The step with records that the subgraph declares itself. */
    private Step detached(Vertex vertex) {
        Step step = vertex.step();
        SortedMap<Integer, Outlet> outlets = new TreeMap<>(step.outlets());
        outlets.replaceAll((port, outlet) -> declared(outlet));
        List<Flow> inputs = step.inputs().stream()
                .map(flow -> Net.stub(declared(flow.outlet())))
                .toList();
        return new Step(
                step.operator(), step.node().withPhase(0), Step.ports(inputs), outlets, provenance.apply(vertex));
    }

    private static Outlet declared(Outlet outlet) {
        return Outlet.of(outlet.schema().orElseThrow());
    }

    private static Step boundary(String type, Operator operator, List<Flow> inputs, List<Outlet> outlets) {
        return new Step(
                operator,
                new Node("", type, 0, type, Map.of()),
                Step.ports(inputs),
                Step.ports(outlets),
                Provenance.untouched(type));
    }

    private static XmlElement ports(String name, int count) {
        return XmlElement.of(name)
                .withLines(IntStream.range(0, count)
                        .mapToObj(port -> XmlElement.of("singlePort")
                                .with("connected", "false")
                                .with("name", String.valueOf(port)))
                        .toList());
    }
}
