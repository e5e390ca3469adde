package org.trefoil.incremental.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.trefoil.document.ExecutionConfig;
import org.trefoil.document.Graph;
import org.trefoil.document.subgraph.Subgraphs;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Lowering;
import org.trefoil.emit.Pin;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.Derived;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.database.ClearOnlyIfNeeded;
import org.trefoil.incremental.database.TableLoads;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.lower.ExpandCaches;
import org.trefoil.incremental.lower.ExpandChecks;
import org.trefoil.incremental.lower.ExpandJoinDeltas;
import org.trefoil.incremental.lower.ExpandMarks;
import org.trefoil.incremental.lower.ExpandMemos;
import org.trefoil.incremental.lower.ExpandNets;
import org.trefoil.incremental.lower.ExpandSemijoins;
import org.trefoil.incremental.lower.ExpandState;
import org.trefoil.incremental.lower.TaskSteps;
import org.trefoil.incremental.lower.UseRawBytes;
import org.trefoil.incremental.planner.Assembly;
import org.trefoil.incremental.planner.Choice;
import org.trefoil.incremental.planner.Planner;
import org.trefoil.incremental.planner.Technique;
import org.trefoil.incremental.technique.CacheCostlySteps;
import org.trefoil.incremental.technique.CheckReports;
import org.trefoil.incremental.technique.DiffResults;
import org.trefoil.incremental.technique.FollowSlices;
import org.trefoil.incremental.technique.MaintainRegions;
import org.trefoil.incremental.technique.PassChangesOn;
import org.trefoil.incremental.technique.RefreshByKey;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.settings.Settings;

/** Derives an incremental graph from a full load: the planner picks among techniques, and passes lower its plan. */
public final class Derivation {
    private final FullLoad load;
    private final Options options;
    private final Endpoints endpoints;
    private final GraphBuilder builder;
    private final TableLoads tables;
    private final List<Decision> decisions = new ArrayList<>();
    private final Map<String, String> files = new LinkedHashMap<>();
    private final Choice choice;
    private final Plan logical;

    /** @param output the file that the graph is meant for, after which its state folder is named */
    public record Options(Strategy strategy, TaskNodes.Form form, Path output) {}

    private List<Technique> techniques(Strategy strategy) {
        return List.of(
                new RefreshByKey(load, endpoints, strategy, tables),
                new PassChangesOn(load, endpoints, strategy),
                new MaintainRegions(load, endpoints, strategy),
                new FollowSlices(load, endpoints, strategy),
                new CacheCostlySteps(load, endpoints, strategy),
                new CheckReports(load, endpoints),
                new DiffResults(load, endpoints, strategy, tables));
    }

    /** Only those with {@code tasks} know stock components from the plugin's. */
    private List<Pass> passes(TaskSteps tasks, Optional<StateFolder> folder) {
        List<Pin> slicePins = new ArrayList<>();
        return List.of(
                new FrameRun(load, endpoints, choice, folder),
                new ClearOnlyIfNeeded(tables, decisions::add),
                tables.stages(),
                new ExpandMemos(tasks),
                new ExpandJoinDeltas(tasks, load.names()),
                new ExpandSemijoins(tasks, load.names()),
                new ExpandMarks(tasks),
                new ExpandNets(tasks, load.names(), builder),
                new ExpandCaches(tasks, files::put, slicePins::add),
                new ExpandState(tasks, tables.stages()::phaseOf, slicePins),
                new ExpandChecks(tasks),
                new UseRawBytes(tasks, load.names(), decisions::add));
    }

    private Derivation(FullLoad load, Options options) {
        this.load = load;
        this.options = options;
        this.endpoints = new Endpoints(load);
        this.builder = GraphBuilder.from(load.graph());
        this.tables = new TableLoads(load, builder);
        List<Technique> techniques = techniques(options.strategy());
        this.choice = Planner.choose(techniques);
        Assembly assembly = new Assembly(
                load.plan(),
                choice,
                step -> endpoints.targets().containsKey(step)
                        ? endpoints.target(step).whole()
                        : step);
        this.logical = assembly.plan();
        techniques.forEach(technique -> decisions.addAll(technique.explain(choice)));
        decisions.addAll(assembly.decisions());
    }

    public static Derived derive(Graph graph, Settings settings, Options options) {
        return derive(graph, settings, options, UnaryOperator.identity());
    }

    /** @param watched wraps each pass, for those who want to see the plans between them */
    public static Derived derive(Graph graph, Settings settings, Options options, UnaryOperator<Pass> watched) {
        Lowering.requireRewritable(graph);
        Graph expanded = Subgraphs.expand(graph);
        settings.check(List.of(expanded));
        return new Derivation(FullLoad.of(expanded, settings), options).lower(graph, watched);
    }

    /** @param written the graph with its subgraphs not expanded */
    private Derived lower(Graph written, UnaryOperator<Pass> watched) {
        Map<String, Integer> places = new HashMap<>();
        load.plan().steps().forEach(step -> places.put(step.node().id(), places.size()));
        decisions.sort(Comparator.comparingInt(
                decision -> places.getOrDefault(decision.nodes().get(0), 0)));
        TaskSteps tasks = new TaskSteps(load.lifter(), form(written));
        if (changesNoNode()) {
            return unchanged(written);
        }
        Optional<StateFolder> folder = choice.keepsState()
                ? Optional.of(StateFolder.of(load.graph(), load.settings(), options.output()))
                : Optional.empty();
        Plan plan = logical;
        for (Pass pass : passes(tasks, folder)) {
            plan = watched.apply(pass).apply(plan);
        }
        Map<String, Provenance> provenance =
                Lowering.lower(plan, load.graph(), builder, tasks.form(), tables.stages()::phaseOf);
        return new Derived(
                builder,
                load.plan(),
                plan,
                provenance,
                List.copyOf(decisions),
                folder.map(StateFolder::url),
                Collections.unmodifiableMap(files));
    }

    private TaskNodes.Form form(Graph written) {
        if (options.form() == TaskNodes.Form.STOCK
                || !ExecutionConfig.of(written).mayEncrypt()) {
            return options.form();
        }
        String reason = "The graph asks for encrypted temporary files, and the plugin's would be plain.";
        decisions.add(0, Decision.of(List.of(), "stock components", reason).asFallback(true));
        return TaskNodes.Form.STOCK;
    }

    private boolean changesNoNode() {
        return choice.picked().isEmpty()
                && logical.steps().stream()
                        .allMatch(step -> load.graph().node(step.node().id()).equals(Optional.of(step.node())));
    }

    private Derived unchanged(Graph written) {
        Map<String, Provenance> provenance = new LinkedHashMap<>();
        written.writtenNodes().forEach(node -> provenance.put(node.id(), Provenance.untouched(node.id())));
        return new Derived(
                GraphBuilder.asWritten(written),
                load.plan(),
                load.lifter().with(written).plan(),
                provenance,
                List.copyOf(decisions),
                Optional.empty(),
                Map.of());
    }
}
