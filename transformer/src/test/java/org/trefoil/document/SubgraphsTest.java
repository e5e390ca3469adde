package org.trefoil.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.links;
import static org.trefoil.document.Projects.metadata;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.parameters;
import static org.trefoil.document.Projects.refusal;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.document.subgraph.Subgraphs;
import org.trefoil.emit.GraphBuilder;

class SubgraphsTest {
    private static final String READER = node("R", "FLAT_FILE_READER", "fileURL='in.txt'");
    private static final String WRITER = node("W", "FLAT_FILE_WRITER", "fileURL='out.txt'");
    private static final String THROUGH_X = edges("IN:0>X:0", "X:0>OUT:0");

    @TempDir
    Path folder;

    private void subgraph(String name, String global, String body) {
        String boundaries = node("IN", "SUBGRAPH_INPUT") + node("OUT", "SUBGRAPH_OUTPUT");
        write(
                folder,
                name + ".sgrf",
                Projects.graph(global, boundaries + body).replace("<Graph ", "<Graph nature='subgraph' "));
    }

    private static String call(String id, String name, String attributes) {
        return node(id, "SUBGRAPH", "jobURL='" + name + ".sgrf'", attributes);
    }

    private static String reformat(String statements) {
        return "<Node id='X' type='REFORMAT'><attr name='transform'>//#CTL2\nfunction integer transform() {"
                + statements + " return ALL; }</attr></Node>";
    }

    private Graph expandOne(String global, String attributes) {
        return Subgraphs.expand(Projects.read(
                folder,
                metadata("m", "a") + global,
                READER + call("S", "sub", attributes) + WRITER + edges("R:0>S:0 m", "S:0>W:0")));
    }

    @Test
    void nestedCallsWithPhasesAndOptionalPortsRunOnTheEngine() throws IOException, InterruptedException {
        write(folder, "in.txt", "x\ny\n");
        subgraph(
                "tag",
                metadata("m", "b") + parameters("TAG=default")
                        + "<inputPorts><singlePort name='1' required='false' keepEdge='true'/></inputPorts>"
                        + "<outputPorts><singlePort name='1' required='false' keepEdge='true'/></outputPorts>",
                node("DEBUG", "DATA_READER", "debugInput='true'") + node("ALL", "CONCATENATE")
                        + reformat("$out.0.b = $in.0.b + \"${TAG}\";")
                        + "</Phase><Phase number='5'>" + node("COPY", "SIMPLE_COPY")
                        + edges(
                                "DEBUG:0>IN:0",
                                "IN:0>ALL:0 m",
                                "IN:1>ALL:1",
                                "ALL:0>X:0",
                                "X:0>COPY:0",
                                "COPY:0>OUT:0",
                                "COPY:1>OUT:1"));
        subgraph(
                "twice",
                parameters("TAG=unused"),
                call("A", "tag", "__TAG='${TAG}1'") + call("B", "tag", "") + edges("IN:0>A:0", "A:0>B:0", "B:0>OUT:0"));
        Graph graph = Subgraphs.expand(Projects.read(
                folder,
                metadata("m", "a") + parameters("TAG=-given"),
                READER + call("S", "twice", "__TAG='${TAG}'") + WRITER + edges("R:0>S:0 m", "S:0>W:0")));
        assertThat(graph.unexpandedSubgraphs()).isEmpty();
        assertThat(graph.phases()).containsExactly(0, 1, 2);
        assertThat(graph.edges()).allMatch(edge -> edge.schema().isPresent());
        assertThat(graph.files()).contains(folder.resolve("tag.sgrf"), folder.resolve("twice.sgrf"));
        GraphBuilder builder = GraphBuilder.from(graph);
        graph.nodes().forEach(builder::add);
        graph.edges().forEach(builder::add);
        String changed = new String(builder.toBytes(), StandardCharsets.UTF_8).replace("-given", "-later");
        Projects.runOnEngine(write(folder, "expanded.grf", changed));
        assertThat(folder.resolve("out.txt")).hasContent("x-later1default\ny-later1default\n");
    }

