package org.trefoil.api;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.NodeText;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.subgraph.Subgraphs;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.emit.OutputFile;

/** Which job files run which others. One that is run so is no job of its own. */
final class JobCalls {
    private static final Set<String> CALLERS = Set.of("RUN_GRAPH", "EXECUTE_GRAPH", "EXECUTE_JOBFLOW", "SUBJOBFLOW");
    private static final List<String> SIGNS_OF_CALL =
            List.of(".grf", ".sgrf", ".jbf", ".sjbf", "RUN_GRAPH", "EXECUTE", "SUBGRAPH", "SUBJOBFLOW");

    /** @param names whether it may mean a file */
    private record Call(Graph caller, Node node, Predicate<Path> names) {
        boolean runs(Path file) {
            return !caller.file().equals(absolute(file)) && names.test(absolute(file));
        }

        String label() {
            return node.id() + " in " + caller.project().url(caller.file());
        }
    }

    private final Inputs inputs;
    private final Set<Path> seen = new HashSet<>();
    private final List<Call> certain = new ArrayList<>();
    private final List<Call> possible = new ArrayList<>();

    /** Also follows the jobs that these call. One that cannot be read calls nothing. */
    JobCalls(Collection<Path> jobs, Inputs inputs) {
        this.inputs = inputs;
        jobs.stream().filter(job -> !job.toString().endsWith(".sgrf")).forEach(this::add);
    }

    private static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
    }

    private void add(Path job) {
        if (seen.add(absolute(job))) {
            read(job)
                    .ifPresent(graph -> Stream.concat(graph.nodes().stream(), graph.switchedNodes().stream())
                            .forEach(node -> add(graph, node)));
        }
    }

    private Optional<Graph> read(Path job) {
        try {
            String text = new String(InputFiles.bytes(job), StandardCharsets.ISO_8859_1);
            return SIGNS_OF_CALL.stream().anyMatch(text::contains)
                    ? Optional.of(Subgraphs.expand(
                            GraphReader.read(job, inputs.project(job), ReadOptions.tolerant(inputs.parameters()))))
                    : Optional.empty();
        } catch (TrefoilException unreadable) {
            return Optional.empty();
        }
    }

    private void add(Graph graph, Node node) {
        Optional<String> url = node.resolved("graphName").or(() -> node.resolved("jobURL"));
        Optional<Path> local = url.flatMap(graph.project()::localPath).filter(Files::isRegularFile);
        local.ifPresent(this::add);
        if (!CALLERS.contains(node.type())) {
            String text = unknownText(graph, node);
            if (!text.isEmpty()) {
                possible.add(new Call(graph, node, file -> text.contains(String.valueOf(file.getFileName()))));
            }
        } else if (url.isEmpty()
                || url.get().contains("${")
                || node.resolved("inputMapping").orElse("").matches("(?s).*(jobURL|\\.\\*).*")) {
            possible.add(new Call(
                    graph, node, file -> file.startsWith(graph.project().root())));
        } else if (local.isPresent()) {
            certain.add(new Call(graph, node, OutputFile.of(local.get(), List.of())::isSameAs));
        } else {
            String name = FilenameUtils.getName(url.get());
            possible.add(new Call(graph, node, file -> name.equals(String.valueOf(file.getFileName()))));
        }
    }

    /** The settings and code of a node that may do anything. */
    private static String unknownText(Graph graph, Node node) {
        try {
            return new EffectFinder(graph).of(node).unknown().isEmpty()
                    ? ""
                    : NodeText.of(graph, node).stream()
                            .map(text -> graph.parameters().resolve(text.raw()))
                            .collect(Collectors.joining("\n"));
        } catch (TrefoilException unreadable) {
            return "";
        }
    }

    /** The node that runs a file, as in "CALL in graph/job.grf". */
    Optional<String> caller(Path file) {
        return first(certain, file);
    }

    /** A node that may run it, as far as can be told. */
    Optional<String> possibleCaller(Path file) {
        return first(possible, file);
    }

    private static Optional<String> first(List<Call> calls, Path file) {
        return calls.stream().filter(call -> call.runs(file)).findFirst().map(Call::label);
    }
}
