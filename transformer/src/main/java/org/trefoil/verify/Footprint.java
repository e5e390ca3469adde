package org.trefoil.verify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Code;
import org.trefoil.document.Configured;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Parameter;
import org.trefoil.document.Resource;
import org.trefoil.document.Wildcards;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Job;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;

/** All the places that a graph reads and writes. A graph that may reach any other is refused. */
final class Footprint {
    private static final Pattern IN_MEMORY = Pattern.compile("(port:\\$\\d+\\.|dict:)\\w+(:(discrete|stream))?");
    private static final String FROM_TASK = "port:$0.url:source";
    private static final Pattern ABSOLUTE = Pattern.compile("(?is)(file:|[a-z]:)?[/\\\\].*");
    private static final Set<String> SIDE_FILES = Set.of("debugFilename", "tmpDirs", "errorLog", Attributes.STATE_DIR);
    private static final Set<String> LOOKUP_TYPES = Set.of("simpleLookup", "rangeLookup", "dbLookup");
    private static final List<String> CODE_URLS =
            List.of("transformURL", "transformUrl", "normalizeURL", "denormalizeURL", "partitionURL", "generateURL");

    enum Use {
        READ,
        TARGET,
        DATABASE,
        /** Written, but no result. */
        OTHER
    }

    /**
     * @param url resolved, and one of a list
     * @param path absolute, with masked wildcards
     */
    record Place(Use use, Configured owner, String raw, String url, Path path) {}

    private final Graph graph;
    private final List<Place> places = new ArrayList<>();

    /** For a graph whose components are known. */
    Footprint(Graph graph) {
        this.graph = graph;
        graph.resources().forEach(this::addResource);
        graph.nodes().forEach(this::addNode);
    }

    /** Trefoil knows all that a node can do just where the built-in runner does. */
    static Footprint ofOriginal(Job job) {
        Graph graph;
        try {
            graph = BuiltinEngine.check(job);
        } catch (TrefoilException e) {
            throw reworded(e, job);
        }
        Footprint footprint = new Footprint(graph);
        for (Node node : graph.nodes()) {
            if (node.type().equals("GENERIC_COMPONENT") || node.type().startsWith("TREFOIL_")) {
                throw footprint.refusal(
                        node, "the component " + node.type(), "Name a graph that Trefoil did not derive");
            }
            footprint.checkSql(node);
        }
        graph.resources(Resource.Kind.LOOKUP_TABLE).forEach(footprint::checkSql);
        return footprint;
    }

    Graph graph() {
        return graph;
    }

    List<Place> places() {
        return places;
    }

    /** Each file once. */
    static List<H2File> databases(List<Footprint> footprints) {
        Map<Path, H2File> byPath = new TreeMap<>();
        footprints.stream()
                .flatMap(footprint -> footprint.places.stream())
                .filter(place -> place.use() == Use.DATABASE)
                .forEach(place -> byPath.putIfAbsent(place.path(), H2File.of(place)));
        return List.copyOf(byPath.values());
    }

    /** Copies all that a run needs. */
    void copyTo(Sandbox sandbox) throws IOException {
        for (Path file : definitions()) {
            sandbox.copy(file);
        }
        for (Place place : places) {
            sandbox.copy(place.use() == Use.DATABASE ? H2File.of(place).file() : place.path());
        }
    }

    /** Refuses a database whose copy could reach beyond itself. */
    void checkDatabases(Sandbox sandbox) throws IOException {
        for (Place place : places) {
            if (place.use() == Use.DATABASE) {
                H2File.of(place)
                        .at(sandbox.of(place.path()))
                        .whatReachesOutside()
                        .ifPresent(word -> {
                            throw refusal(
                                    place.owner(),
                                    "the " + word + " in the schema",
                                    "Point it to a database without that");
                        });
            }
        }
    }

