package org.trefoil.merge.net;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.component.Lifter;
import org.trefoil.component.NodeText;
import org.trefoil.component.Place;
import org.trefoil.document.Code;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.merge.batch.CanonicalXml;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/** Brings the steps of one batch into normal form, by the naming principle and the user's declarations. */
public final class Signatures {
    private final Graph graph;
    private final Map<String, Integer> sameStage;
    private final NormalRecords records;
    private final NormalCode code;
    private final Map<String, String> sameField = new HashMap<>();
    /** By id, the first lookup table that holds the same rows throughout a run. */
    private final Map<String, Resource> lookups = new HashMap<>();

    private final Map<Step, Signature> known = new HashMap<>();
    private final Map<SortedMap<String, String>, Signature> interned = new HashMap<>();
    private final Map<Map<String, String>, Integer> functions = new HashMap<>();

    public Signatures(LiftedBatch batch) {
        graph = batch.combination().graph();
        sameStage = batch.combination().sameStage();
        records = new NormalRecords(graph);
        batch.combination()
                .settings()
                .merge()
                .sameFields()
                .forEach(names -> names.forEach(name -> sameField.put(name, names.get(0))));
        Set<Place> written = batch.effects().stream()
                .flatMap(effects -> effects.writes().stream())
                .collect(Collectors.toSet());
        Map<Map<String, String>, Resource> firstAlike = new HashMap<>();
        Map<String, String> names = new HashMap<>();
        for (Resource table : graph.resources(Resource.Kind.LOOKUP_TABLE)) {
            if (!written.contains(Place.EVERYTHING) && !written.contains(Place.named(Place.Kind.LOOKUP, table.id()))) {
                Resource first = firstAlike.computeIfAbsent(definition(table), unseen -> table);
                lookups.put(table.id(), first);
                names.merge(table.name(), first.name(), (one, other) -> table.name());
            }
        }
        code = new NormalCode(graph, name -> names.getOrDefault(name, name));
    }

    private Map<String, String> definition(Resource table) {
        Map<String, String> definition = new TreeMap<>(table.attributes());
        definition.keySet().removeAll(Set.of("id", "name", "initialSize"));
        definition.computeIfPresent(
                "metadata",
                (key, id) -> records.withParameters(id)
                        .or(() -> graph.schema(id).map(schema -> NormalRecords.of(schema, true, name -> name)))
                        .orElse(id));
        definition.remove("charset", "UTF-8");
        definition.remove("keyDuplicates", "false");
        return definition;
    }

    public Signature of(Vertex vertex) {
        return of(vertex.step());
    }

    public Signature of(Step step) {
        return known.computeIfAbsent(step, unseen -> under(step, sameField));
    }

    /** The names of the fields on a step's ports, each once and in order. */
    public static List<String> fieldNames(Step step) {
        return Stream.concat(step.inputs().stream(), step.outputs().stream())
                .flatMap(flow -> flow.outlet().schema().stream())
                .flatMap(schema -> schema.fieldNames().stream())
                .distinct()
                .toList();
    }

    /** The signature that a step would have if its fields had other names. */
    public Signature under(Step step, Map<String, String> newNames) {
        Map<String, String> fields = newNames.isEmpty() ? Map.of() : applicable(step, newNames);
        UnaryOperator<String> canonical = name -> fields.getOrDefault(name, name);
        Node node = step.node();
        SortedMap<String, String> parts = NormalSettings.of(step, canonical);
        parts.computeIfPresent(
                "lookupTable",
                (key, id) -> lookups.containsKey(id) ? lookups.get(id).id() : id);
        Optional<Transform.Program> program = step.transform().flatMap(Transform::program);
        if (program.isPresent()) {
            parts.put(Signature.CODE, code.of(step.transform().orElseThrow(), program.get(), fields));
        } else if (isBlackBox(step)) {
            NodeText.of(graph, node).stream()
                    .filter(text -> !text.linked())
                    .forEach(text -> parts.computeIfPresent(text.key(), (key, raw) -> NormalCode.ofText(text)));
        }
        if (!node.children().isEmpty() || !node.element().text().isBlank()) {
            parts.put(
                    "content",
                    node.children().stream().map(CanonicalXml::of).collect(Collectors.joining())
                            + node.element().text().strip());
        }
        boolean seesNames = parts.values().stream().anyMatch(text -> text.contains("getRecord"));
        parts.put(Signature.TYPE, node.type());
        Integer declared = sameStage.get(node.id());
        if (declared != null) {
            parts.clear();
            parts.put(Signature.TYPE, "declared " + declared);
        }
        int function = functions.computeIfAbsent(new TreeMap<>(parts), unseen -> functions.size());
        parts.put(Signature.RECORDS, ports(step, canonical, seesNames));
        return interned.computeIfAbsent(parts, unseen -> new Signature(interned.size(), function, parts));
    }

