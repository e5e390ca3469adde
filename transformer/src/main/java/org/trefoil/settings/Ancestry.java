package org.trefoil.settings;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;

/**
 * The nodes of a batch that a node of a merged graph stands for. They are lines of its description, which the Designer
 * shows and keeps.
 */
public final class Ancestry {
    private static final String DESCRIPTION = "guiDescription";
    private static final String PREFIX = "Merged from ";

    /** Leads to an earlier merge. */
    private static final String EARLIER = " < ";

    /** A node of some graph. */
    record Alias(Path graph, String node) {}

    private Ancestry() {}

    /** @param label the graph's URL in its project, a colon and the id that {@code node} has there */
    public static Node stemmingFrom(Node node, String label) {
        List<String> earlier = lines(node);
        return described(
                node,
                earlier.isEmpty()
                        ? List.of(label)
                        : earlier.stream().map(line -> label + EARLIER + line).toList());
    }

    public static Node standingFor(Node node, List<Node> others) {
        return described(
                node,
                others.stream()
                        .flatMap(other -> lines(other).stream())
                        .distinct()
                        .toList());
    }

    private static Node described(Node node, List<String> lines) {
        String description = Stream.concat(
                        node.raw(DESCRIPTION).orElse("").lines().filter(line -> !line.startsWith(PREFIX)),
                        lines.stream().map(line -> PREFIX + line))
                .collect(Collectors.joining("\n"));
        return description.isEmpty() ? node : node.with(DESCRIPTION, description);
    }

    private static List<String> lines(Node node) {
        return node.raw(DESCRIPTION)
                .orElse("")
                .lines()
                .filter(line -> line.startsWith(PREFIX) && line.contains(":"))
                .map(line -> line.substring(PREFIX.length()).strip())
                .toList();
    }

    /** For each node that it stands for, or for itself, the names that it has had, the latest first. */
    static List<List<Alias>> of(Graph graph, Node node) {
        Alias own = new Alias(graph.file(), node.id());
        List<List<Alias>> all = lines(node).stream()
                .map(line -> Stream.concat(
                                Stream.of(own),
                                Stream.of(StringUtils.splitByWholeSeparator(line, EARLIER))
                                        .flatMap(label -> alias(graph, label).stream()))
                        .toList())
                .toList();
        return all.isEmpty() ? List.of(List.of(own)) : all;
    }

    static List<List<Alias>> of(Graph graph, String id) {
        return graph.node(id)
                .map(node -> of(graph, node))
                .orElseGet(() -> List.of(List.of(new Alias(graph.file(), id))));
    }

    /** All the names that it has had. */
    static Stream<Alias> aliases(Graph graph, Node node) {
        return of(graph, node).stream().flatMap(List::stream);
    }

    private static Optional<Alias> alias(Graph graph, String label) {
        try {
            Path file = graph.project().root().resolve(StringUtils.substringBeforeLast(label, ":"));
            return Optional.of(new Alias(file.normalize(), StringUtils.substringAfterLast(label, ":")));
        } catch (InvalidPathException notOurs) {
            return Optional.empty();
        }
    }
}
