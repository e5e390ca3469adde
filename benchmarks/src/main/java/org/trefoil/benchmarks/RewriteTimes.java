package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.benchmarks.Sketch.Rows;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.Strategy;

/** What rewriting itself costs, on chains of joins. */
final class RewriteTimes {
    /** With its readers, a cleansing step and the writer, these make 21 nodes. */
    private static final int JOINS = 9;

    private static final int LONG_CHAIN = 30;
    private static final int CALLS = 41;

    private RewriteTimes() {}

    static void commands(Bench bench) throws IOException {
        Timing startUp = startUp(bench);
        bench.results().add("The engine's start-up: copying an empty file", startUp);
        Path graph = chain(bench, JOINS).graph();
        Path folder = bench.newFolder("commands");
        for (List<String> arguments :
                List.of(List.of("incremental"), List.of("incremental", "--strategy", "magic"), List.of("explain"))) {
            Launcher command = Launcher.trefoil(arguments.toArray(String[]::new));
            // The first call after a build also archives classes.
            command.time(folder, graph);
            String work = "`trefoil " + String.join(" ", arguments) + "`, " + nodes(graph) + " nodes";
            Timing timing = bench.median(() -> command.time(folder, graph));
            bench.results().add(work, timing, "the engine's start-up", startUp, Goal.atMost(1));
        }
    }

    /** A run of the smallest graph. */
    static Timing startUp(Bench bench) throws IOException {
        Path project = bench.newProject("start-up");
        Files.createFile(Files.createDirectories(project.resolve("data-in")).resolve("empty.txt"));
        Sketch sketch = new Sketch(project);
        sketch.write(sketch.read("empty", sketch.known("state")));
        return bench.median(() -> bench.engine().time(project, project.resolve(FileJob.GRAPH)));
    }

    static void api(Bench bench) throws IOException {
        Path graph = chain(bench, JOINS).graph();
        for (Strategy strategy : List.of(Strategy.AUTO, Strategy.MAGIC)) {
            IncrementalRequest request = IncrementalRequest.of(graph).withStrategy(strategy);
            double[] millis = new double[CALLS];
            Arrays.setAll(millis, call -> {
                long start = System.nanoTime();
                Trefoil.incremental(request, Monitor.SILENT);
                return (System.nanoTime() - start) / 1e6;
            });
            Arrays.sort(millis);
            bench.results()
                    .add(
                            "`Trefoil.incremental`, " + strategy.text() + ", " + nodes(graph) + " nodes",
                            String.format(Locale.ROOT, "%.0f ms, the median of %d calls", millis[CALLS / 2], CALLS),
                            "");
        }
    }

    /** Twice the joins may give four times the nodes. */
    static void chain(Bench bench) throws IOException {
        for (Form form : bench.options().forms) {
            int half = derivedNodes(chain(bench, LONG_CHAIN / 2).withComponents(form));
            int whole = derivedNodes(chain(bench, LONG_CHAIN).withComponents(form));
            bench.results()
                    .add(
                            "Chains of " + LONG_CHAIN / 2 + " and " + LONG_CHAIN + " joins with change files, "
                                    + Bench.name(form),
                            half + " and " + whole + " nodes",
                            "at most quadratic: " + Results.verdict(whole <= 4 * half));
        }
    }

    private static int derivedNodes(IncrementalRequest request) {
        Trefoil.incremental(request, Monitor.SILENT).outputs().write();
        return nodes(request.output());
    }

    private static int nodes(Path graph) {
        return GraphReader.read(graph).nodes().size();
    }

    /** Each join's key comes from the table before it. The request has change files at every end. */
    private static IncrementalRequest chain(Bench bench, int joins) throws IOException {
        Path project = bench.newProject("chain");
        IncrementalRequest request =
                IncrementalRequest.of(project.resolve(FileJob.GRAPH)).withStrategy(Strategy.MAGIC);
        Sketch sketch = new Sketch(project);
        Rows first = sketch.read("table0", sketch.known("customer"));
        request = withChanges(request, first.node());
        Rows rows = sketch.cleanPhones(first);
        for (int i = 1; i <= joins; i++) {
            Rows next = sketch.read("table" + i, sketch.known("customer"));
            request = withChanges(request, next.node());
            rows = sketch.join(
                    rows, next, "$address_id=$customer_id", rows.schema(), "$out.0.address_id = $in.1.address_id;");
        }
        return withChanges(request, sketch.write(rows));
    }

    private static IncrementalRequest withChanges(IncrementalRequest request, String node) {
        return request.withChanges(node, node + ".inserts.txt", node + ".deletes.txt");
    }
}
