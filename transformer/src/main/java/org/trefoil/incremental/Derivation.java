package org.trefoil.incremental;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.trefoil.component.Dependencies;
import org.trefoil.document.ExecutionConfig;
import org.trefoil.document.Graph;
import org.trefoil.document.subgraph.Subgraphs;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Lowering;
import org.trefoil.emit.StaleCheck;
import org.trefoil.emit.Steps;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.region.Region;
import org.trefoil.incremental.region.Regions;
import org.trefoil.incremental.state.StateSteps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Settings;

/** Derives an incremental graph from a full load. */
public final class Derivation {
    private final Workshop shop;
    private final Options options;
    private final Plan plan;
    private final Caching caching;
    private final Tables tables;

    /** @param output the file that the graph is meant for, after which its state folder is named */
    public record Options(Strategy strategy, TaskNodes.Form form, Path output) {}

    private Derivation(Graph graph, Settings settings, Options options) {
        this.shop = new Workshop(graph, settings, options.form());
        this.options = options;
        this.plan = shop.lifter().plan();
        this.caching = new Caching(shop, options.strategy());
        this.tables = new Tables(shop, options.strategy(), plan);
    }

    public static Derived derive(Graph graph, Settings settings, Options options) {
        Lowering.requireRewritable(graph);
        Graph expanded = Subgraphs.expand(graph);
        settings.check(List.of(expanded));
        boolean encrypts = ExecutionConfig.of(graph).mayEncrypt();
        Derivation derivation = new Derivation(
                expanded,
                settings,
                encrypts ? new Options(options.strategy(), TaskNodes.Form.STOCK, options.output()) : options);
        if (encrypts && options.form() == TaskNodes.Form.PLUGIN) {
            derivation.shop.decide(Decision.of(
                            List.of(),
                            "stock components",
                            "The graph asks for encrypted temporary files, and the plugin's would be plain.")
                    .asFallback(true));
        }
        return derivation.run(graph);
    }

    /** Whether the plan so far is the original's. */
    private boolean changesNothing() {
        List<Step> kept = Plan.of(shop.kept()).steps();
        return kept.size() == plan.steps().size()
                && kept.stream()
                        .allMatch(step -> step.provenance().role() == Provenance.Role.UNTOUCHED
                                && shop.graph().node(step.node().id()).equals(Optional.of(step.node())));
    }

    private Derived unchanged(Graph written) {
        Map<String, Provenance> provenance = new LinkedHashMap<>();
        written.writtenNodes().forEach(node -> provenance.put(node.id(), Provenance.untouched(node.id())));
        return new Derived(
                GraphBuilder.asWritten(written),
                plan,
                shop.lifter().with(written).plan(),
                provenance,
                shop.decisions(),
                Optional.empty());
    }

    /** @param written the graph with its subgraphs not expanded */
    private Derived run(Graph written) {
        Ends.requireOwnFiles(shop, plan);
        List<List<Step>> parts = plan.parts((flow, reader) -> true);
        StatelessParts stateless = new StatelessParts(shop, options.strategy());
        List<Step> givenChanges = new ArrayList<>();
        List<Step> others = new ArrayList<>();
        for (List<Step> part : parts) {
            if (!tables.refresh(part)) {
                (stateless.derive(part, parts.size() == 1) ? givenChanges : others).addAll(part);
            }
        }
        deriveWithState(Plan.of(others));
        tables.finish();
        if (changesNothing()) {
            return unchanged(written);
        }

        List<Step> changeWriters =
                others.stream().filter(this::writesChangeFiles).toList();
        Dependencies unguarded = new FixedParameters(shop)
                .with(Stream.concat(givenChanges.stream(), changeWriters.stream())
                        .toList());
        shop.graph().files().stream()
                .filter(file -> file.toString().endsWith(".sgrf"))
                .forEach(file -> unguarded.files().put(shop.graph().project().url(file), file));
        Optional<String> stateDirectory = frame(unguarded, !changeWriters.isEmpty());
        Plan after = RawSteps.of(shop, Plan.of(shop.kept()));
        Map<String, Provenance> provenance =
                Lowering.lower(after, shop.graph(), shop.builder(), options.form(), shop.stages());
        return new Derived(shop.builder(), plan, after, provenance, shop.decisions(), stateDirectory);
    }

    /** Its changes pass through a copy of its record, which would drop a field that is added later. */
    private boolean writesChangeFiles(Step step) {
        return step.outlets().isEmpty() && Ends.changeFiles(shop, step).isPresent();
    }

