package org.trefoil.document;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.links;
import static org.trefoil.document.Projects.metadata;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.parameters;
import static org.trefoil.document.Projects.refusal;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Schema;

class GraphReaderTest {
    private static final String RECORDS =
            metadata("m", "a") + "<MetadataGroup id='g'>" + metadata("n", "a") + "</MetadataGroup>";
    private static final String ENDS = node("W", "DATA_WRITER") + node("R", "DATA_READER");

    @TempDir
    Path folder;

    private Graph read(String phase) {
        return Projects.read(folder, RECORDS, phase);
    }

    @Test
    void readsNodesInOrderWithRawAndResolvedAttributes() {
        Graph graph = Projects.read(
                folder,
                parameters("T=DATA_READER", "D=\\t"),
                node("W", "TRASH")
                        + "<Node id='R' type='${T}' guiName='Rows' guiX='1' a='${D}' b='x'><attr name='b'>y</attr><Mapping/></Node>"
                        + edges("R:0>W:0"));
        Node reader = graph.nodes().get(0);
        assertThat(reader).isEqualTo(new Node("R", "FLAT_FILE_READER", 0, "Rows", Map.of("a", "${D}", "b", "y")));
        assertThat(reader.resolved("a")).contains("\\t");
        assertThat(reader.unescaped("a")).contains("\t");
        assertThat(reader.children()).extracting(XmlElement::name).containsExactly("Mapping");
        assertThat(graph.switchedNodes()).containsExactly(reader);
        assertThat(graph.shapingParameters()).containsExactly("T");
    }

    @ParameterizedTest
    @CsvSource({
        "Enabled, R:0>X:0 m;X:0>W:0 n", "disabled, R:0>W:0 m", "passThrough, R:0>W:0 m", "never, R:0>W:0 m",
        "false, R:0>W:0 m", "discard, ''", "trash, R:0>X:0 m", "${NOT_DEFINED}, R:0>X:0 m;X:0>W:0 n"
    })
    void appliesEnabled(String value, String expected) {
        Graph graph = read(ENDS + node("X", "REFORMAT", "enabled='" + value + "'") + edges("R:0>X:0 m", "X:0>W:0 n"));
        assertThat(String.join(";", links(graph))).isEqualTo(expected);
        assertThat(graph.writtenEdges()).hasSize(2);
    }

    @Test
    void aBlockedNodeSwallowsItsOtherInputs() {
        Graph graph = read(ENDS
                + node("T", "DATA_READER", "enabled='trash'")
                + node("J", "HASH_JOIN")
                + edges("T:0>J:0 m", "R:0>J:1 n", "J:0>W:0 m"));
        assertThat(graph.nodes()).map(Node::toString).containsExactly("R (FLAT_FILE_READER)", "J (TRASH)");
        assertThat(links(graph)).containsExactly("R:0>J:0 n");
        assertThat(graph.disabledNodes()).map(Node::id).containsExactly("W", "T", "J");
    }

    @ParameterizedTest
    @CsvSource({
        "EXT_SORT, m, '', m, m",
        "EXT_FILTER, '', n, n, n",
        "REFORMAT, m, '', m, m",
        "REFORMAT, '', n, '', n",
        "AGGREGATE, m, '', m, ''",
        "UNHEARD_OF, m, '', m, ''"
    })
    void propagatesThroughOneNode(String type, String in, String out, String expectedIn, String expectedOut) {
        Graph graph = read(ENDS + node("X", type) + edges(("R:0>X:0 " + in).strip(), ("X:0>W:0 " + out).strip()));
        assertThat(graph.edges())
                .map(edge -> edge.schema().map(Schema::name).orElse(""))
                .containsExactly(expectedIn, expectedOut);
    }

    @Test
    void aLaterEdgeBeatsAReformatsInputButAnUnknownReaderLeavesItOpen() {
        String chain = ENDS + node("X", "REFORMAT") + node("S", "%s") + edges("R:0>X:0 m", "X:0>S:0", "S:0>W:0 n");
        assertThat(links(read(chain.formatted("EXT_SORT")))).contains("X:0>S:0 n");
        assertThat(links(read(chain.formatted("UNHEARD_OF")))).contains("X:0>S:0");
    }

