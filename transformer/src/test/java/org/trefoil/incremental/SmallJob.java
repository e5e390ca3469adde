package org.trefoil.incremental;

import static org.trefoil.document.Projects.parameters;
import static org.trefoil.document.Projects.write;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.IncrementalResult;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Jobs;

/** A graph such as {@link Jobs} makes, in a project, with the graph derived from it. */
record SmallJob(Path project, String name) {
    SmallJob(Path project) {
        this(project, "job");
    }

    IncrementalResult derive(String text) {
        return derive(text, request -> request);
    }

    IncrementalResult derive(String text, UnaryOperator<IncrementalRequest> options) {
        write(project, "workspace.prm", "");
        IncrementalResult result = Trefoil.incremental(
                options.apply(IncrementalRequest.of(write(project, name + ".grf", text))), Monitor.SILENT);
        result.outputs().write();
        return result;
    }

    /** Gives the writer the change files "added" and "removed". */
    static IncrementalRequest writingChanges(IncrementalRequest request) {
        return request.withChanges("W", "added", "removed");
    }

    /** Also gives the reader the change files "plus" and "minus". */
    static IncrementalRequest withoutState(IncrementalRequest request) {
        return writingChanges(request).withChanges("R", "plus", "minus");
    }

    Path derived() {
        return project.resolve(name + ".incremental.grf");
    }

    /** Runs the derived graph, and gives its log. */
    String run() {
        return run(new BuiltinEngine(), Map.of());
    }

    String run(Engine engine, Map<String, String> parameters) {
        StringBuilder log = new StringBuilder();
        engine.run(
                new Job(derived(), project, parameters),
                line -> log.append(line).append('\n'));
        return log.toString();
    }

    static String reasons(IncrementalResult result) {
        return result.decisions().stream().map(Decision::reason).toList().toString();
    }
}
