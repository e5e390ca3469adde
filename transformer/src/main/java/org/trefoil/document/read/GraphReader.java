package org.trefoil.document.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.trefoil.document.Graph;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Metadata;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.Project;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.Reading;
import org.trefoil.document.Resource;
import org.trefoil.document.Wiring;

/** Reads a graph as the engine would run it. It runs nothing and opens only local files. */
public final class GraphReader {
    private GraphReader() {}

    /** Strict, in the graph's own project. */
    public static Graph read(Path file) {
        return read(file, Project.of(file), Map.of());
    }

    /** Strict. */
    public static Graph read(Path file, Project project, Map<String, String> overrides) {
        return read(file, project, ReadOptions.strict(overrides));
    }

    public static Graph read(Path file, Project project, ReadOptions options) {
        return read(GraphDocument.read(file), project, options);
    }

    public static Graph read(GraphDocument document, Project project, ReadOptions options) {
        return read(new Reading(document, project, options), Map.of());
    }

    public static Graph read(Reading reading, Map<String, String> unexpanded) {
        Parameters parameters = ParameterReader.read(reading);
        Map<String, Metadata> metadata = new MetadataReader(reading, parameters).read();
        List<Resource> resources = Resource.readAll(reading, parameters);
        WrittenGraph written = WrittenGraph.read(reading, parameters, metadata);
        Wiring wiring = new Wiring(written.edges());
        Enablement enablement = new Enablement(reading, written.nodes(), wiring);
        List<Node> enabled = enablement.removeDisabled(written.nodes());
        List<Node> sorted = NodeOrder.sort(reading, enabled, wiring, written.edgeLines());
        MetadataPropagation.run(sorted, wiring);
        List<Node> effective = enablement.removeBlocked(sorted);
        List<Node> off = written.nodes().stream().filter(enablement::isOff).toList();
        return new Graph(
                reading,
                parameters,
                metadata,
                resources,
                written.nodes(),
                written.edges(),
                effective,
                wiring,
                off,
                unexpanded);
    }
}
