package org.trefoil.report;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.document.Graph;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Node;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.Secrets;
import org.trefoil.document.read.GraphReader;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.report.GraphReport.Finding;
import org.trefoil.report.GraphView.EdgeView;
import org.trefoil.report.GraphView.NodeView;
import org.trefoil.runtime.Attributes;

/**
 * Collects a {@link GraphReport}, and hides the credentials that stand in its texts. A node of an original is named by
 * its id or, in a batch, by {@code FILE:ID} with the file's URL in its project.
 */
public final class ReportBuilder {
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    private record Original(Graph graph, Plan plan) {}

    private record Result(Supplier<GraphDocument> document, Plan plan, Map<String, Provenance> provenance) {}

    private final String command;
    private final List<Original> originals = new ArrayList<>();
    private final Set<String> originalIds = new HashSet<>();
    private final List<Result> results = new ArrayList<>();
    private final List<String> summary = new ArrayList<>();
    private final List<Diagnostic> problems = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private Optional<String> stateDirectory = Optional.empty();

    public ReportBuilder(String command) {
        this.command = command;
    }

    /** An original, with its subgraphs expanded. A report needs at least one. */
    public ReportBuilder before(Graph graph, Plan plan) {
        originals.add(new Original(graph, plan));
        graph.nodes().forEach(node -> originalIds.add(node.id()));
        return this;
    }

    /** A new graph, with the plan and the provenance of its lowering. */
    public ReportBuilder after(Path file, byte[] content, Plan plan, Map<String, Provenance> provenance) {
        results.add(new Result(() -> GraphDocument.parse(content, file), plan, provenance));
        return this;
    }

    public ReportBuilder summary(String sentence) {
        summary.add(sentence);
        return this;
    }

    public ReportBuilder problem(Diagnostic problem) {
        problems.add(problem);
        return this;
    }

    public ReportBuilder finding(String choice, List<String> nodes, String reason, boolean fallback) {
        findings.add(new Finding(choice, nodes, reason, fallback));
        return this;
    }

    public ReportBuilder state(String directory) {
        stateDirectory = Optional.of(directory);
        return this;
    }

    public GraphReport build() {
        return build(true);
    }

    /** Without the graphs' nodes and rules, which the text of a merge does not show. */
    public GraphReport buildFindings() {
        return build(false);
    }

    private GraphReport build(boolean withGraphs) {
        Map<String, Provenance> fates = withGraphs ? fates() : Map.of();
        return new GraphReport(
                command,
                clean(summary),
                problems.stream().map(Secrets::withoutCredentials).toList(),
                findings.stream()
                        .map(found -> new Finding(
                                found.choice(), clean(found.nodes()), clean(found.reason()), found.fallback()))
                        .toList(),
                stateDirectory.map(directory -> new GraphReport.State(clean(directory), clean(stateContents()))),
                withGraphs
                        ? originals.stream()
                                .map(original -> view(original, fates))
                                .toList()
                        : List.of(),
                withGraphs ? results.stream().map(this::view).toList() : List.of());
    }

    private Graph first() {
        return originals.get(0).graph();
    }

    private String clean(String text) {
        return BREAKS.matcher(Secrets.withoutCredentials(text)).replaceAll(" ");
    }

    /** A new node's id is made from its name, so it is hidden with any secret in that name. */
    private UnaryOperator<String> shownIds(Graph graph) {
        Map<String, String> hidden = new HashMap<>();
        graph.nodes().stream()
                .filter(node -> !Secrets.withoutCredentials(node.name()).equals(node.name())
                        && !originalIds.contains(node.id()))
                .forEach(node -> hidden.put(node.id(), Secrets.HIDDEN + hidden.size()));
        return id -> clean(hidden.getOrDefault(id, id));
    }

    private List<String> clean(List<String> texts) {
        return texts.stream().map(this::clean).toList();
    }

