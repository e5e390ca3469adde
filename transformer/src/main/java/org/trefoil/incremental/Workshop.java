package org.trefoil.incremental;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.component.Lifter;
import org.trefoil.document.ExecutionConfig;
import org.trefoil.document.Graph;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Semijoins;
import org.trefoil.emit.Stages;
import org.trefoil.emit.Steps;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.delta.Deltas;
import org.trefoil.incremental.delta.Tag;
import org.trefoil.incremental.feed.NetChanges;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.settings.Settings;

/** A derived plan while it is put together: what stands for each of the user's flows, and what was decided. */
final class Workshop {
    private final Graph graph;
    private final Settings settings;
    private final Lifter lifter;
    private final GraphBuilder builder;
    private final TaskNodes.Form form;
    private final String prefix;
    private final Stages stages = new Stages();
    private final Map<Flow, Flow> current = new HashMap<>();
    private final List<Step> wanted = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();

    Workshop(Graph graph, Settings settings, TaskNodes.Form form) {
        this.graph = graph;
        this.settings = settings;
        this.lifter = new Lifter(graph, settings);
        this.builder = GraphBuilder.from(graph);
        this.form = form;
        this.prefix = unusedPrefix(graph);
    }

    private static String unusedPrefix(Graph graph) {
        Stream<Schema> schemas = Stream.concat(
                graph.metadata().values().stream().flatMap(metadata -> metadata.schema().stream()),
                graph.edges().stream().flatMap(edge -> edge.schema().stream()));
        Set<String> names = schemas.flatMap(
                        schema -> Stream.concat(Stream.of(schema.name()), schema.fieldNames().stream()))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        return Stream.iterate(1, n -> n + 1)
                .map(n -> n == 1 ? "trefoil_" : "trefoil" + n + "_")
                .filter(start -> names.stream().noneMatch(name -> name.startsWith(start)))
                .findFirst()
                .orElseThrow();
    }

    Graph graph() {
        return graph;
    }

    Settings settings() {
        return settings;
    }

    Lifter lifter() {
        return lifter;
    }

    GraphBuilder builder() {
        return builder;
    }

    Stages stages() {
        return stages;
    }

    /** A name that no record or field of the user's starts with. */
    String name(String purpose) {
        return prefix + purpose;
    }

    Tag tag() {
        return new Tag(name("change"));
    }

    Field rowNumber() {
        return Field.of(name("row"), FieldType.LONG);
    }

    NetChanges net() {
        return new NetChanges(tag(), builder, name("balance"));
    }

    /** For one region. Regions share no steps. */
    Deltas deltas(int phase) {
        return new Deltas(lifter, form, phase, tag(), new Semijoins(name("key")));
    }

    /** For steps beside {@code origin}. */
    Steps steps(Step origin) {
        return new Steps(lifter, form, origin.node().phase(), origin.provenance());
    }

    /** The flow that has all of today's rows of a flow of the user's plan. */
    Flow current(Flow original) {
        return current.getOrDefault(original, original);
    }

    /** A step of the user's plan on the current flows. */
    Step current(Step original) {
        List<Flow> inputs = original.inputs().stream().map(this::current).toList();
        return inputs.equals(original.inputs()) ? original : original.reading(inputs);
    }

    void replace(List<Flow> originals, List<Flow> replacements) {
        for (int i = 0; i < originals.size(); i++) {
            current.put(originals.get(i), replacements.get(i));
        }
    }

    /** Puts a step into the plan, with all that it reads from. */
    void keep(Step step) {
        wanted.add(step);
    }

    List<Step> kept() {
        return wanted;
    }

    /** Why no step may keep state, as a phrase that follows its name. */
    Optional<String> whyNoState() {
        return Optional.of(
                        "would need plain copies of rows, while the graph sets encrypt_temp_files and no stateDirectory is named")
                .filter(reason -> ExecutionConfig.of(graph).mayEncrypt()
                        && settings.stateDirectory().isEmpty());
    }

    /** Whether the plan so far needs the state folder. */
    boolean keepsState() {
        return Plan.of(wanted).steps().stream()
                .anyMatch(step -> step.provenance().role() == Provenance.Role.STATE);
    }

    void decide(Decision decision) {
        decisions.add(decision);
    }

    List<Decision> decisions() {
        return List.copyOf(decisions);
    }
}
