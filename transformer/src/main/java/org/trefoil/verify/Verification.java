package org.trefoil.verify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.report.English;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.verify.Verdict.Difference;

/** Runs rewritten graphs against their originals, on copies of the user's data that change from round to round. */
public final class Verification {
    /** How often the originals run again before a difference is believed. */
    private static final int RERUNS = 3;

    private final Rewrite rewrite;
    private final Options options;
    private final Consumer<String> progress;
    private final Set<String> notes = new LinkedHashSet<>();
    private final Sandbox original;
    private final Sandbox rewritten;
    private final Sandbox lastGood;
    private final Sandbox again;
    private final EditedSources sources;
    private final List<Comparison> comparisons;

    /** @param rounds the first is on the data as it is */
    public record Options(Engine engine, int rounds, long seed) {}

    private Verification(Rewrite rewrite, Options options, Path scratch, Consumer<String> progress) throws IOException {
        this.rewrite = rewrite;
        this.options = options;
        this.progress = progress;
        List<Footprint> footprints = rewrite.originals().stream()
                .map(graph -> Footprint.ofOriginal(job(graph, graph)))
                .toList();
        original = new Sandbox(scratch.resolve("original"));
        rewritten = new Sandbox(scratch.resolve("rewritten"));
        lastGood = new Sandbox(scratch.resolve("last-round"));
        for (Footprint footprint : footprints) {
            footprint.copyTo(original);
        }
        for (Path graph : rewrite.originals()) {
            original.admit(job(graph, graph), graph);
        }
        for (Footprint footprint : footprints) {
            footprint.checkDatabases(original);
        }
        again = original.twin(scratch.resolve("original-again"));
        comparisons = Targets.of(footprints, rewrite).stream()
                .map(target -> new Comparison(target, notes::add))
                .toList();
        sources = new EditedSources(footprints, rewrite.settings(), original, new Random(options.seed()), notes::add);
        rewritten.becomeCopyOf(original);
        for (Map.Entry<Path, byte[]> file : rewrite.files().entrySet()) {
            rewritten.write(file.getKey(), file.getValue());
        }
        Path first = rewrite.originals().get(0);
        for (Path graph : rewrite.replacements()) {
            rewritten.admit(
                    job(
                            graph,
                            rewrite.files().containsKey(graph.toAbsolutePath().normalize()) ? first : graph),
                    first);
        }
    }

    /**
     * @param scratch an empty folder, and the only place that is written to
     * @param progress takes a line for each round
     * @throws TrefoilException {@code BAD_INPUT} if a graph may write elsewhere, or there is nothing to compare
     */
    public static Verdict run(Rewrite rewrite, Options options, Path scratch, Consumer<String> progress)
            throws IOException {
        return new Verification(rewrite, options, scratch.toRealPath(), progress).rounds();
    }

    private Job job(Path graph, Path projectMember) {
        return new Job(
                graph,
                rewrite.inputs().project(projectMember).root(),
                rewrite.inputs().parameters());
    }

    private Verdict rounds() throws IOException {
        int compared = 0;
        List<Difference> differences = List.of();
        for (int round = 0; round < options.rounds() && differences.isEmpty(); round++) {
            Edit edit = Edit.ofRound(round);
            String title = "Round " + (round + 1) + ", " + edit.text() + ": ";
            sources.edit(edit);
            lastGood.becomeCopyOf(original);
            Optional<String> failure = runOriginals(original);
            if (failure.isPresent() && round == 0) {
                throw cannotCompare("The original fails on a copy of your data. " + failure.get(), "Make it run first");
            }
            if (failure.isPresent()) {
                original.becomeCopyOf(lastGood);
                progress.accept(title + "taken back, as the original fails. " + failure.get());
                continue;
            }
            differences = runRewritten();
            sources.accept();
            compared++;
            progress.accept(
                    title + (differences.isEmpty() ? English.count(targets(), "target") + " equal" : "DIFFERENT"));
        }
        if (differences.isEmpty() && targets() == 0) {
            throw cannotCompare(
                    "The original writes no file or H2 table that is the same in two runs",
                    "Verify a graph that has such a target");
        }
        return new Verdict(compared, differences, List.copyOf(notes));
    }

    private long targets() {
        return comparisons.stream().mapToLong(Comparison::compared).sum();
    }

    private Optional<String> runOriginals(Sandbox sandbox) throws IOException {
        sources.write(sandbox);
        for (Comparison comparison : comparisons) {
            comparison.target().clear(sandbox);
        }
        return sandbox.run(options.engine());
    }

    private List<Difference> runRewritten() throws IOException {
        sources.write(rewritten);
        for (Comparison comparison : comparisons) {
            comparison.target().prepare(rewritten);
        }
        Optional<String> failure = rewritten.run(options.engine());
        if (failure.isPresent()) {
            String problem = "fails where the original succeeds. " + failure.get();
            return List.of(new Difference("The rewritten graph", problem, List.of(), List.of()));
        }
        for (Comparison comparison : comparisons) {
            comparison.read(original, rewritten);
        }
        for (int rerun = 0; rerun < RERUNS && !differences().isEmpty(); rerun++) {
            again.becomeCopyOf(lastGood);
            if (runOriginals(again).isEmpty()) {
                for (Comparison comparison : comparisons) {
                    comparison.learnFrom(again);
                }
            }
        }
        return differences();
    }

    private List<Difference> differences() {
        List<Difference> all = new ArrayList<>();
        comparisons.forEach(comparison -> all.addAll(comparison.differences()));
        return all;
    }

    private TrefoilException cannotCompare(String cause, String remedy) {
        return TrefoilException.badInput(Diagnostic.of("nothing-to-compare", cause, remedy)
                .in(rewrite.originals().get(0)));
    }
}
