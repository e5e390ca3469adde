package org.trefoil.ctl.facts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.trefoil.ctl.syntax.Language;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.read.GraphReader;
import org.trefoil.schema.Schema;
import org.trefoil.testing.Cases;

/** The facts of the transforms in the acceptance cases. */
class CasesTest {
    private static final Map<String, Template> TEMPLATES = Map.of(
            "REFORMAT", Template.TRANSFORM,
            "EXT_HASH_JOIN", Template.TRANSFORM,
            "EXT_MERGE_JOIN", Template.TRANSFORM,
            "NORMALIZER", Template.NORMALIZER,
            "DENORMALIZER", Template.DENORMALIZER);

    @Test
    void onlyTheStepsThatKeepStateOrReadMoreHaveFindings() throws IOException {
        List<String> found = new ArrayList<>();
        int steps = 0;
        try (Stream<Path> derived = Files.walk(Cases.named("incremental", ""));
                Stream<Path> merged = Files.walk(Cases.named("merge", ""))) {
            for (Path file : Stream.concat(derived, merged)
                    .filter(path -> path.toString().endsWith(".grf"))
                    .sorted()
                    .toList()) {
                Graph graph = GraphReader.read(file);
                for (Node node : graph.nodes()) {
                    Optional<Facts> facts = Optional.ofNullable(TEMPLATES.get(node.type()))
                            .flatMap(template -> facts(graph, node, template));
                    steps += facts.isPresent() ? 1 : 0;
                    facts.ifPresent(known ->
                            known.findings().forEach(finding -> found.add(node.id() + " " + finding.reason())));
                }
            }
        }
        assertThat(steps).isGreaterThan(100);
        assertThat(found)
                .containsExactly(
                        "NUMBER_THE_ROLL keeps `lastNumber` across rows",
                        "QUEUE_POSITION keeps `position` across rows",
                        "DESK_LABEL uses the sequence `labels`",
                        "ARCHIVE_NUMBER uses the sequence `archive`",
                        "REFORMAT0 keeps `position` across rows",
                        "REFORMAT1 uses the sequence `labels`",
                        "REFORMAT2 uses the sequence `archive`");
    }

    private static Optional<Facts> facts(Graph graph, Node node, Template template) {
        String key = template == Template.NORMALIZER
                ? "normalize"
                : template == Template.DENORMALIZER ? "denormalize" : "transform";
        List<Schema> inputs = schemas(graph.inputs(node.id()));
        List<Schema> outputs = schemas(graph.outputs(node.id()));
        return graph.code(node, key, key + "URL", "charset")
                .filter(code -> Language.ofTransform(code.text()) == Language.CTL2)
                .map(code -> Analysis.analyse(
                        code.script(), inputs, inputs.size() > 1 ? outputs.subList(0, 1) : outputs, template));
    }

    private static List<Schema> schemas(List<Edge> edges) {
        return edges.stream().map(edge -> edge.schema().orElseThrow()).toList();
    }
}