    /** The graph, and all that it links and imports. */
    private List<Path> definitions() {
        List<Path> files = new ArrayList<>(List.of(graph.file()));
        files.addAll(graph.files());
        for (Node node : graph.nodes()) {
            for (String urlKey : CODE_URLS) {
                String inlineKey =
                        urlKey.equals("partitionURL") ? "partitionSource" : urlKey.replaceFirst("(?i)url", "");
                String charsetKey = urlKey.equals("transformUrl") ? "transformUrlCharset" : "charset";
                Optional<Code> code = graph.code(node, inlineKey, urlKey, charsetKey);
                code.ifPresent(Code::script);
                code.ifPresent(loaded -> files.addAll(loaded.files().keySet()));
            }
        }
        return files;
    }

    /** The place of a URL that a declaration gives for a node. */
    Path declared(Node node, String raw) {
        return place(Use.OTHER, node, raw, graph.parameters().resolve(raw)).path();
    }

    /**
     * For each parameter that starts a URL with an absolute path, the same path from the project's folder.
     *
     * @param root the folder of the user's project
     */
    Map<String, String> relativeParameters(Path root) {
        Map<String, String> relative = new TreeMap<>();
        for (Place place : places) {
            for (String name : graph.parameters().transitiveReferences(place.raw())) {
                Optional.ofNullable(graph.parameters().declared().get(name))
                        .flatMap(Parameter::raw)
                        .map(graph.parameters()::resolve)
                        .filter(value ->
                                ABSOLUTE.matcher(value).matches() && place.url().startsWith(value))
                        .ifPresent(value -> graph.project()
                                .localPath(value)
                                .filter(path -> path.getRoot().equals(root.getRoot()))
                                .map(path -> Path.of(".")
                                        .resolve(root.relativize(path))
                                        .toString()
                                        .replace('\\', '/'))
                                .ifPresent(url -> relative.put(name, value.endsWith("/") ? url + "/" : url)));
            }
        }
        return relative;
    }

    /** Refuses the first place that is not in a folder. */
    void requireInside(Path folder, Path reportedFile) {
        for (Place place : places) {
            if (!place.path().startsWith(folder)) {
                Diagnostic refusal = refusal(
                                place.owner(),
                                "the path " + place.url(),
                                "Make it relative to the project, or start it with a parameter that holds its folder")
                        .diagnostic();
                throw TrefoilException.badInput(refusal.in(reportedFile));
            }
        }
    }

    TrefoilException refusal(Configured owner, String what, String remedy) {
        if (owner instanceof Node node) {
            return TrefoilException.badInput(graph.at(node, unconfined(what, remedy)));
        }
        return TrefoilException.badInput(
                unconfined(what + " of " + owner, remedy).in(graph.file()));
    }

    private static Diagnostic unconfined(String what, String remedy) {
        return Diagnostic.of("not-verifiable", "Verification cannot keep " + what + " within a scratch copy", remedy);
    }

    private static TrefoilException reworded(TrefoilException refused, Job job) {
        Diagnostic said = refused.diagnostic();
        if (!said.code().equals(BuiltinEngine.NOT_RUNNABLE)) {
            return refused;
        }
        Diagnostic reworded = Diagnostic.of(
                        "not-verifiable",
                        said.cause()
                                .replace(BuiltinEngine.CANNOT_RUN, "Verification cannot answer for the effects of "),
                        "Verify a copy of the graph in which local flat files or CTL2 stand in for it")
                .in(job.graph());
        String node = said.node();
        return TrefoilException.badInput(node == null ? reworded : reworded.atNode(node));
    }

    private void addNode(Node node) {
        Task task = taskOf(node);
        boolean writes = node.type().endsWith("_WRITER") || task == Task.PATCH;
        node.raw(task == null ? "fileURL" : Attributes.FILE)
                .filter(raw -> !(raw.equals(FROM_TASK) && isFedByScan(node)))
                .ifPresent(raw -> addList(writes ? Use.TARGET : Use.READ, node, raw));
        SIDE_FILES.stream()
                .sorted()
                .flatMap(key -> node.raw(key).stream())
                .forEach(raw -> addList(Use.OTHER, node, raw));
    }

