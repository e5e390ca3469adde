package org.trefoil.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.subgraph.Subgraphs;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.schema.Schema;
import org.trefoil.testing.Cases;
import org.xmlunit.builder.DiffBuilder;
import org.xmlunit.diff.ComparisonResult;
import org.xmlunit.diff.ComparisonType;
import org.xmlunit.diff.Diff;

/** Set {@code -Dtrefoil.corpus=DIR[,DIR]} to try other people's graphs too. */
class RoundTripTest {
    @TempDir
    Path folder;

    @Test
    void keepsWhatItDoesNotUnderstand() {
        Path file = Projects.write(folder, "odd.grf", """
                <?xml version="1.0" encoding="UTF-8"?>
                <!-- before --><?tool keep this?>
                <Graph z="1" name="a&#10;b&#9;&quot;" xmlns:x="urn:x">
                  <x:Extra x:a="&lt;">text &amp; &#13; \uD83D\uDE00<![CDATA[<raw>]]>tail<!-- in --></x:Extra><Empty></Empty>
                </Graph><!-- after -->""");
        assertIdentical(file);
        assertThat(GraphDocument.read(file).root().attributes().keySet()).containsExactly("z", "name", "xmlns:x");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1250,false", "ISO-8859-2,false"})
    void readsDeclaredEncodingsAndWindowsLines(String charset, boolean mark) throws IOException {
        String declared = charset.startsWith("UTF-16") ? "UTF-16" : charset;
        String text = (mark ? "\uFEFF" : "") + "<?xml version='1.0' encoding='" + declared + "'?>\r\n"
                + Projects.graph("", "<Node id='A' type='TRASH'><attr name='x'><![CDATA[žluť\r\nb]]></attr></Node>");
        Path file = Files.write(folder.resolve("my job.grf"), text.getBytes(Charset.forName(charset)));
        assertThat(GraphReader.read(file).nodes().get(0).raw("x")).contains("žluť\nb");
        assertIdentical(file);
    }

    @Test
    void keepsTheCases() throws IOException {
        List<Path> files = graphsIn(Cases.ROOT.resolve("test-graphs"));
        assertThat(files).hasSizeGreaterThan(60);
        for (Path file : files) {
            assertIdentical(file);
            assertRebuilds(GraphReader.read(file));
        }
    }

    @Test
    void keepsTheCorpus() throws IOException {
        String folders = System.getProperty("trefoil.corpus", "");
        assumeTrue(!folders.isEmpty(), "Skipped: trefoil.corpus is not set.");
        Map<String, Integer> counts = new TreeMap<>();
        for (String root : folders.split(",", -1)) {
            for (Path file : graphsIn(Path.of(root))) {
                assertIdentical(file);
                Graph graph = GraphReader.read(file, Project.of(file), ReadOptions.tolerant(Map.of()));
                Graph expanded = Subgraphs.expand(graph);
                Stream.of(graph, expanded)
                        .filter(read -> read.diagnostics().isEmpty())
                        .forEach(RoundTripTest::assertRebuilds);
                counts.merge(
                        graph.diagnostics().isEmpty() ? "graphs, complete" : "graphs, with problems", 1, Integer::sum);
                graph.edges()
                        .forEach(edge -> counts.merge(
                                edge.schema().isPresent() ? "edges, typed" : "edges, untyped", 1, Integer::sum));
                graph.nodes().stream()
                        .filter(node -> node.type().equals("SUBGRAPH"))
                        .forEach(node -> counts.merge(
                                "subgraph calls, "
                                        + expanded.unexpandedSubgraphs().getOrDefault(node.id(), "expanded"),
                                1,
                                Integer::sum));
                expanded.diagnostics().forEach(problem -> System.out.println(problem.message()));
            }
        }
        counts.forEach((what, count) -> System.out.println(count + " " + what));
        assertThat(counts).isNotEmpty();
    }

    private static List<Path> graphsIn(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(file -> file.toString().matches(".*\\.s?grf"))
                    .sorted()
                    .toList();
        }
    }

    private static void assertIdentical(Path file) {
        // The declaration is no content: what is written is always UTF-8.
        Set<ComparisonType> declaration = Set.of(ComparisonType.XML_ENCODING, ComparisonType.XML_STANDALONE);
        Diff diff = DiffBuilder.compare(file.toFile())
                .withTest(GraphDocument.read(file).toBytes())
                .withDifferenceEvaluator((comparison, outcome) ->
                        declaration.contains(comparison.getType()) ? ComparisonResult.EQUAL : outcome)
                .checkForIdentical()
                .build();
        assertThat(diff.getDifferences()).as(file.toString()).isEmpty();
    }

    private static void assertRebuilds(Graph graph) {
        GraphBuilder builder = GraphBuilder.from(graph);
        graph.nodes().forEach(builder::add);
        graph.edges().forEach(builder::add);
        Graph rebuilt = GraphReader.read(
                GraphDocument.parse(builder.toBytes(), graph.file()), graph.project(), graph.options());
        assertThat(rebuilt.nodes()).as(graph.file().toString()).isEqualTo(graph.nodes());
        assertThat(rebuilt.edges().stream().map(Edge::schema).map(schema -> schema.map(Schema::fields)))
                .as(graph.file().toString())
                .isEqualTo(graph.edges().stream()
                        .map(Edge::schema)
                        .map(schema -> schema.map(Schema::fields))
                        .toList());
        assertThat(rebuilt.diagnostics()).isEmpty();
    }
}