    @Test
    void leavesOpenWhatDependsOnTheEnginesOrder() {
        String fork = node("R", "DATA_READER")
                + node("C", "SIMPLE_COPY")
                + node("A", "EXT_SORT")
                + node("B", "EXT_SORT")
                + node("W", "TRASH");
        String start = fork + edges("R:0>C:0", "C:0>A:0", "C:1>B:0", "A:0>W:0 m");
        assertThat(links(read(start + edges("B:0>W:1 m")))).contains("R:0>C:0 m");
        assertThat(links(read(start + edges("B:0>W:1 n")))).contains("R:0>C:0");
    }

    @Test
    void followsReferencesAndJoinPorts() {
        Graph graph = read(ENDS + node("S", "DATA_READER") + node("J", "EXT_HASH_JOIN") + node("U", "TRASH")
                + edges("R:0>J:0 m", "S:0>J:1 n", "J:1>U:0")
                + "<Edge id='E' fromNode='J:0' toNode='W:0' metadataRef='#//S_0'/>");
        assertThat(links(graph)).contains("J:0>W:0 n", "J:1>U:0 m");
    }

    @Test
    void derivesTheRecordOfACrossJoin() {
        Graph graph = read(
                ENDS + node("S", "DATA_READER") + node("J", "CROSS_JOIN") + edges("R:0>J:0 m", "S:0>J:1 n", "J:0>W:0"));
        assertThat(graph.output("J", 0).flatMap(Edge::schema).map(Schema::fieldNames))
                .contains(List.of("a", "a_1"));
    }

    @Test
    void readsLinkedFilesFromTheProjectRoot() {
        Path workspace = write(folder, "workspace.prm", parameters("META=meta", "F=id"));
        Path format = write(folder, "meta/row.fmt", Projects.record("row", "${F}"));
        Path config = write(folder, "db.cfg", "user=${F}\npassword=hunter2");
        Graph graph = GraphReader.read(write(
                folder,
                "graph/deep/job.grf",
                Projects.graph(
                        parameters("workspace.prm")
                                + "<Metadata id='m' fileURL='${META}\\row.fmt'/><Metadata id='db' connection='C' sqlQuery='q'/>"
                                + "<Connection id='C' type='JDBC' dbConfig='db.cfg' user='ignored'/>",
                        "")));
        assertThat(graph.schema("m").map(Schema::fieldNames)).contains(List.of("id"));
        assertThat(graph.schema("db")).isEmpty();
        assertThat(requireNonNull(graph.metadata().get("m")).parameters()).containsExactly("F", "META");
        assertThat(graph.resource(Resource.Kind.CONNECTION, "C").flatMap(connection -> connection.resolved("user")))
                .contains("id");
        assertThat(graph.resources().toString()).doesNotContain("hunter2");
        assertThat(graph.files()).containsExactly(graph.file(), workspace, format, config);
    }

    @Test
    void loadsCodeWithItsImports() throws IOException {
        Path main = write(folder, "main.ctl", "//#CTL2\nimport \"${LIB}.ctl\";");
        Path library =
                Files.writeString(folder.resolve("lib.ctl"), "string s = \"é${X}\";", StandardCharsets.ISO_8859_1);
        Graph graph = Projects.read(
                folder,
                parameters("LIB=lib", "X=1"),
                node("A", "REFORMAT", "transformURL='main.ctl' charset='ISO-8859-1'"));
        Code code = graph.code(graph.nodes().get(0), "transform", "transformURL", "charset")
                .orElseThrow();
        assertThat(code.script().units().get(0).text()).isEqualTo("string s = \"é1\";");
        assertThat(code.files().keySet()).containsExactly(main, library);
        assertThat(code.parameters()).containsExactly("LIB", "X");
    }