    private static @Nullable Task taskOf(Node node) {
        return Task.of(node.type(), node.raw(Attributes.TASK).orElse(null));
    }

    /** A scan names only its own files, or an extract of them in the state folder. */
    private boolean isFedByScan(Node node) {
        return node.type().equals("FLAT_FILE_READER")
                && graph.inputs(node.id()).stream()
                        .filter(edge -> edge.toPort() == 0)
                        .flatMap(edge -> graph.node(edge.from()).stream())
                        .anyMatch(feeder -> taskOf(feeder) == Task.SCAN);
    }

    /** The engine opens every resource, used or not. */
    private void addResource(Resource resource) {
        switch (resource.kind()) {
            case CONNECTION -> addConnection(resource);
            case LOOKUP_TABLE -> {
                String type = resource.resolved("type").orElse("");
                if (resource.file().isPresent() || LOOKUP_TYPES.stream().noneMatch(type::equalsIgnoreCase)) {
                    throw refusal(resource, "the files", "Make it an internal simple, range or database lookup table");
                }
                resource.raw("fileURL").ifPresent(raw -> addList(Use.READ, resource, raw));
            }
            case SEQUENCE -> resource.raw("fileURL").ifPresent(raw -> addList(Use.OTHER, resource, raw));
            case DICTIONARY_ENTRY -> {
                if (resource.resolved("type").orElse("").endsWith("channel")) {
                    throw refusal(resource, "the channel", "Name its file in the reader or writer");
                }
            }
        }
    }

    private void addConnection(Resource connection) {
        String url = connection.resolved("dbURL").orElse("");
        boolean plain = Stream.of("jndiName", "driverLibrary")
                        .allMatch(key -> connection.raw(key).isEmpty())
                && connection.attributes().keySet().stream().noneMatch(key -> key.startsWith("jdbc."))
                && connection.resolved("dbDriver").orElse(H2File.DRIVER).equals(H2File.DRIVER);
        if (!plain || !H2File.isEmbedded(url)) {
            throw refusal(connection, "the database", "Point it to an embedded H2 file with -P, as in jdbc:h2:./test");
        }
        H2File.fileUrl(url)
                .ifPresent(file -> places.add(
                        place(Use.DATABASE, connection, connection.raw("dbURL").orElse(""), file)));
    }

    private void checkSql(Configured owner) {
        if (owner.raw("dbConnection").isPresent() && owner.raw("url").isPresent()) {
            throw refusal(owner, "SQL that comes from a URL", "Put the SQL into the attribute sqlQuery");
        }
        H2File.sql(owner).flatMap(H2File::reachesOutside).ifPresent(word -> {
            throw refusal(owner, "the SQL " + word, "Verify a copy of the graph without that statement");
        });
    }

    private void addList(Use use, Configured owner, String raw) {
        Stream.of(graph.parameters().resolve(raw).split(";", -1))
                .map(String::strip)
                .filter(url -> !url.isEmpty() && !IN_MEMORY.matcher(url).matches())
                .forEach(url -> places.add(place(use, owner, raw, url)));
    }

    /** The URL itself is not shown, as it may hold a password. */
    private Place place(Use use, Configured owner, String raw, String url) {
        String pattern = url;
        if (use == Use.TARGET && graph.parameters().isResolved(raw)) {
            boolean partitioned = owner.raw("partitionKey").isPresent();
            pattern = partitioned ? (url.contains("#") ? url : url + "#").replaceAll("#+", "*") : url;
            pattern = owner.raw("recordsPerFile").isPresent() ? pattern.replaceAll("\\$+", "*") : pattern;
        }
        Optional<Path> path = graph.project().localPath(Wildcards.masked(pattern));
        if (path.isEmpty() || (use == Use.TARGET && url.startsWith("#"))) {
            throw refusal(
                    owner,
                    "a URL that is remote, comes from the data or lacks a parameter's value",
                    "Name local files, with -P if a parameter holds the URL");
        }
        return new Place(use, owner, raw, url, path.get());
    }
}
