package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.MergeResult;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.document.Node;
import org.trefoil.document.Projects;
import org.trefoil.document.read.GraphReader;
import org.trefoil.merge.result.Match;
import org.trefoil.merge.result.NearMiss;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.EmbeddedClover;

/** A project with a batch of drawn graphs, which can be run one by one or merged. */
public final class Batch {

    private final Path root;
    private final List<Drawing> graphs = new ArrayList<>();
    private Engine engine = new BuiltinEngine();
    private int cleansed;

    /** It starts with the sources a, b and c, whose keys overlap and repeat, and d, which has nulls. */
    public Batch(Path root) {
        this.root = root;
        file(
                "workspace.prm",
                "<GraphParameters><GraphParameter name='IN' value='in'/><GraphParameter name='OUT' value='out'/></GraphParameters>");
        file("in/a", "3|x|5\n1|y|2\n2|x|7\n1|z|4\n3|x|5\n");
        file("in/b", "2|p|1\n1|q|9\n2|r|3\n3|x|5\n");
        file("in/c", "1|m|8\n2|n|6\n1|o|0\n");
        file("in/d", "1|u|\n|w|4\n2||6\n");
    }

    public Path root() {
        return root;
    }

    public void file(String name, String text) {
        Projects.write(root, name, text);
    }

    public void settings(String declarations) {
        file("trefoil.xml", "<trefoil>" + declarations + "</trefoil>");
    }

    public Drawing graph() {
        return graph(Drawing.FIELDS);
    }

    public Drawing graph(String fields) {
        Drawing graph = new Drawing("g" + graphs.size(), fields);
        graphs.add(graph);
        return graph;
    }

    /** A graph with the connection DB to an H2 database in the project. */
    public Drawing withDatabase(Drawing graph) {
        return graph.global("<Connection id='DB' type='JDBC' dbDriver='org.h2.Driver' dbURL='" + databaseUrl()
                + "' user='sa' password=''/>");
    }

    String databaseUrl() {
        return "jdbc:h2:" + root.resolve("db");
    }

    /** @param definitions names and values in turn */
    public void parameterFile(String name, String... definitions) {
        file(
                name,
                IntStream.range(0, definitions.length / 2)
                        .mapToObj(i -> Drawing.definition(definitions[2 * i], definitions[2 * i + 1]))
                        .collect(Collectors.joining("\n", "<GraphParameters>", "</GraphParameters>")));
    }

    /** From now on the real engine runs the graphs. Skips the test if there is none. */
    public void useEngine() {
        engine = new EmbeddedClover();
    }

    public List<Path> files() {
        return graphs.stream()
                .map(graph -> Projects.write(root, graph.name() + ".grf", graph.xml()))
                .toList();
    }

    public MergeRequest request() {
        return MergeRequest.of(files());
    }

    public MergeResult merge() {
        return merge(request());
    }

    public static MergeResult merge(MergeRequest request) {
        MergeResult result = Trefoil.merge(request, Monitor.SILENT);
        result.outputs().write();
        return result;
    }

    /** Runs graphs in order on an empty folder of targets, and returns these by name. */
    public SortedMap<String, String> run(List<Path> files, Map<String, String> parameters) {
        clearTargets();
        cleansed = 0;
        files.forEach(file -> run(file, parameters));
        return targets();
    }

    public void clearTargets() {
        try {
            PathUtils.cleanDirectory(Files.createDirectories(root.resolve("out")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void run(Path file, Map<String, String> parameters) {
        engine.run(new Job(file, root, parameters), line -> cleansed += StringUtils.countMatches(line, "@cleansed"));
    }

    public SortedMap<String, String> targets() {
        Path out = root.resolve("out");
        try (Stream<Path> written = Files.walk(out)) {
            SortedMap<String, String> targets = new TreeMap<>();
            for (Path target : written.filter(file ->
                            Files.isRegularFile(file) && !file.toString().endsWith(".seq"))
                    .toList()) {
                targets.put(out.relativize(target).toString(), Files.readString(target, StandardCharsets.ISO_8859_1));
            }
            return targets;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Merges, and checks that every target has the bytes that the batch gives it. */
    public MergeResult check() {
        return check(merge(), Map.of());
    }

    public MergeResult check(MergeResult result, Map<String, String> parameters) {
        Map<String, String> expected = run(files(), parameters);
        assertThat(String.join("", expected.values())).isNotEmpty();
        assertThat(run(result.toRun(), parameters)).isEqualTo(expected);
        return result;
    }

    /** The costly calls of the last run on the built-in runner. */
    public int cleansed() {
        return cleansed;
    }

    /** In all outputs. */
    public static long count(MergeResult result, String type) {
        return result.toRun().stream()
                .flatMap(file -> GraphReader.read(file).nodes().stream())
                .filter(node -> node.type().equals(type) && !isGuard(node))
                .count();
    }

    /** Why each output but the first stands apart. */
    public static List<String> cuts(MergeResult result) {
        return result.merged().outputs().stream()
                .flatMap(output -> output.whyApart().stream())
                .toList();
    }

    static boolean isGuard(Node node) {
        return node.name().endsWith("linked files");
    }

    public static List<String> rules(MergeResult result) {
        return result.matches().stream()
                .flatMap(match -> match.rules().stream())
                .distinct()
                .toList();
    }

    public static List<String> nearMisses(MergeResult result) {
        return result.merged().nearMisses().stream().map(NearMiss::difference).toList();
    }

    public static List<Match> pools(MergeResult result) {
        return result.matches().stream()
                .filter(match -> match.kind() != Match.Kind.BEGINNING)
                .toList();
    }

    public static List<String> bag(String target) {
        return target.lines().sorted().toList();
    }
}