    @Test
    void metadataPassesThroughAndUnusedOptionalEdgesGo() {
        subgraph(
                "sub",
                "<inputPorts><singlePort name='1' required='false'/></inputPorts>",
                node("X", "SIMPLE_GATHER")
                        + node("DEFAULTS", "DATA_READER", "enabled='enableWhenInputPort1IsDisconnected'")
                        + node("UNUSED", "DATA_READER", "enabled='enableWhenInputPort1IsConnected'")
                        + THROUGH_X
                        + edges("IN:1>X:1", "DEFAULTS:0>X:2", "UNUSED:0>X:3"));
        assertThat(links(expandOne("", ""))).containsExactly("R:0>S_X:0 m", "S_DEFAULTS:0>S_X:2 m", "S_X:0>W:0 m");
    }

    @Test
    void sharesParameterFilesAndPassesSecretsByName() {
        write(folder, "workspace.prm", parameters("DIR=data"));
        write(folder, "own.prm", "PASSWORD=hunter2");
        subgraph(
                "sub",
                parameters("KEY=", "workspace.prm", "own.prm"),
                node("X", "EXT_SORT", "a='${DIR} ${PASSWORD} ${KEY}'") + THROUGH_X);
        Graph graph = expandOne(parameters("workspace.prm", "KEY=enc#abc"), "__KEY='${KEY}'");
        Node inner = graph.node("S_X").orElseThrow();
        assertThat(inner.raw("a")).contains("${DIR} ${PASSWORD} ${S_KEY}");
        assertThat(inner.resolved("a")).contains("data hunter2 ${KEY}");
        assertThat(new String(graph.document().toBytes(), StandardCharsets.UTF_8))
                .doesNotContain("hunter2");
    }

    @Test
    void keepsResourcesApart() {
        String connection = "<Connection id='DB' type='JDBC' dbURL='%s'/>";
        subgraph("sub", connection.formatted("inner"), node("X", "DBJOIN", "dbConnection='DB'") + THROUGH_X);
        Graph graph = expandOne(connection.formatted("outer"), "");
        String id = graph.node("S_X").flatMap(node -> node.raw("dbConnection")).orElseThrow();
        assertThat(graph.resource(Resource.Kind.CONNECTION, id).flatMap(found -> found.raw("dbURL")))
                .contains("inner");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "getParamValue(\"P\");||calls getParamValue",
                "m row;||uses the name m",
                "string s = \"${ONLY_OUTSIDE}\";||only the caller declares",
                "|inputMapping='x'|attribute inputMapping",
                "|enabled='${ONLY_OUTSIDE}'|a parameter decides",
                "|__P=''|is empty"
            })
    void leavesWhatWouldChangeItsMeaning(@Nullable String code, @Nullable String attributes, String reason) {
        subgraph("sub", metadata("m", "other") + parameters("P=1"), reformat(Objects.toString(code, "")) + THROUGH_X);
        Graph graph = expandOne(parameters("ONLY_OUTSIDE=true"), Objects.toString(attributes, ""));
        assertThat(graph.unexpandedSubgraphs().get("S")).contains(reason);
        assertThat(links(graph)).containsExactly("R:0>S:0 m", "S:0>W:0");
    }

    @Test
    void leavesOneWhoseImportUsesItsParameter() {
        write(folder, "lib.ctl", "string s = \"${P}\";");
        subgraph(
                "sub",
                parameters("P=1"),
                reformat("").replace("function", "import \"lib.ctl\";\nfunction") + THROUGH_X);
        assertThat(expandOne("", "").unexpandedSubgraphs().get("S")).contains("lib.ctl uses a parameter");
    }

    @Test
    void refusesRecursionAndMissingFiles() {
        assertThat(refusal(() -> expandOne("", "")).message()).contains("node S", "missing-linked-file");
        subgraph("sub", "", call("X", "other", "") + THROUGH_X);
        subgraph("other", "", call("X", "sub", "") + THROUGH_X);
        assertThat(refusal(() -> expandOne("", "")).message()).contains("other.sgrf:", "recursive-subgraph");
    }

    @Test
    void refusesCallsThatMultiply() {
        subgraph("s25", "", "");
        for (int level = 0; level < 25; level++) {
            subgraph("s" + level, "", call("A", "s" + (level + 1), "") + call("B", "s" + (level + 1), ""));
        }
        assertThat(refusal(() -> Subgraphs.expand(Projects.read(folder, "", call("S", "s0", ""))))
                        .code())
                .isEqualTo("limit-exceeded");
    }
}
