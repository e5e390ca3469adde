package org.trefoil.runner;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.eval.CtlRefusal;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Secrets;
import org.trefoil.runner.core.Action;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.core.Setup.Moment;
import org.trefoil.runner.lookup.LookupTables;

/** One run of a graph: phase by phase, a node at a time, with the rows of each edge in memory until they are read. */
final class Execution {
    private record Step(Setup setup, Component component) {}

    private final Graph graph;
    private final Run run;
    private final Secrets secrets;
    private final List<Step> steps = new ArrayList<>();
    private final IdentityHashMap<Edge, List<Object[]>> rows = new IdentityHashMap<>();
    private boolean started;

    Execution(Graph graph, Secrets secrets, Consumer<String> log) {
        this.graph = graph;
        this.secrets = secrets;
        run = new Run(graph, line -> log.accept(secrets.hide(line)));
    }

    void run() {
        boolean succeeded = false;
        TrefoilException failure = null;
        try {
            prepare();
            started = true;
            runPhases();
            succeeded = true;
        } catch (TrefoilException e) {
            failure = e;
        } finally {
            failure = end(succeeded, failure);
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Refuses what cannot be run, and touches no data. */
    void prepare() {
        graph.nodes().forEach(node -> guard(node, () -> ComponentTypes.maker(node.type())));
        for (Node node : graph.nodes()) {
            guard(node, () -> {
                Setup setup = new Setup(run, node);
                steps.add(new Step(setup, ComponentTypes.maker(node.type()).apply(setup)));
                setup.attributes().refuseUnread();
                if (!node.children().isEmpty()) {
                    throw new Refusal("the element " + node.children().get(0).name());
                }
            });
        }
    }

    private void runPhases() {
        guard(null, () -> LookupTables.of(run).load());
        announce(Moment.GRAPH_START, steps);
        Map<Integer, List<Step>> phases = new TreeMap<>();
        steps.forEach(step -> phases.computeIfAbsent(step.setup().node().phase(), none -> new ArrayList<>())
                .add(step));
        for (List<Step> phase : phases.values()) {
            announce(Moment.PHASE_START, phase);
            phase.forEach(this::execute);
            announce(Moment.PHASE_END, phase);
        }
    }

    private void announce(Moment moment, List<Step> to) {
        to.forEach(step ->
                step.setup().at(moment).forEach(action -> guard(step.setup().node(), action)));
    }

    private void execute(Step step) {
        Node node = step.setup().node();
        SortedMap<Integer, List<Object[]>> inputs = new TreeMap<>();
        SortedMap<Integer, List<Object[]>> outputs = new TreeMap<>();
        graph.outputs(node.id())
                .forEach(edge -> outputs.put(edge.fromPort(), rows.computeIfAbsent(edge, none -> new ArrayList<>())));
        ForbiddenNulls decoding = new ForbiddenNulls(node);
        guard(node, () -> {
            for (Edge edge : graph.inputs(node.id())) {
                List<Object[]> arrived = Objects.requireNonNull(rows.remove(edge));
                inputs.put(edge.toPort(), decoding.seen(arrived, step.setup().input(edge.toPort())));
            }
            step.component().run(new Ports(inputs, outputs));
        });
        outputs.values().forEach(decoding::restore);
    }

    /** Runs every ending, and returns the run's first failure. */
    private @Nullable TrefoilException end(boolean succeeded, @Nullable TrefoilException known) {
        rows.clear();
        TrefoilException first = known;
        for (Run.Ending ending : run.endings()) {
            boolean fine = succeeded && first == null;
            try {
                guard(null, () -> ending.end(fine));
            } catch (TrefoilException e) {
                first = first == null ? e : first;
            }
        }
        return first;
    }

    private void guard(@Nullable Node node, Action action) {
        try {
            action.perform();
        } catch (Refusal | CtlRefusal refusal) {
            throw TrefoilException.badInput(
                    placed(node, BuiltinEngine.refusal(secrets.hide(String.valueOf(refusal.getMessage())))));
        } catch (TrefoilException e) {
            throw e.diagnostic().file() == null ? new TrefoilException(e.kind(), placed(node, e.diagnostic())) : e;
        } catch (IOException | SQLException | RuntimeException e) {
            String cause = secrets.hide(describe(e));
            throw started
                    ? TrefoilException.runFailed(placed(
                            node,
                            Diagnostic.of("run-failed", cause, "Correct the data or the graph, and run it again")))
                    : TrefoilException.badInput(placed(node, Diagnostic.of("invalid-node", cause, "Correct the node")));
        }
    }

    private Diagnostic placed(@Nullable Node node, Diagnostic diagnostic) {
        return node == null ? diagnostic.in(graph.file()) : graph.at(node, diagnostic);
    }

    private static String describe(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException wrapped ? wrapped.getCause() : failure;
        if (cause instanceof NoSuchFileException missing) {
            return missing.getFile() + " or its folder does not exist";
        }
        if (cause instanceof AccessDeniedException denied) {
            return "Access to " + denied.getFile() + " is denied";
        }
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
