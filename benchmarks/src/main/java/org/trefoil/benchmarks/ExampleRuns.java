package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.IncrementalResult;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Project;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.Resource;
import org.trefoil.document.read.GraphReader;
import org.trefoil.incremental.Strategy;

/**
 * Runs each graph of a project against its derived forms, in copies, and compares all files. A graph that was rewritten
 * runs twice. One that names a host or has a connection is never run.
 */
final class ExampleRuns {
    private static final List<Strategy> STRATEGIES = List.of(Strategy.AUTO, Strategy.MAGIC);
    private static final Pattern REMOTE = Pattern.compile("(?i)\\b(?!file:)[a-z][a-z0-9]+://");
    private static final int MOST_REFUSED = 5;

    private final Bench bench;
    private final Path source;
    private final Map<String, List<String>> outcomes = new TreeMap<>();
    private final Map<Strategy, Integer> refused = new EnumMap<>(Strategy.class);
    private final List<String> wrong = new ArrayList<>();

    private ExampleRuns(Bench bench, Path source) {
        this.bench = bench;
        this.source = source;
    }

    static void run(Bench bench) throws IOException {
        Path source = bench.options().examples.orElseThrow(() -> new IOException("Name a project with --examples"));
        ExampleRuns runs = new ExampleRuns(bench, source.toAbsolutePath());
        try (Stream<Path> files = Files.walk(source)) {
            for (Path graph : files.filter(file -> file.toString().endsWith(".grf"))
                    .sorted()
                    .toList()) {
                runs.check(source.relativize(graph));
            }
        }
        runs.outcomes.forEach((outcome, graphs) ->
                bench.results().add(outcome + ": " + graphs.size(), String.join(", ", graphs), ""));
        int most = runs.refused.values().stream().reduce(0, Math::max);
        bench.results()
                .add(
                        "Refused",
                        String.valueOf(most),
                        "at most " + MOST_REFUSED + ": " + Results.verdict(most <= MOST_REFUSED));
        if (!runs.wrong.isEmpty()) {
            throw new IllegalStateException("Wrong results: " + runs.wrong);
        }
    }

    private void check(Path graph) throws IOException {
        if (callsOut(source.resolve(graph))) {
            note("Not run, as it names a host", graph, "");
            return;
        }
        Map<Strategy, Path> copies = new EnumMap<>(Strategy.class);
        Map<Strategy, Optional<IncrementalResult>> derived = new EnumMap<>(Strategy.class);
        for (Strategy strategy : STRATEGIES) {
            Path copy = copy();
            copies.put(strategy, copy);
            derived.put(strategy, derive(copy.resolve(graph), strategy));
        }
        boolean rewritten = derived.values().stream().flatMap(Optional::stream).anyMatch(IncrementalResult::gains);
        Optional<List<Path>> expected = results(copy(), graph, rewritten ? 2 : 1);
        if (expected.isEmpty()) {
            note("The original fails on this engine", graph, "");
            return;
        }
        boolean unchangedIsChecked = false;
        for (Map.Entry<Strategy, Path> copy : copies.entrySet()) {
            Strategy strategy = copy.getKey();
            Optional<Boolean> gains =
                    derived.getOrDefault(strategy, Optional.empty()).map(IncrementalResult::gains);
            if (gains.isEmpty()) {
                refused.merge(strategy, 1, Integer::sum);
                note(strategy.text() + ", refused", graph, "");
            } else if (gains.get() || !unchangedIsChecked) {
                unchangedIsChecked |= !gains.get();
                String outcome = strategy.text() + (gains.get() ? ", rewritten" : ", unchanged");
                compare(
                        outcome,
                        graph,
                        copy.getValue(),
                        strategy,
                        expected.get().subList(0, gains.get() ? 2 : 1));
            } else {
                note(
                        strategy.text() + ", unchanged as under "
                                + STRATEGIES.get(0).text(),
                        graph,
                        "");
            }
        }
    }

