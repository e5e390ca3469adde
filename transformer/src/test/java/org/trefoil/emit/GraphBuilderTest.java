package org.trefoil.emit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeout;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Node;
import org.trefoil.document.Project;
import org.trefoil.document.Projects;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

class GraphBuilderTest {
    private static final Schema ROW = Schema.of("row", List.of(Field.of("a", FieldType.STRING)));

    @TempDir
    Path folder;

    private Graph reread(GraphBuilder builder) {
        return GraphReader.read(
                GraphDocument.parse(builder.toBytes(), folder.resolve("out.grf")),
                Project.at(folder),
                ReadOptions.strict(Map.of()));
    }

    @Test
    void textStaysText() {
        List<String> pieces = List.of(
                "]]>",
                "]",
                "\r",
                "\n",
                "\t",
                "<",
                "&",
                "\"",
                "'",
                " ",
                "é",
                "\uD83D\uDE00",
                "\u0085",
                "\u2028",
                "x".repeat(70),
                "\u0001");
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            String text = random.ints(1 + random.nextInt(8), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            GraphBuilder builder = GraphBuilder.empty(text).addNote(text);
            Node node = builder.add("TRASH", 0, text, Map.of("value", text, "odd key", text));
            assertThat(reread(builder).nodes()).containsExactly(node);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"]]>\t<é", "\u0001]]>"})
    void theEngineRunsWhatIsBuilt(String text) throws IOException, InterruptedException {
        GraphBuilder builder =
                GraphBuilder.empty("built").addParameter("OUT", "out.txt").addDictionaryEntry("seen", "string");
        String code = "//#CTL2\r\nfunction integer generate() { $out.0.a = \"" + text
                + "\"; dictionary.seen = \"\"; return ALL; }";
        Node rows = builder.add("DATA_GENERATOR", 0, "Make: a row", Map.of("generate", code, "recordsNumber", "1"));
        Node writer =
                builder.add("FLAT_FILE_WRITER", 2, "Make: a row", Map.of("fileURL", "${OUT}", "charset", "UTF-8"));
        builder.connect(rows.id(), 0, writer.id(), 0, ROW);
        OutputFile.of(folder.resolve("built.grf"), List.of()).write(builder.toBytes());
        Projects.runOnEngine(folder.resolve("built.grf"));
        assertThat(Files.readString(folder.resolve("out.txt"))).isEqualTo(text + "\n");
    }

    @Test
    void reusesEqualMetadataAndKeepsOthersApart() {
        write(folder, "row.fmt", Projects.record("row", "a"));
        GraphBuilder builder = GraphBuilder.from(
                Projects.read(folder, "<Metadata id='linked' fileURL='row.fmt'/><Unknown x='1'/>", ""));
        Schema wider = ROW.plus("row", List.of(Field.of("b", FieldType.LONG)));
        assertThat(builder.declare(ROW)).isEqualTo("linked");
        String id = builder.declare(wider);
        assertThat(builder.declare(wider)).isEqualTo(id);
        Graph graph = reread(builder);
        assertThat(graph.schema(id)).contains(wider.renamed("row_2"));
        assertThat(graph.files()).contains(folder.resolve("row.fmt"));
        assertThat(graph.document().global().child("Unknown")).isPresent();
        assertThat(GraphBuilder.from(graph).toBytes()).isEqualTo(builder.toBytes());
    }

    @Test
    void rejectsWiringThatTheEngineWould() {
        GraphBuilder builder = GraphBuilder.empty("g");
        builder.add("SIMPLE_COPY", 1, "A", Map.of());
        builder.connect("A", 0, "B", 0);
        assertThatThrownBy(() -> builder.connect("A", 0, "C", 0)).hasMessageContaining("used twice");
        assertThatThrownBy(builder::toBytes).hasMessageContaining("not added");
        builder.add("TRASH", 0, "B", Map.of());
        assertThatThrownBy(builder::toBytes).hasMessageContaining("earlier phase");
    }

    @Test
    void putsNodesBelowNotes() {
        GraphBuilder builder = GraphBuilder.empty("g");
        IntStream.range(0, 5).forEach(lines -> builder.addNote("line\n".repeat(10 * lines)));
        builder.add("TRASH", 0, "A", Map.of());
        Graph graph = reread(builder);
        List<LayeredLayout.Bounds> all = new ArrayList<>();
        for (XmlElement note : graph.document().global().children("RichTextNote")) {
            all.add(new LayeredLayout.Bounds(
                    number(note, "x"), number(note, "y"), number(note, "width"), number(note, "height")));
        }
        XmlElement node = graph.nodes().get(0).element();
        all.add(new LayeredLayout.Bounds(number(node, "guiX"), number(node, "guiY"), 130, 90));
        assertThat(all).hasSize(7);
        assertApart(all);
    }

    private static int number(XmlElement element, String key) {
        return Integer.parseInt(element.attribute(key).orElseThrow());
    }

    @Test
    void laysRandomGraphsOutFromLeftToRightWithoutOverlap() {
        Random random = new Random(2);
        for (int round = 0; round < 100; round++) {
            List<LayeredLayout.Box> boxes = new ArrayList<>();
            List<LayeredLayout.Link> links = new ArrayList<>();
            for (int i = 0; i < 40; i++) {
                boxes.add(new LayeredLayout.Box("n" + i, 50 + random.nextInt(300), 20 + random.nextInt(200)));
                for (int inputs = i == 0 ? 0 : random.nextInt(3); inputs > 0; inputs--) {
                    links.add(new LayeredLayout.Link("n" + random.nextInt(i), "n" + i));
                }
            }
            Collections.shuffle(boxes, random);
            Map<String, LayeredLayout.Bounds> placed = LayeredLayout.place(boxes, links);
            assertThat(links)
                    .allMatch(link -> requireNonNull(placed.get(link.from())).right()
                            < requireNonNull(placed.get(link.to())).x());
            assertApart(List.copyOf(placed.values()));
        }
    }

    private static void assertApart(List<LayeredLayout.Bounds> all) {
        for (int i = 0; i < all.size(); i++) {
            LayeredLayout.Bounds one = all.get(i);
            assertThat(all.subList(0, i))
                    .allMatch(other -> one.right() <= other.x()
                            || other.right() <= one.x()
                            || one.bottom() <= other.y()
                            || other.bottom() <= one.y());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void buildsAndReadsAChainOrAStarOf25000Nodes(boolean chain) {
        GraphBuilder builder = GraphBuilder.empty("large");
        String writer = builder.add("SIMPLE_COPY", 0, "Copy", Map.of()).id();
        for (int i = 1; i < 25_000; i++) {
            String reader = builder.add("SIMPLE_COPY", 0, "Copy", Map.of()).id();
            Edge edge = Edge.of("", writer, chain ? 0 : i, reader, 0);
            builder.add(i == 24_999 ? edge.withMetadata(Optional.of(ROW), Optional.empty()) : edge);
            writer = chain ? reader : writer;
        }
        Graph graph = assertTimeout(Duration.ofSeconds(30), () -> reread(builder));
        assertThat(graph.edges())
                .hasSize(24_999)
                .filteredOn(edge -> edge.schema().isPresent())
                .hasSize(chain ? 24_999 : 1);
    }
}