    private static boolean isBlackBox(Step step) {
        return step.operator() instanceof Operator.Opaque || !Lifter.knows(step.node());
    }

    /** Other names must not change what a wildcard copies, or what code and mappings find by name. */
    private static Map<String, String> applicable(Step step, Map<String, String> newNames) {
        List<String> own = fieldNames(step);
        boolean namesShow = step.transform()
                        .filter(transform -> !transform.facts().widenable())
                        .isPresent()
                || (isBlackBox(step) && !step.node().type().equals("FLAT_FILE_READER"));
        long distinct = own.stream()
                .map(name -> newNames.getOrDefault(name, name).toLowerCase(Locale.ROOT))
                .distinct()
                .count();
        return namesShow
                        || distinct < own.size()
                        || own.stream()
                                        .map(name -> name.toLowerCase(Locale.ROOT))
                                        .distinct()
                                        .count()
                                < own.size()
                ? Map.of()
                : own.stream().filter(newNames::containsKey).collect(Collectors.toMap(name -> name, newNames::get));
    }

    /** An output that passes rows on as they came may be there or not. */
    private String ports(Step step, UnaryOperator<String> canonical, boolean withNames) {
        boolean format = isBlackBox(step)
                || step.transform()
                        .filter(transform -> !transform.facts().widenable())
                        .isPresent();
        Function<Outlet, String> text = outlet -> records.withParameters(outlet).orElse("")
                + outlet.schema()
                        .map(schema -> (withNames ? schema.name() : "") + NormalRecords.of(schema, format, canonical))
                        .orElse("");
        StringBuilder ports = new StringBuilder();
        step.inlets()
                .forEach((port, flow) -> ports.append("input ")
                        .append(port)
                        .append('\n')
                        .append(text.apply(flow.outlet()))
                        .append('\n'));
        step.outlets().forEach((port, outlet) -> {
            if (step.passedInputs(port).isEmpty() || step.node().type().equals("PARTITION")) {
                ports.append("output ")
                        .append(port)
                        .append('\n')
                        .append(text.apply(outlet))
                        .append('\n');
            }
        });
        return ports.toString();
    }

    /** Why what is known about a step holds only for today's parameters, so that it must not be edited or moved. */
    public Optional<String> whyFrozen(Step step) {
        Optional<Transform.Program> program = step.transform().flatMap(Transform::program);
        boolean inSettings = !isBlackBox(step)
                && step.node().settings().entrySet().stream()
                        .filter(setting -> program.filter(own ->
                                        List.of(own.inlineKey(), own.urlKey()).contains(setting.getKey()))
                                .isEmpty())
                        .anyMatch(setting -> setting.getValue().contains("${"));
        boolean inRecords = Stream.concat(step.inputs().stream(), step.outputs().stream())
                .anyMatch(flow -> records.withParameters(flow.outlet()).isPresent());
        return inSettings || inRecords
                ? Optional.of("has a parameter in its settings or records")
                : program.map(Transform.Program::code)
                        .filter(own -> own.rawTexts().stream().anyMatch(raw -> raw.contains("${")))
                        .flatMap(Code::whyNotPlain);
    }
}