    static Stream<List<String>> broken() {
        String copies = node("A", "SIMPLE_GATHER") + node("B", "SIMPLE_COPY");
        return Stream.of(
                List.of(
                        "",
                        copies + edges("A:0>Bb:0"),
                        ":5: Edge A_0 names the node Bb, which does not exist. Did you mean B?"),
                List.of("", copies + edges("A:0>B"), "[dangling-edge]"),
                List.of("", copies + edges("A:0>B:0", "A:1>B:0"), ":6: node B: Input port 0"),
                List.of("", copies + edges("A:0>B:0", "B:0>A:0"), "[cycle]"),
                List.of("", copies + edges("A:0>A:0"), ":5: node A: Edge A_0 from A closes a cycle"),
                List.of("", copies + edges("A:0>B:0 x"), "[unknown-metadata]"),
                List.of("", copies + node("A", "TRASH"), ":5: The node id A is used twice"),
                List.of("", node("A", "TRASH", "enabled='maybe'"), ":3: node A: enabled cannot be 'maybe'"),
                List.of(
                        "",
                        copies + "</Phase><Phase number='1'>" + node("C", "X") + edges("C:0>A:0"),
                        "[edge-to-earlier-phase]"),
                List.of(parameters("P=${P}"), node("A", "TRASH", "x='${P}'"), "[recursive-parameter]"),
                List.of(
                        "<Metadata id='m' fileURL='gone.fmt'/>",
                        copies + edges("A:0>B:0 m"),
                        ":2: The metadata file gone.fmt does not exist"),
                List.of(metadata("m", "a").replace("string", "text"), "", "unknown type 'text'"),
                List.of(parameters("gone.prm"), "", "[missing-linked-file]"),
                List.of("<Sequence id='s' seqConfig='${NOT_DEFINED}/s.cfg'/>", "", "needs the parameter NOT_DEFINED"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void refusesOrListsWhatIsBroken(List<String> example) {
        Path file = write(folder, "job.grf", Projects.graph(example.get(0), example.get(1)));
        Diagnostic refused = refusal(() -> GraphReader.read(file));
        assertThat(refused.message()).startsWith(file + ":").contains(example.get(2));
        assertThat(GraphReader.read(file, Project.of(file), ReadOptions.tolerant(Map.of()))
                        .diagnostics())
                .containsExactly(refused);
    }

    @Test
    void refusesFilesThatAreNoGraphs() throws IOException {
        Path entity = write(folder, "entity.txt", "x");
        Map.of(
                        "<Graph>\n<Global></Graph>",
                        "job.grf:2: The file is not well-formed",
                        "",
                        "malformed-xml",
                        "<?xml version='1.0' encoding='nonsense'?><Graph/>",
                        "malformed-xml",
                        "<Record/>",
                        "not-a-graph",
                        "<!DOCTYPE Graph [<!ENTITY e SYSTEM '" + entity.toUri() + "'>]><Graph>&e;</Graph>",
                        "xml-doctype",
                        "<Graph>" + "<a>".repeat(100_000),
                        "limit-exceeded")
                .forEach((text, expected) -> assertThat(refusal(() -> GraphReader.read(write(folder, "job.grf", text)))
                                .message())
                        .contains(expected));
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("big.grf").toFile(), "rw")) {
            sparse.setLength(Limits.FILE_BYTES.max() + 1L);
        }
        assertThat(refusal(() -> GraphReader.read(folder.resolve("big.grf"))).code())
                .isEqualTo("limit-exceeded");
        assertThat(refusal(() -> GraphReader.read(folder.resolve("none.grf"))).code())
                .isEqualTo("missing-file");
        assertThat(refusal(() -> GraphReader.read(folder)).code()).isEqualTo("unreadable-file");
    }

    @ParameterizedTest
    @CsvSource({
        "./a/../b.txt, b.txt",
        "data\\in put.txt, data/in put.txt",
        "file:a.txt, a.txt",
        "a%20b.txt, a b.txt",
        "100%.txt, 100%.txt",
        "zip:(a.zip)#b,",
        "port:$0.f:source,",
        "sandbox://s/a,",
        "*.txt,",
        "a;b,",
        "${X}/a,",
        "\\\\host\\share,"
    })
    void knowsWhichUrlsAreOneLocalFile(String url, @Nullable String expected) {
        assertThat(Project.at(folder).localPath(url))
                .isEqualTo(Optional.ofNullable(expected).map(folder::resolve));
    }
}
