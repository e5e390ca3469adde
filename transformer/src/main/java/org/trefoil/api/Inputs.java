package org.trefoil.api;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Project;
import org.trefoil.document.read.GraphReader;
import org.trefoil.settings.Settings;

/**
 * What every request reads besides its graphs.
 *
 * @param projectRoot by default the one that {@link Project#of} finds
 * @param settingsFile by default the project's trefoil.xml, if there is one
 * @param parameters values that beat the graphs' own
 */
public record Inputs(Optional<Path> projectRoot, Optional<Path> settingsFile, Map<String, String> parameters) {
    public static final Inputs DEFAULT = new Inputs(Optional.empty(), Optional.empty(), Map.of());

    public Inputs {
        parameters = Map.copyOf(parameters);
    }

    public Inputs withProject(Path root) {
        return new Inputs(Optional.of(root), settingsFile, parameters);
    }

    public Inputs withSettings(Path file) {
        return new Inputs(projectRoot, Optional.of(file), parameters);
    }

    public Inputs withParameters(Map<String, String> values) {
        return new Inputs(projectRoot, settingsFile, values);
    }

    /** The project of a graph. */
    public Project project(Path graph) {
        if (projectRoot.isEmpty()) {
            return Project.of(graph);
        }
        if (!Files.isDirectory(projectRoot.get())) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "usage", "The project " + projectRoot.get() + " is not a folder", "Correct its path"));
        }
        return Project.at(projectRoot.get());
    }

    /** Reads a graph strictly, as a rewrite needs it. */
    public Graph read(Path graph) {
        return GraphReader.read(graph, project(graph), parameters);
    }

    public Settings settings(Project project) {
        return settingsFile.map(Settings::read).orElseGet(() -> Settings.of(project));
    }

    /** Leaves the values out, as they may be secret. */
    @Override
    public String toString() {
        return "Inputs[" + projectRoot + ", " + settingsFile + ", " + new TreeSet<>(parameters.keySet()) + "]";
    }
}
