package org.trefoil.api;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Secrets;
import org.trefoil.document.subgraph.Subgraphs;
import org.trefoil.emit.RuntimeJar;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.Derived;
import org.trefoil.incremental.pipeline.Derivation;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Settings;

/** Carries out an {@link IncrementalRequest}. */
final class Incrementals {
    static final String ALREADY_DERIVED = "already-incremental";

    /** Stands in a note of each derived graph. */
    private static final String MARKER = "trefoil-incremental-graph";

    private static final int STEPS = 3;

    private Incrementals() {}

    static IncrementalResult derive(IncrementalRequest request, Monitor monitor) {
        monitor.begin("Reading " + request.graph().getFileName(), 0, STEPS);
        Graph graph = request.inputs().read(request.graph());
        try {
            return derive(request, graph, monitor);
        } catch (TrefoilException e) {
            throw new TrefoilException(e.kind(), Secrets.withoutCredentials(e.diagnostic()));
        }
    }

    private static IncrementalResult derive(IncrementalRequest request, Graph graph, Monitor monitor) {
        if (isDerived(graph)) {
            throw TrefoilException.badInput(
                    Diagnostic.of(ALREADY_DERIVED, "Trefoil derived this graph", "Name the original instead")
                            .in(graph.file()));
        }
        Graph expanded = Subgraphs.expand(graph);
        Settings settings = request.inputs().settings(graph.project());
        for (Map.Entry<String, Changes.Files> changes : request.changes().entrySet()) {
            settings = settings.withChangeFiles(expanded, changes.getKey(), changes.getValue());
        }
        monitor.begin("Deriving", 1, STEPS);
        Derived derived = Derivation.derive(
                graph, settings, new Derivation.Options(request.strategy(), request.components(), request.output()));
        if (request.strict()) {
            refuseFallbacks(graph, derived.decisions());
        }
        monitor.begin("Laying out", 2, STEPS);
        String note = "The incremental form of " + graph.file().getFileName() + ", by the strategy "
                + request.strategy().text() + ".\n" + MARKER;
        byte[] content = derived.graph().addNote(note).toBytes();
        Outputs outputs = Outputs.protecting(Outputs.inputsOf(expanded, derived.before(), request.inputs()))
                .with(request.output(), content);
        if (RuntimeJar.isLoadedBy(content)) {
            outputs = outputs.with(RuntimeJar.in(graph.project().root()), RuntimeJar.content());
        }
        for (Map.Entry<String, String> file : derived.files().entrySet()) {
            outputs = outputs.with(
                    graph.project().root().resolve(file.getKey()),
                    file.getValue().getBytes(StandardCharsets.UTF_8));
        }
        return new IncrementalResult(request, expanded, derived, outputs);
    }

    private static boolean isDerived(Graph graph) {
        return graph.document().global().descendants("RichTextNote").stream()
                .anyMatch(note -> note.values().anyMatch(text -> text.contains(MARKER)));
    }

    private static void refuseFallbacks(Graph graph, List<Decision> decisions) {
        List<Decision> fallbacks = decisions.stream().filter(Decision::fallback).toList();
        if (!fallbacks.isEmpty()) {
            Decision first = fallbacks.get(0);
            String others = fallbacks.size() == 1 ? "" : " (the first of " + fallbacks.size() + ")";
            throw TrefoilException.nothingSafe(Diagnostic.of(
                            "fallback",
                            "A fallback is needed" + others + ". " + first.reason(),
                            "Change or declare the step, or turn strict mode off")
                    .in(graph.file())
                    .atNode(String.join(", ", first.nodes())));
        }
    }
}
