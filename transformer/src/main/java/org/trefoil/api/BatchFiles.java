package org.trefoil.api;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.OutputFile;
import org.trefoil.report.English;

/**
 * The graphs that the paths of a request stand for.
 *
 * @param remarks a sentence on each graph that another job runs
 */
record BatchFiles(List<Path> graphs, List<String> remarks) {
    static BatchFiles of(List<Path> paths, Inputs inputs) {
        Map<Path, List<Path>> jobs = new LinkedHashMap<>();
        paths.forEach(path -> jobs.put(
                path,
                Files.isDirectory(path)
                        ? GraphFiles.under(path).stream()
                                .filter(file -> !OutputFile.isGenerated(file))
                                .toList()
                        : List.of(path)));
        JobCalls calls =
                new JobCalls(jobs.values().stream().flatMap(List::stream).toList(), inputs);
        BatchFiles batch = new BatchFiles(new ArrayList<>(), new ArrayList<>());
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                jobs.getOrDefault(path, List.of()).stream()
                        .filter(file ->
                                FilenameUtils.getExtension(file.toString()).equalsIgnoreCase("grf"))
                        .forEach(file -> batch.addFound(file, calls));
            } else {
                batch.graphs.add(path);
                calls.caller(path)
                        .ifPresent(caller -> batch.remarks.add(path.getFileName() + " runs twice: " + caller
                                + " runs it, and the batch names it too."));
            }
        }
        batch.requireCertainty(paths, calls);
        if (batch.graphs.isEmpty()) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "usage",
                    String.join(" ", batch.remarks) + (batch.remarks.isEmpty() ? "" : " ")
                            + "There is no graph to merge",
                    "Name graphs, or a folder that holds .grf files"));
        }
        return batch;
    }

    private void addFound(Path file, JobCalls calls) {
        Optional<String> caller = calls.caller(file);
        if (caller.isPresent()) {
            remarks.add(file.getFileName() + " is left out, since " + caller.get() + " runs it.");
            return;
        }
        graphs.add(file);
    }

    /** Refuses the graphs that were found in a folder, if some node may run them. */
    private void requireCertainty(List<Path> named, JobCalls calls) {
        List<Path> unclear = graphs.stream()
                .filter(file ->
                        !named.contains(file) && calls.possibleCaller(file).isPresent())
                .toList();
        if (!unclear.isEmpty()) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "unclear-batch",
                    calls.possibleCaller(unclear.get(0)).orElseThrow() + " may run "
                            + English.some(unclear.stream()
                                    .map(file -> String.valueOf(file.getFileName()))
                                    .toList())
                            + ", so the folder does not tell which graphs are jobs of their own",
                    "Name the graphs of the batch one by one"));
        }
    }
}