    private void compare(String outcome, Path graph, Path copy, Strategy strategy, List<Path> expected)
            throws IOException {
        Optional<List<Path>> actual = results(copy, graph, expected.size());
        Set<Path> differing = actual.isEmpty()
                ? new TreeSet<>(Set.of(Path.of("the run")))
                : differing(expected, actual.get(), strategy);
        String ignored = "";
        if (!differing.isEmpty() && actual.isPresent()) {
            List<Path> again = results(copy(), graph, expected.size()).orElseThrow();
            Set<Path> unstable = differing(expected, again, strategy);
            unstable.retainAll(differing);
            Set<Path> otherLines = differing(expected, actual.get(), Strategy.MAGIC);
            otherLines.removeAll(differing(expected, again, Strategy.MAGIC));
            unstable.removeAll(otherLines);
            differing.removeAll(unstable);
            ignored = " (the original's own runs differ in " + unstable + ")";
        }
        if (differing.isEmpty()) {
            note(outcome + ", the same files", graph, ignored);
        } else {
            note(outcome + ", **wrong**", graph, " " + differing);
            wrong.add(copy.resolve(graph).toString());
        }
    }

    private static boolean callsOut(Path file) {
        Graph graph = GraphReader.read(file, Project.of(file), ReadOptions.tolerant(Map.of()));
        return !graph.resources(Resource.Kind.CONNECTION).isEmpty()
                || graph.writtenNodes().stream()
                        .anyMatch(node -> node.type().matches(".*(HTTP|WEB|MAIL|JMS|LDAP).*")
                                || node.settings().keySet().stream()
                                        .filter(key -> key.matches("(?i).*url"))
                                        .flatMap(key -> node.resolved(key).stream())
                                        .anyMatch(url -> REMOTE.matcher(url).find()));
    }

    /** The derived graph takes the original's place, as a graph may list its own folder. */
    private static Optional<IncrementalResult> derive(Path graph, Strategy strategy) throws IOException {
        try {
            IncrementalResult result =
                    Trefoil.incremental(IncrementalRequest.of(graph).withStrategy(strategy), Monitor.SILENT);
            result.outputs().write();
            Files.move(result.request().output(), graph, StandardCopyOption.REPLACE_EXISTING);
            return Optional.of(result);
        } catch (TrefoilException refusal) {
            System.err.println(refusal.getMessage());
            return Optional.empty();
        }
    }

    /** A copy of the project after each run, unless one fails. */
    private Optional<List<Path>> results(Path project, Path graph, int runs) throws IOException {
        List<Path> after = new ArrayList<>();
        while (after.size() < runs) {
            try {
                bench.engine().withClasses("trans").time(project, graph);
            } catch (Launcher.RunFailed failure) {
                return Optional.empty();
            }
            after.add(copyOf(project));
        }
        return Optional.of(after);
    }

    private static Set<Path> differing(List<Path> expected, List<Path> actual, Strategy strategy) throws IOException {
        Set<Path> differing = new TreeSet<>();
        for (int run = 0; run < expected.size(); run++) {
            Set<Path> names = files(expected.get(run));
            names.addAll(files(actual.get(run)));
            for (Path name : names) {
                Path wanted = expected.get(run).resolve(name);
                Path got = actual.get(run).resolve(name);
                if (Files.notExists(wanted) || Files.notExists(got) || !Lines.agree(got, wanted, strategy)) {
                    differing.add(name);
                }
            }
        }
        return differing;
    }

    private static Set<Path> files(Path project) throws IOException {
        try (Stream<Path> files = Files.walk(project)) {
            return new TreeSet<>(files.filter(Files::isRegularFile)
                    .filter(file -> !file.equals(Launcher.log(project))
                            && !file.toString().endsWith(".grf"))
                    .map(project::relativize)
                    .filter(name -> !name.startsWith("data-state"))
                    .toList());
        }
    }

    private Path copy() throws IOException {
        return copyOf(source);
    }

    private Path copyOf(Path project) throws IOException {
        Path copy = bench.newFolder("example");
        PathUtils.copyDirectory(project, copy);
        return copy;
    }

    private void note(String outcome, Path graph, String remark) {
        String name = String.valueOf(graph.getFileName()).replace(".grf", "");
        System.err.println(name + ": " + outcome + remark);
        outcomes.computeIfAbsent(outcome, none -> new ArrayList<>()).add(name + remark);
    }
}
