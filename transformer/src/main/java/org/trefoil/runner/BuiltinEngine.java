package org.trefoil.runner;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Project;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.Secrets;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.subgraph.Subgraphs;

/**
 * Runs graphs in this process, with all rows in memory. It is for checking results, not for speed. Before it runs any
 * node it refuses the components, attributes and CTL that it does not know.
 */
public final class BuiltinEngine implements Engine {
    /** The code of a refusal, whose cause starts with {@link #CANNOT_RUN}. */
    public static final String NOT_RUNNABLE = "not-runnable";

    public static final String CANNOT_RUN = "The built-in runner cannot run ";

    @Override
    public void run(Job job, Consumer<String> log) {
        // What a parameter's code prints must wait until it is known which values are secret.
        Queue<String> early = new ArrayDeque<>();
        Graph graph = read(job, early::add);
        Secrets secrets = Secrets.of(List.of(graph), job.parameters());
        try {
            new Execution(graph, secrets, log).run();
        } finally {
            early.stream().map(secrets::hide).forEach(log);
        }
    }

    /** Reads a job as a run would, with its subgraphs expanded, and refuses what a run would. Touches no data. */
    public static Graph check(Job job) {
        Graph graph = read(job, line -> {});
        new Execution(graph, Secrets.of(List.of(graph), job.parameters()), line -> {}).prepare();
        return graph;
    }

    private static Graph read(Job job, Consumer<String> log) {
        ReadOptions options = ReadOptions.strict(job.parameters()).evaluating(DynamicParameters.evaluator(job, log));
        Graph graph = Subgraphs.expand(GraphReader.read(job.graph(), Project.at(job.project()), options));
        if (graph.nature() != Graph.Nature.GRAPH) {
            throw TrefoilException.badInput(refusal("a job that is not a graph").in(graph.file()));
        }
        graph.unexpandedSubgraphs().forEach((node, reason) -> {
            throw TrefoilException.badInput(
                    refusal("this subgraph, as " + reason).in(graph.file()).atNode(node));
        });
        return graph;
    }

    static Diagnostic refusal(String what) {
        return Diagnostic.of(
                NOT_RUNNABLE,
                CANNOT_RUN + what,
                "Set CLOVER_HOME to a Clover engine, and run the graph with --engine clover");
    }
}