    /** By original node, the role of its stand-ins and the reasons that the findings give. */
    private Map<String, Provenance> fates() {
        Map<String, Provenance.Role> roles = new HashMap<>();
        results.stream()
                .flatMap(result -> result.provenance().values().stream())
                .forEach(origin ->
                        origin.nodes().forEach(node -> roles.merge(node, origin.role(), ReportBuilder::moreTelling)));
        results.stream()
                .flatMap(result -> result.plan().steps().stream())
                .map(Step::provenance)
                .filter(origin -> origin.role() == Provenance.Role.UNTOUCHED
                        && origin.rule().isEmpty())
                .forEach(origin -> origin.nodes().forEach(node -> roles.put(node, origin.role())));
        Map<String, Provenance> fates = new HashMap<>();
        roles.forEach((node, role) -> fates.put(node, new Provenance(role, List.of(), "", "")));
        for (Finding found : findings) {
            for (String node : found.nodes()) {
                Provenance known = fates.getOrDefault(node, Provenance.untouched(node));
                String rule = known.rule().isEmpty() ? found.choice() : known.rule() + ", " + found.choice();
                String reason = (known.reason() + " " + found.reason()).strip();
                fates.put(node, new Provenance(known.role(), List.of(), rule, reason));
            }
        }
        return fates;
    }

    private static Provenance.Role moreTelling(Provenance.Role one, Provenance.Role other) {
        List<Provenance.Role> order = List.of(
                Provenance.Role.UNTOUCHED, Provenance.Role.STATE, Provenance.Role.DELTA, Provenance.Role.SHARED);
        return order.indexOf(one) > order.indexOf(other) ? one : other;
    }

    private List<String> stateContents() {
        Map<List<String>, String> contents = new LinkedHashMap<>();
        for (Result result : results) {
            for (Step step : result.plan().steps()) {
                step.node()
                        .raw(Attributes.SLOT)
                        .filter(slot -> step.provenance().role() == Provenance.Role.STATE)
                        .ifPresent(slot -> contents.put(
                                List.of(step.node().raw(Attributes.UNIT).orElse(""), slot),
                                step.name() + ". " + step.provenance().reason()));
            }
        }
        return List.copyOf(contents.values());
    }

    private GraphView view(Original original, Map<String, Provenance> fates) {
        Graph graph = original.graph();
        String file = graph.project().url(graph.file());
        Provenance none = new Provenance(Provenance.Role.UNTOUCHED, List.of(), "", "");
        return view(
                graph,
                original.plan(),
                step -> step.node().id(),
                id -> fates.getOrDefault(file + ":" + id, fates.getOrDefault(id, none)));
    }

    /** Lowering adds nodes in the order of their steps, and keeps their names. */
    private GraphView view(Result result) {
        Graph graph = GraphReader.read(
                result.document().get(),
                first().project(),
                ReadOptions.tolerant(first().options().overrides()));
        Map<String, Deque<String>> idsByName = new HashMap<>();
        result.provenance().keySet().stream()
                .flatMap(id -> graph.node(id).stream())
                .forEach(node -> idsByName
                        .computeIfAbsent(node.name(), name -> new ArrayDeque<>())
                        .add(node.id()));
        Map<Step, String> ids = new HashMap<>();
        for (Step step : result.plan().steps()) {
            Deque<String> namesakes = idsByName.getOrDefault(step.name(), new ArrayDeque<>());
            ids.put(step, namesakes.isEmpty() ? step.node().id() : namesakes.remove());
        }
        return view(
                graph,
                result.plan(),
                step -> ids.getOrDefault(step, ""),
                id -> result.provenance().getOrDefault(id, Provenance.untouched(id)));
    }

    private GraphView view(Graph graph, Plan plan, Function<Step, String> ids, Function<String, Provenance> origins) {
        UnaryOperator<String> shown = shownIds(graph);
        return new GraphView(
                graph.project().url(graph.file()),
                graph.nodes().stream()
                        .map(node -> view(shown.apply(node.id()), node, origins.apply(node.id())))
                        .toList(),
                graph.edges().stream()
                        .map(edge -> new EdgeView(
                                shown.apply(edge.from()), edge.fromPort(), shown.apply(edge.to()), edge.toPort()))
                        .toList(),
                new PlanAsRules(ids.andThen(shown), this::clean).of(plan, graph));
    }

    private NodeView view(String id, Node node, Provenance origin) {
        return new NodeView(
                id,
                clean(node.name()),
                clean(node.type()),
                node.phase(),
                origin.role(),
                clean(origin.nodes()),
                clean(origin.rule()),
                clean(origin.reason()));
    }
}
