package org.trefoil.settings;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.trefoil.diagnostic.Suggestions;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.schema.Schema;
import org.trefoil.settings.Ancestry.Alias;

/** Checks that the nodes and fields that settings name exist, and that a merged node has one meaning. */
final class DeclarationCheck {
    private DeclarationCheck() {}

    static void run(Settings settings, List<Graph> graphs) {
        settings.sources().forEach(source -> requireNode(source.origin(), source.node(), graphs));
        settings.targets().forEach(target -> requireNode(target.origin(), target.node(), graphs));
        settings.stages().forEach(stage -> stage.node().ifPresent(node -> requireNode(stage.origin(), node, graphs)));
        // A group may span more graphs than are at hand, so only a member that names its graph can be checked.
        settings.merge().sameStages().stream()
                .flatMap(List::stream)
                .filter(member -> graphs.size() > 1 || member.origin().graph().isPresent())
                .forEach(member -> requireNode(member.origin(), member.node(), graphs));
        for (Graph graph : graphs) {
            graph.nodes().forEach(node -> checkAgreement(settings, graph, node));
            graph.nodes().forEach(node -> checkFields(settings, graph, node));
        }
    }

    static void requireNode(Origin origin, String node, List<Graph> graphs) {
        Map<Path, Boolean> applies = new HashMap<>();
        Predicate<Path> isMeant = file -> applies.computeIfAbsent(file, origin::appliesTo);
        List<Alias> aliases = graphs.stream()
                .flatMap(graph -> graph.writtenNodes().stream().flatMap(each -> Ancestry.aliases(graph, each)))
                .filter(alias -> isMeant.test(alias.graph()))
                .toList();
        List<Graph> meant =
                graphs.stream().filter(graph -> isMeant.test(graph.file())).toList();
        if ((meant.isEmpty() && aliases.isEmpty())
                || aliases.stream().anyMatch(alias -> alias.node().equals(node))) {
            return;
        }
        List<Node> nodes =
                meant.stream().flatMap(graph -> graph.writtenNodes().stream()).toList();
        String remedy = nodes.stream()
                .filter(candidate -> candidate.name().equals(node))
                .findFirst()
                .map(named -> "That is a display name. Did you mean " + named.id() + "?")
                .orElseGet(() -> Suggestions.remedy(
                        node, aliases.stream().map(Alias::node).distinct().toList()));
        String where = meant.size() == 1 ? String.valueOf(meant.get(0).file().getFileName()) : "any of the graphs";
        boolean general = origin.file().isPresent() && origin.graph().isEmpty();
        String hint = general ? " (a declaration for another graph needs graph=\"...\")" : "";
        throw origin.refuse("unknown-node", "There is no node " + node + " in " + where + hint, remedy);
    }

    private static void checkAgreement(Settings settings, Graph graph, Node node) {
        List<List<Alias>> ancestors = Ancestry.of(graph, node);
        Declared.source(settings.sources(), ancestors)
                .conflict()
                .or(() -> Declared.target(settings.targets(), ancestors).conflict())
                .or(() -> Declared.stage(settings.stages(), graph, node).conflict())
                .ifPresent(origin -> {
                    throw origin.refuse(
                            "conflicting-declarations",
                            "The merged node " + node.id() + " stands for nodes that are not declared alike",
                            "Declare it with node=\"" + node.id() + "\" graph=\""
                                    + graph.project().url(graph.file()) + "\"");
                });
    }

    private static void checkFields(Settings settings, Graph graph, Node node) {
        Optional<Schema> in = graph.input(node.id(), 0).flatMap(Edge::schema);
        Optional<Schema> out = graph.output(node.id(), 0).flatMap(Edge::schema);
        settings.source(graph, node.id()).ifPresent(source -> requireFields(source.origin(), source.key(), out, node));
        settings.target(graph, node.id()).ifPresent(target -> requireFields(target.origin(), target.key(), in, node));
        settings.stage(graph, node).ifPresent(stage -> {
            requireFields(stage.origin(), stage.reads().orElse(List.of()), in, node);
            requireFields(stage.origin(), stage.writes().orElse(List.of()), out, node);
        });
    }

    private static void requireFields(Origin origin, List<String> fields, Optional<Schema> schema, Node node) {
        for (String field : fields) {
            if (schema.isPresent() && !schema.get().has(field)) {
                throw origin.refuse(
                        "unknown-field",
                        "The record " + schema.get().name() + " at node " + node.id() + " has no field " + field,
                        Suggestions.remedy(field, schema.get().fieldNames()));
            }
        }
    }
}
