package org.trefoil.api;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Secrets;
import org.trefoil.emit.OutputFile;
import org.trefoil.incremental.CostModel;
import org.trefoil.merge.Merger;
import org.trefoil.merge.result.Match;
import org.trefoil.plan.Step;
import org.trefoil.report.English;
import org.trefoil.report.Survey;
import org.trefoil.report.Survey.Entry;
import org.trefoil.report.Survey.Status;

/** Ranks graphs by what derivation would save, and groups them for merging. One that fails stops no other. */
final class Surveys {
    private final Inputs inputs;
    private final Monitor monitor;

    /** By absolute path, each file as the user would name it. */
    private final Map<Path, Path> files;

    private final Map<Path, SharingGroups> byProject = new LinkedHashMap<>();
    private final JobCalls calls;
    private final List<String> notes = new ArrayList<>();

    private Surveys(Inputs inputs, Monitor monitor, Map<Path, Path> files) {
        this.inputs = inputs;
        this.monitor = monitor;
        this.files = files;
        this.calls =
                new JobCalls(files.values().stream().filter(Surveys::isOriginal).toList(), inputs);
    }

    private static boolean isOriginal(Path file) {
        return attempt(() -> !OutputFile.isGenerated(file), unreadable -> false);
    }

    static Survey of(ExplainRequest request, Monitor monitor) {
        Map<Path, Path> unique = new LinkedHashMap<>();
        for (Path path : request.paths()) {
            if (!Files.exists(path)) {
                throw TrefoilException.badInput(
                        Diagnostic.of("missing-file", "There is no such file or folder", "Check the path")
                                .in(path));
            }
            (Files.isDirectory(path) ? GraphFiles.under(path) : List.of(path))
                    .forEach(file -> unique.putIfAbsent(file.toAbsolutePath().normalize(), file));
        }
        if (unique.isEmpty()) {
            throw TrefoilException.badInput(
                    Diagnostic.of("no-graphs", "The folder holds no graph", "Name a project, or a .grf file")
                            .in(request.paths().get(0)));
        }
        // Options that are wrong for all graphs are bad usage, not a fault of each.
        request.inputs()
                .settings(request.inputs().project(unique.values().iterator().next()));
        return new Surveys(request.inputs(), monitor, unique).survey();
    }

    private Survey survey() {
        List<Entry> entries = new ArrayList<>();
        for (Path file : files.values()) {
            monitor.begin("Examining " + file, entries.size(), files.size());
            entries.add(attempt(
                    () -> OutputFile.isGenerated(file)
                            ? unread(file, Status.GENERATED, "")
                            : entry(file, Explanation.of(file, inputs, true, Monitor.SILENT)),
                    failure -> unread(file, Status.UNREADABLE, reason(file, failure))));
        }
        entries.sort(Comparator.comparing(Entry::status)
                .thenComparing(Comparator.comparingDouble(Entry::savedMicros).reversed()));
        List<SharingGroups.Group> groups = new ArrayList<>();
        byProject.values().forEach(project -> groups.addAll(project.groups()));
        groups.sort(Comparator.comparingDouble(SharingGroups.Group::saving).reversed());
        return new Survey(List.copyOf(entries), groups.stream().map(this::group).toList(), List.copyOf(notes));
    }

    private static <T> T attempt(Supplier<T> work, Function<Diagnostic, T> otherwise) {
        try {
            return work.get();
        } catch (TrefoilException e) {
            return otherwise.apply(e.diagnostic());
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            return otherwise.apply(Diagnostic.of(
                    "internal-error",
                    "Trefoil failed unexpectedly: " + e.getClass().getSimpleName(),
                    "Report this, with the graph"));
        }
    }

    private List<Match> matches(List<Graph> batch) {
        return attempt(
                () -> Merger.matches(
                        batch, inputs.settings(batch.get(0).project()), () -> monitor.stopIfCancelled("Comparing")),
                failure -> {
                    notes.add(English.some(
                                    paths(batch).stream().map(Path::toString).toList()) + " could not be compared. "
                            + Secrets.withoutCredentials(failure).message());
                    return List.of();
                });
    }

    private List<Path> paths(List<Graph> graphs) {
        return graphs.stream()
                .map(graph -> files.getOrDefault(graph.file(), graph.file()))
                .toList();
    }

    private Survey.Group group(SharingGroups.Group group) {
        Secrets secrets = Secrets.of(group.graphs(), inputs.parameters());
        List<Path> members = paths(group.graphs());
        Path output = members.get(0)
                .resolveSibling(FilenameUtils.getBaseName(members.get(0).toString()) + ".merged.grf");
        return new Survey.Group(
                members.stream().map(Path::toString).toList(),
                group.matches().stream()
                        .map(Match::description)
                        .map(Secrets::withoutCredentials)
                        .toList(),
                new ShellCommands(inputs, secrets).merge(members, output));
    }

    private static Entry unread(Path file, Status status, String reason) {
        return new Entry(file.toString(), status, 0, 0, 0, 0, reason, Optional.empty());
    }

    /** Without the file's name, where that is the graph's. */
    private static String reason(Path graph, Diagnostic problem) {
        Path file = problem.file();
        if (file != null
                && !file.toAbsolutePath()
                        .normalize()
                        .equals(graph.toAbsolutePath().normalize())) {
            return problem.message();
        }
        return (problem.line() > 0 ? "line " + problem.line() + ": " : "")
                + problem.withoutFile().message();
    }

    private Entry entry(Path file, Explanation explained) {
        Graph graph = explained.graph();
        Secrets secrets = Secrets.of(List.of(graph), inputs.parameters());
        Status status = switch (graph.nature()) {
            case JOBFLOW -> Status.JOBFLOW;
            case SUBGRAPH -> Status.SUBGRAPH;
            case OTHER -> Status.SERVICE;
            case GRAPH ->
                explained
                        .derived()
                        .map(result -> result.gains() ? Status.GAINS : Status.NO_GAIN)
                        .orElse(Status.REFUSED);
        };
        if (explained.derived().isPresent() && isJobOfItsOwn(file)) {
            byProject
                    .computeIfAbsent(graph.project().root(), root -> new SharingGroups(this::matches))
                    .add(graph, explained.plan());
        }
        String reason = switch (status) {
            case GAINS ->
                English.some(explained.spared().stream().map(Step::name).toList());
            case REFUSED -> reason(file, explained.problems().get(0));
            default -> "";
        };
        return new Entry(
                file.toString(),
                status,
                explained.plan().steps().size(),
                explained.understood(),
                CostModel.inFull(explained.plan().steps()),
                CostModel.inFull(explained.spared()),
                Secrets.withoutCredentials(reason),
                status == Status.GAINS
                        ? Optional.of(new ShellCommands(inputs, secrets).incremental(file))
                        : Optional.empty());
    }

    private boolean isJobOfItsOwn(Path file) {
        Optional<String> caller = calls.caller(file).or(() -> calls.possibleCaller(file));
        caller.map(node -> "No merge is suggested for the graphs that " + node + " may run.")
                .filter(note -> !notes.contains(note))
                .ifPresent(notes::add);
        return caller.isEmpty();
    }
}
