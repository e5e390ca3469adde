package org.trefoil.runner.core;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.trefoil.document.Graph;
import org.trefoil.document.Parameters;
import org.trefoil.schema.Schema;

/** What the nodes of one run share. */
public final class Run {
    /** Work for the end of a run. */
    @FunctionalInterface
    public interface Ending {
        void end(boolean succeeded) throws IOException, SQLException;
    }

    private final Graph graph;
    private final Consumer<String> log;
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final List<Ending> endings = new ArrayList<>();

    public Run(Graph graph, Consumer<String> log) {
        this.graph = graph;
        this.log = log;
    }

    public Graph graph() {
        return graph;
    }

    public void log(String line) {
        log.accept(line);
    }

    /** The one local file that a URL names. */
    public Path path(String url) {
        return graph.project().localPath(url).orElseThrow(() -> new Refusal(describe(url)));
    }

    /** Not the URL itself, which may hold a password. */
    private static String describe(String url) {
        Set<String> unresolved = Parameters.references(url);
        if (!unresolved.isEmpty()) {
            return "a URL with the undefined parameter " + String.join(", ", unresolved);
        }
        int colon = url.indexOf(':');
        return colon > 0 ? "a URL of the kind " + url.substring(0, colon + 1) : "the URL " + url;
    }

    public Schema metadata(String id) {
        return graph.schema(id).orElseThrow(() -> new Refusal("the unknown metadata " + id));
    }

    /** The run's one object of a class, made on first use. */
    public <T> T shared(Class<T> type, Supplier<T> maker) {
        Object known = shared.get(type);
        if (known == null) {
            known = maker.get();
            shared.put(type, known);
        }
        return type.cast(known);
    }

    /** Endings run in this order, whether or not the run fails. After one that throws, the run counts as failed. */
    public void atEnd(Ending ending) {
        endings.add(ending);
    }

    public List<Ending> endings() {
        return List.copyOf(endings);
    }
}
