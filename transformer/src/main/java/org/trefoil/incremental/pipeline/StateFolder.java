package org.trefoil.incremental.pipeline;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.trefoil.document.Graph;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.emit.OutputFile;
import org.trefoil.runtime.state.Ownership;
import org.trefoil.settings.Settings;

/**
 * Where a derived graph keeps its state. The name comes from the graph's path, and has a mark where an older graph of
 * the project has that name too.
 *
 * @param url raw
 * @param owner what tells the graph from all others of its project
 */
record StateFolder(String url, String owner) {
    static StateFolder of(Graph graph, Settings settings, Path file) {
        boolean hasProject = graph.parameters().declared().containsKey("PROJECT");
        String parent = settings.stateDirectory().orElse(hasProject ? "${PROJECT}/data-state" : "data-state");
        Path root = graph.project().root();
        Path output = file.toAbsolutePath().normalize();
        boolean inside = output.startsWith(root);
        String path = inside ? graph.project().url(output) : String.valueOf(output.getFileName());
        String owner = inside ? path : path + " from " + graph.project().url(graph.file());
        String name = flat(path);
        String marked = name + Ownership.mark(owner);
        boolean taken =
                OutputFile.isGenerated(output) ? names(output, marked) : inside && hasNamesake(root, root, name);
        return new StateFolder(parent + "/" + (taken ? marked : name), owner);
    }

    private static String flat(String path) {
        return path.replaceFirst("\\.grf$", "").replaceAll("[^\\p{L}\\p{N}._-]", "_");
    }

    /** Looks only into folders that the name can stem from. */
    private static boolean hasNamesake(Path root, Path folder, String name) {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .map(File::toPath)
                .anyMatch(path -> {
                    String flat = flat(root.relativize(path).toString());
                    return Files.isDirectory(path)
                            ? name.startsWith(flat + "_") && hasNamesake(root, path, name)
                            : name.equals(flat) && OutputFile.isGenerated(path) && names(path, name);
                });
    }

    private static boolean names(Path derived, String folder) {
        String text = new String(InputFiles.bytes(derived), StandardCharsets.UTF_8);
        return text.contains("/" + folder + "\"") || text.contains("/" + folder + "]]>");
    }
}
