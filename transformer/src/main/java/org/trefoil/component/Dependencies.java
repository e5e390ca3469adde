package org.trefoil.component;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.PastedParameters;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.CtlToken;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.document.Code;
import org.trefoil.document.Edge;
import org.trefoil.document.ExecutionConfig;
import org.trefoil.document.Graph;
import org.trefoil.document.Metadata;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.Resource;
import org.trefoil.document.Secrets;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Schema;

/**
 * What steps take from outside the graph's file, and can therefore change after a rewrite.
 *
 * @param files the linked code and metadata, by raw URL
 * @param shapeParameters those that can change what is known about a step, such as a key or a piece of code
 * @param valueParameters those that stand for a value. A name may hold a reference, as in {@code RATE_${LAND}}.
 * @param records by id, also those that only code uses
 */
public record Dependencies(
        SortedMap<String, Path> files,
        SortedSet<String> shapeParameters,
        SortedSet<String> valueParameters,
        SortedMap<String, Schema> records) {
    static final Set<String> CODE_KEYS =
            Set.of("transform", "normalize", "denormalize", "filterExpression", "partitionSource");
    private static final Pattern NESTED_REFERENCE = Pattern.compile("\\$\\{((?:\\w*+\\$\\{\\w++})++\\w*+)}");

    /** Of the steps and the records on their edges. A source's or sink's own settings count for nothing. */
    public static Dependencies of(Collection<Step> steps, Graph graph) {
        Dependencies found = new Dependencies(new TreeMap<>(), new TreeSet<>(), new TreeSet<>(), new TreeMap<>());
        for (Step step : steps) {
            Stream.concat(step.inputs().stream(), step.outputs().stream())
                    .forEach(flow -> found.addRecord(flow, graph));
            if (!(step.operator() instanceof Operator.Source || step.operator() instanceof Operator.Sink)) {
                found.addSettings(step, graph);
                ExecutionConfig.of(graph)
                        .bearingOnRows()
                        .values()
                        .forEach(raw -> found.valueParameters.addAll(references(raw)));
            }
        }
        return found;
    }

    private void addRecord(Flow flow, Graph graph) {
        flow.outlet().edge().flatMap(Edge::metadataId).ifPresent(id -> addMetadata(id, graph));
    }

    private void addMetadata(String id, Graph graph) {
        Metadata metadata = graph.metadata().get(id);
        if (metadata != null) {
            metadata.file().ifPresent(file -> addFile(file, metadata.element().attribute("fileURL").stream(), graph));
            metadata.record().ifPresent(record -> addReferences(record, shapeParameters));
            metadata.schema().ifPresent(schema -> records.put(id, schema));
        }
    }

    private static void addReferences(XmlElement element, Set<String> names) {
        element.properties().forEach((key, raw) -> {
            if (!Tuning.isWithoutBearing(key)) {
                names.addAll(references(raw));
            }
        });
        element.children().stream().filter(child -> !child.isAttr()).forEach(child -> addReferences(child, names));
    }

    /** The names that {@code raw} refers to, with those that another reference completes. */
    private static Set<String> references(String raw) {
        Set<String> names = new TreeSet<>(Parameters.references(raw));
        NESTED_REFERENCE.matcher(raw).results().forEach(match -> names.add(match.group(1)));
        return names;
    }

    private void addSettings(Step step, Graph graph) {
        Optional<Transform.Program> program = step.transform().flatMap(Transform::program);
        boolean blackBox = DeclaredStages.isDeclared(step);
        if (blackBox) {
            NodeText.of(graph, step.node()).forEach(text -> addDeclared(step.node(), text, graph));
        }
        step.node().settings().forEach((key, raw) -> {
            if (Tuning.isWithoutBearing(key)) {
                return;
            }
            if (blackBox) {
                valueParameters.addAll(references(raw));
                addCodeFile(key, raw, graph);
            } else if (program.isEmpty()
                    || !(key.equals(program.get().inlineKey())
                            || key.equals(program.get().urlKey()))) {
                shapeParameters.addAll(references(raw));
            }
        });
        step.node().resolved("groupAccumulatorMetadataId").ifPresent(id -> addMetadata(id, graph));
        step.node().resolved("lookupTable").ifPresent(id -> addTable(id, graph));
        program.ifPresent(code -> addProgram(step, code, graph));
    }

    /** Adds what decides the key and the record of a lookup table. */
    public void addTable(String id, Graph graph) {
        graph.resource(Resource.Kind.LOOKUP_TABLE, id).ifPresent(table -> {
            table.file().ifPresent(file -> addFile(file, table.element().attribute("lookupConfig").stream(), graph));
            table.resolved("metadata").ifPresent(record -> addMetadata(record, graph));
            Stream.of("key", "keyDuplicates", "type", "metadata")
                    .flatMap(key -> table.raw(key).stream())
                    .forEach(raw -> shapeParameters.addAll(references(raw)));
        });
    }

    /** What a text of a black box leads to: imports, parameters that it reads by name, and connections. */
    private void addDeclared(Node node, NodeText text, Graph graph) {
        valueParameters.addAll(graph.parameters().declared().keySet().stream()
                .filter(text::hasJavaString)
                .toList());
        if (text.kind() == NodeText.Kind.CLASS) {
            return;
        }
        text.expressions().forEach(part -> {
            if (part instanceof Expr.Call call && PastedParameters.readsByName(call)) {
                PastedParameters.nameReadBy(call).ifPresent(name -> valueParameters.add(name.text()));
            }
        });
        List<String> texts = text.code().map(Code::rawTexts).orElse(List.of(text.raw()));
        texts.forEach(raw -> valueParameters.addAll(references(raw)));
        for (Path file : text.code().map(Code::files).orElse(Map.of()).keySet()) {
            Stream<String> imports = text.kind() == NodeText.Kind.SCRIPT
                    ? texts.stream().flatMap(Dependencies::strings)
                    : Stream.empty();
            addFile(file, Stream.concat(node.raw(text.key()).stream(), imports), graph);
        }
        graph.resource(Resource.Kind.CONNECTION, graph.parameters().resolve(text.raw()))
                .ifPresent(connection -> addConnection(connection, graph));
    }

    /** Another password leads to the same data. */
    private void addConnection(Resource connection, Graph graph) {
        connection.file().ifPresent(file -> addFile(file, connection.element().attribute("dbConfig").stream(), graph));
        connection
                .attributes()
                .forEach((key, raw) -> valueParameters.addAll(Secrets.isNamedSecret(key) ? Set.of() : references(raw)));
    }

    private void addCodeFile(String key, String raw, Graph graph) {
        if (key.endsWith("URL") || key.endsWith("Url")) {
            graph.project()
                    .localPath(graph.parameters().resolve(raw))
                    .filter(Files::isRegularFile)
                    .ifPresent(file -> files.put(raw, file));
        }
    }

    private void addProgram(Step step, Transform.Program program, Graph graph) {
        List<String> texts = program.code().rawTexts();
        Set<String> pasted = program.code().whyNotPlain().isEmpty() ? valueParameters : shapeParameters;
        texts.forEach(raw -> pasted.addAll(references(raw)));
        for (Path file : program.code().files().keySet()) {
            addFile(
                    file,
                    Stream.concat(
                            step.node().raw(program.urlKey()).stream(),
                            texts.stream().flatMap(Dependencies::strings)),
                    graph);
        }
        step.transform().map(transform -> transform.facts().uses()).ifPresent(uses -> {
            valueParameters.addAll(uses.parameters());
            graph.metadata().values().stream()
                    .filter(metadata -> metadata.schema()
                            .filter(schema -> uses.recordTypes().contains(schema.name()))
                            .isPresent())
                    .forEach(metadata -> addMetadata(metadata.id(), graph));
        });
    }

    private static Stream<String> strings(String code) {
        return Ctl.tokens(code).stream()
                .filter(token -> token.kind() == CtlToken.Kind.STRING)
                .map(token -> token.text().substring(1, token.text().length() - 1));
    }

    /** The URL as the user wrote it, where it is found, so that it follows their parameters. */
    private void addFile(Path file, Stream<String> candidates, Graph graph) {
        String url = candidates
                .filter(raw -> graph.project()
                        .localPath(graph.parameters().resolve(raw))
                        .equals(Optional.of(file)))
                .findFirst()
                .orElseGet(() -> graph.project().url(file));
        files.put(url, file);
    }
}
