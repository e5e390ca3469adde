package org.trefoil.settings;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Project;

/**
 * What the user has declared in trefoil.xml or on the command line.
 *
 * @param stateDirectory a raw URL
 */
public record Settings(
        List<Source> sources,
        List<Target> targets,
        List<Stage> stages,
        Optional<String> stateDirectory,
        MergeSettings merge) {
    public static final String FILE_NAME = "trefoil.xml";
    public static final Settings NONE =
            new Settings(List.of(), List.of(), List.of(), Optional.empty(), MergeSettings.DEFAULT);

    public Settings {
        sources = List.copyOf(sources);
        targets = List.copyOf(targets);
        stages = List.copyOf(stages);
    }

    public static Settings read(Path file) {
        return SettingsReader.read(file);
    }

    /** The trefoil.xml in the project's root, if there is one. */
    public static Settings of(Project project) {
        Path file = project.root().resolve(FILE_NAME);
        return Files.exists(file) ? read(file) : NONE;
    }

    public Optional<Source> source(Graph graph, String node) {
        return Declared.source(sources, Ancestry.of(graph, node)).get();
    }

    /** How a reader's changes are found: by snapshot, unless declared otherwise. */
    public Changes changes(Graph graph, String node) {
        return source(graph, node).map(Source::changes).orElseGet(Changes.Snapshot::new);
    }

    public Optional<Target> target(Graph graph, String node) {
        return Declared.target(targets, Ancestry.of(graph, node)).get();
    }

    /** The declaration for this node, or else for its type. */
    public Optional<Stage> stage(Graph graph, Node node) {
        return Declared.stage(stages, graph, node).get();
    }

    /** These settings with {@code --changes} for a reader or writer of {@code graph}, whose other settings stay. */
    public Settings withChangeFiles(Graph graph, String node, Changes.Files files) {
        DeclarationCheck.requireNode(Origin.COMMAND_LINE, node, List.of(graph));
        Origin origin = new Origin(Optional.empty(), 0, Optional.of(graph.file()));
        List<Source> newSources = new ArrayList<>(sources);
        List<Target> newTargets = new ArrayList<>(targets);
        if (graph.inputs(node).isEmpty()) {
            newSources.add(new Source(
                    origin, node, files, source(graph, node).map(Source::key).orElse(List.of())));
        } else {
            Optional<Target> declared = target(graph, node);
            List<String> key = declared.map(Target::key).orElse(List.of());
            newTargets.add(new Target(origin, node, key, Optional.of(files), declared.flatMap(Target::mode)));
        }
        return new Settings(newSources, newTargets, stages, stateDirectory, merge);
    }

    /** Refuses a node or field that none of {@code graphs} has, unless the declaration is for another graph. */
    public void check(List<Graph> graphs) {
        DeclarationCheck.run(this, graphs);
    }
}
