package org.trefoil.runtime.state;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Digest;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;

/** Keeps the states of two graphs apart, where both name one folder. The manifest says whose state it holds. */
public final class Ownership {
    private static final int MARK_DIGITS = 8;

    private final Host host;
    private final String graph;

    Ownership(Host host) {
        this.host = host;
        graph = Config.text(host, Attributes.OWNER);
    }

    /** What a graph appends to the name of a folder that another graph has. */
    public static String mark(String graph) {
        return "-" + Digest.exact(graph).substring(0, MARK_DIGITS);
    }

    /** Of the plain and the marked folder, the one with this graph's state. Else the named one, if that is free. */
    Path folder(Path named) throws IOException {
        if (graph.isEmpty()) {
            return named;
        }
        String name = String.valueOf(named.getFileName());
        String plainName = name.endsWith(mark(graph)) ? name.substring(0, name.lastIndexOf('-')) : name;
        Path plain = named.resolveSibling(plainName);
        Path marked = named.resolveSibling(plainName + mark(graph));
        if (Manifest.read(marked).owner.equals(graph)) {
            return marked;
        }
        String owner = Manifest.read(plain).owner;
        return owner.equals(graph) || (owner.isEmpty() && name.equals(plainName)) ? plain : marked;
    }

    /** Refuses state that another graph has, or the same graph of another project that still exists. */
    void check(Manifest manifest, Path folder) throws IOException {
        if (graph.isEmpty() || manifest.owner.isEmpty()) {
            return;
        }
        if (!manifest.owner.equals(graph)) {
            throw new TaskException(Attributes.STATE_DIR, manifest.owner + " has taken " + folder + ". Run again.");
        }
        Path project = Path.of(manifest.project);
        if (!manifest.project.isEmpty() && Files.exists(project) && !Files.isSameFile(project, host.path("."))) {
            throw new TaskException(
                    Attributes.STATE_DIR,
                    folder + " holds what the project " + project
                            + " has given its targets. Name another stateDirectory,"
                            + " or move that project away if this one takes over its targets.");
        }
    }

    /** A folder inside the project needs no note of it: a copy of the project has its own. */
    void sign(Manifest manifest, Path folder) throws IOException {
        manifest.owner = graph;
        if (Config.flag(host, Attributes.ONE_PROJECT)) {
            Path project = host.path(".").toRealPath();
            manifest.project = folder.toRealPath().startsWith(project) ? "" : project.toString();
        }
    }
}
