package org.trefoil.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Project;
import org.trefoil.document.Secrets;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.merge.MergeOptions;
import org.trefoil.merge.Merger;
import org.trefoil.merge.result.Merged;
import org.trefoil.merge.result.Output;
import org.trefoil.plan.Plan;
import org.trefoil.sampling.Sampling;
import org.trefoil.settings.Settings;

/** Carries out a {@link MergeRequest}. */
final class Merges {
    private static final int MOST_NAMES_IN_NOTE = 20;

    private Merges() {}

    static MergeResult merge(MergeRequest request, Monitor monitor) {
        BatchFiles batch = BatchFiles.of(request.paths(), request.inputs());
        List<Path> files = batch.graphs();
        int steps = files.size() + 2;
        Map<Path, Project> projects = new HashMap<>();
        List<Graph> graphs = new ArrayList<>();
        for (Path file : files) {
            monitor.begin("Reading " + file.getFileName(), graphs.size(), steps);
            Project project = request.inputs().project(file);
            graphs.add(GraphReader.read(
                    file,
                    projects.computeIfAbsent(project.root(), root -> project),
                    request.inputs().parameters()));
        }
        try {
            return merge(request, graphs, batch.remarks(), monitor, steps);
        } catch (TrefoilException e) {
            throw new TrefoilException(e.kind(), Secrets.withoutCredentials(e.diagnostic()));
        }
    }

    private static MergeResult merge(
            MergeRequest request, List<Graph> graphs, List<String> remarks, Monitor monitor, int steps) {
        monitor.begin("Merging", steps - 2, steps);
        Settings settings = request.inputs().settings(graphs.get(0).project());
        MergeOptions options = new MergeOptions(
                request.output(),
                request.components(),
                request.modes(),
                request.declined(),
                () -> monitor.stopIfCancelled("Merging"));
        Merged found = Merger.merge(graphs, settings, options);
        Merged merged = request.sampling()
                ? found.suggesting(
                        Sampling.among(found.lookalikes(), graphs.get(0).project(), options.checkpoint()))
                : found;
        monitor.begin("Laying out", steps - 1, steps);
        Set<Path> inputs = new LinkedHashSet<>(merged.inputs());
        merged.originals()
                .forEach(graph -> inputs.addAll(Outputs.inputsOf(graph, Plan.of(List.of()), request.inputs())));
        Outputs outputs = Outputs.protecting(inputs);
        for (Output output : merged.outputs()) {
            if (output.rewrite().isPresent()) {
                Output.Rewrite rewrite = output.rewrite().get();
                outputs = outputs.with(
                        output.file(),
                        rewrite.graph().addNote(note(output, merged)).toBytes());
                for (Map.Entry<Path, GraphBuilder> subgraph :
                        rewrite.subgraphs().entrySet()) {
                    outputs =
                            outputs.with(subgraph.getKey(), subgraph.getValue().toBytes());
                }
            }
        }
        return new MergeResult(request, settings, merged, outputs, remarks);
    }

    private static String note(Output output, Merged merged) {
        List<Path> all = merged.outputs().stream().map(Output::file).toList();
        return "The merge of " + names(output.graphs()) + "."
                + (all.size() > 1
                        ? "\nIt is one part of its batch. Run these, in this order: " + names(all) + "."
                        : "");
    }

    private static String names(List<Path> files) {
        String first = files.stream()
                .limit(MOST_NAMES_IN_NOTE)
                .map(file -> String.valueOf(file.getFileName()))
                .collect(Collectors.joining(", "));
        return files.size() > MOST_NAMES_IN_NOTE
                ? first + " and " + (files.size() - MOST_NAMES_IN_NOTE) + " more"
                : first;
    }
}
