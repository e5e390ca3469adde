package org.trefoil.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.read.GraphReader;
import org.trefoil.testing.Clover;

/** Writes small projects for tests. */
public final class Projects {
    private Projects() {}

    public static Path write(Path folder, String name, String text) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A graph whose phase 0 starts on line 3, if {@code global} is one line. */
    public static String graph(String global, String phase) {
        return "<Graph name='test'>\n<Global>" + global + "</Global><Phase number='0'>\n" + phase + "</Phase></Graph>";
    }

    public static Graph read(Path folder, String global, String phase) {
        return GraphReader.read(write(folder, "job.grf", graph(global, phase)));
    }

    /** Metadata with one string field, whose record is named like its id. */
    public static String metadata(String id, String field) {
        return "<Metadata id='" + id + "'>" + record(id, field) + "</Metadata>";
    }

    public static String record(String name, String field) {
        return "<Record name='" + name + "' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'><Field name='"
                + field + "' type='string'/></Record>";
    }

    /** Parameters from {@code NAME=value} pairs and names of files. */
    public static String parameters(String... definitions) {
        return Arrays.stream(definitions)
                .map(text -> text.contains("=")
                        ? "<GraphParameter name='" + text.replaceFirst("=", "' value='") + "'/>"
                        : "<GraphParameterFile fileURL='" + text + "'/>")
                .collect(Collectors.joining("", "<GraphParameters>", "</GraphParameters>"));
    }

    public static String node(String id, String type, String... attributes) {
        return "<Node id='" + id + "' type='" + type + "' " + String.join(" ", attributes) + "/>\n";
    }

    /** Edges from {@code "A:0>B:1"} or {@code "A:0>B:1 metadata"}. The one from A:0 has the id A_0. */
    public static String edges(String... links) {
        return Arrays.stream(links)
                .map(link -> link.split("[> ]", -1))
                .map(parts -> "<Edge id='" + parts[0].replace(':', '_') + "' fromNode='" + parts[0] + "' toNode='"
                        + parts[1] + "'" + (parts.length > 2 ? " metadata='" + parts[2] + "'" : "") + "/>\n")
                .collect(Collectors.joining());
    }

    /** A graph's edges in the notation of {@link #edges}. */
    public static List<String> links(Graph graph) {
        return graph.edges().stream()
                .map(edge -> edge.from() + ":" + edge.fromPort() + ">" + edge.to() + ":" + edge.toPort()
                        + edge.metadataId().map(id -> " " + id).orElse(""))
                .toList();
    }

    /** The diagnostic with which {@code action} is refused as bad input. */
    public static Diagnostic refusal(Runnable action) {
        try {
            action.run();
        } catch (TrefoilException e) {
            assertThat(e.kind()).isEqualTo(TrefoilException.Kind.BAD_INPUT);
            return e.diagnostic();
        }
        throw new AssertionError("It was not refused");
    }

    /** Runs a graph on the real engine, from its folder. */
    public static void runOnEngine(Path graph) throws IOException, InterruptedException {
        Path log = graph.resolveSibling("engine.log");
        Process process = Clover.command(graph, "-XX:TieredStopAtLevel=1")
                .redirectOutput(log.toFile())
                .start();
        assertThat(process.waitFor()).as(Files.readString(log)).isZero();
    }
}