    private void deriveWithState(Plan rest) {
        Map<Step, String> leftOut = new HashMap<>();
        List<StatefulRegion> regions = options.strategy().derivesEverywhere() ? regions(rest, leftOut) : List.of();
        Set<Step> inRegions = new HashSet<>();
        regions.forEach(region -> inRegions.addAll(region.region().steps()));
        Set<Step> behind = new HashSet<>(inRegions);
        for (Step step : rest.steps()) {
            if (step.inputs().stream().map(Flow::step).anyMatch(behind::contains)) {
                behind.add(step);
            } else if (!inRegions.contains(step)) {
                keep(step, Optional.ofNullable(leftOut.get(step)), inRegions);
            }
        }
        regions.forEach(region -> region.derive(caching));
        for (Step step : rest.steps()) {
            if (behind.contains(step) && !inRegions.contains(step)) {
                keep(step, Optional.ofNullable(leftOut.get(step)), inRegions);
            }
        }
    }

    private List<StatefulRegion> regions(Plan rest, Map<Step, String> leftOut) {
        Regions found = new Regions(
                rest, new SinkOrders(shop, plan, tables)::of, shop.tag().field(), false);
        leftOut.putAll(found.leftOut());
        List<StatefulRegion> regions = new ArrayList<>();
        for (Region region : found.all()) {
            StatefulRegion candidate = new StatefulRegion(shop, options.strategy(), region);
            shop.whyNoState()
                    .or(candidate::whyNoGain)
                    .ifPresentOrElse(
                            reason -> region.steps().forEach(step -> leftOut.put(step, reason)),
                            () -> regions.add(candidate));
        }
        return regions;
    }

    private void keep(Step step, Optional<String> whyNoRegion, Set<Step> inRegions) {
        if (tables.defers(step)) {
            return;
        }
        if (step.operator() instanceof Operator.Sink) {
            Ends.deliver(shop, step);
        } else if (step.operator() instanceof Operator.Source) {
            keepSource(step, inRegions);
        } else {
            Step current = shop.current(step);
            List<Flow> outputs = caching.outside(current, whyNoRegion);
            shop.replace(step.outputs(), outputs);
            shop.keep(outputs.isEmpty() ? current : outputs.get(0).step());
        }
    }

    private void keepSource(Step source, Set<Step> inRegions) {
        shop.keep(source);
        Changes declared = shop.settings().changes(shop.graph(), source.node().id());
        if (declared instanceof Changes.Snapshot) {
            return;
        }
        if (Ends.changeFiles(shop, source).isEmpty()) {
            String reason = "All its rows are read in spite of its declaration, because " + tables.whyUnused(source);
            shop.decide(Decision.of(List.of(source), "all rows", reason + ".")
                    .asFallback(!(declared instanceof Changes.Static)));
            return;
        }
        if (shop.whyNoState().isPresent()) {
            shop.decide(Decision.of(
                            List.of(source),
                            "all rows",
                            "It " + shop.whyNoState().get() + ".")
                    .asFallback(true));
            return;
        }
        if (plan.readers(source.outputs().get(0)).stream().noneMatch(reader -> inRegions.contains(reader.step()))) {
            Ends.checkReportedChanges(shop, source);
        }
        shop.decide(Decision.of(
                List.of(source),
                "snapshot",
                "Its part of the graph keeps state and reads all rows, so it finds the changes itself, and checks the"
                        + " reported deletes."));
    }

    /** Adds what runs before the first phase and after the last. Returns the state's folder, if there is any state. */
    private Optional<String> frame(Dependencies unguarded, boolean remembersTargets) {
        var phases = shop.graph().writtenNodes().stream()
                .mapToInt(node -> node.phase())
                .summaryStatistics();
        Provenance provenance = new Provenance(
                Provenance.Role.DELTA, List.of(), "Stale check", "The graph holds copies of these files' code.");
        Steps before = new Steps(shop.lifter(), options.form(), phases.getMin() - 1, provenance);
        StaleCheck.of(before, unguarded).forEach(shop::keep);
        if (!shop.keepsState()) {
            return Optional.empty();
        }
        StateFolder folder = StateFolder.of(shop.graph(), shop.settings(), options.output());
        shop.keep(StateSteps.open(before, folder.url(), folder.owner(), remembersTargets));
        if (options.form() == TaskNodes.Form.STOCK) {
            shop.keep(StateSteps.commit(before.inPhase(phases.getMax() + 1)));
        }
        return Optional.of(folder.url());
    }
}
