package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.MergeResult;

/** Each graph gets the values that it would get by itself, also from files and from code. */
class ParametersTest {
    private final Batch batch;

    ParametersTest(@TempDir Path folder) {
        batch = new Batch(folder);
    }

    private static void stamp(Drawing graph, String parameter) {
        graph.read("a").map("$out.0.s = \"${" + parameter + "}\";").write(graph.name());
    }

    private static String text(MergeResult result) {
        return result.toRun().stream()
                .map(file -> new String(result.outputs().content(file), StandardCharsets.UTF_8))
                .collect(Collectors.joining());
    }

    private void assertStops(MergeResult result, String file) {
        assertThatThrownBy(() -> batch.run(result.toRun(), Map.of()))
                .hasMessageContaining(file + " has changed since this graph was merged");
        assertThat(batch.targets()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 2", "false, 1"})
    void eachGraphDrawsItsOwnValue(boolean fromFile, int outputs) {
        batch.useEngine();
        batch.parameterFile("run.prm", "RUN_ID", "=randomUUID()");
        for (String source : List.of("a", "b")) {
            Drawing graph = batch.graph().parameter("TARGET", "run_${RUN_ID}");
            (fromFile ? graph.parameterFile("run.prm") : graph.parameter("RUN_ID", "=randomUUID()"))
                    .read(source)
                    .write("${TARGET}");
        }
        MergeResult result = batch.merge();
        assertThat(result.toRun()).hasSize(outputs);
        assertThat(batch.run(result.toRun(), Map.of()).values())
                .containsExactlyInAnyOrderElementsOf(
                        batch.run(batch.files(), Map.of()).values());
        batch.check(result, Map.of("RUN_ID", "given"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "upperCase(\"x\")|1",
                "date2str(dateAdd(today(), -1, day), \"yyyy-MM-dd\")|1",
                "date2str(today(), \"yyyyMMdd_HHmmss\")|2",
                "toString(currentTimeMillis())|2",
                "functionOfALaterRelease()|2"
            })
    void aValueThatDependsOnTheTimeOfDayIsComputedWhenItsGraphStarts(String expression, int outputs) {
        batch.parameterFile("run.prm", "STAMP", "=" + expression);
        stamp(batch.graph().parameterFile("run.prm"), "STAMP");
        stamp(batch.graph().parameterFile("run.prm"), "STAMP");
        MergeResult result = batch.merge();
        assertThat(result.toRun()).hasSize(outputs);
        assertThat(Batch.count(result, "REFORMAT")).isEqualTo(outputs);
    }

    @Test
    void whatOnlyOneGraphUsesKeepsNoGraphsApart() {
        batch.useEngine();
        batch.parameterFile("run.prm", "RUN_ID", "=randomUUID()", "NOW", "=toString(date2long(today()))");
        batch.graph().parameterFile("run.prm").read("a").write("first");
        batch.graph()
                .parameterFile("run.prm")
                .read("a")
                .filter("\"${RUN_ID}\" != \"\"")
                .write("second");
        assertThat(Batch.count(batch.check(), "FLAT_FILE_READER")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hidden-a", "hidden-b"})
    void valuesStayInTheirFilesAndEditsAreFollowed(String second) {
        batch.parameterFile("a.prm", "RATE", "hidden-a");
        batch.file("b.prm", "RATE=" + second);
        stamp(batch.graph().parameterFile("a.prm"), "RATE");
        stamp(batch.graph().parameterFile("b.prm"), "RATE");
        MergeResult result = batch.check();
        assertThat(text(result)).doesNotContain("hidden");
        assertThat(Batch.cuts(result)).singleElement().asString().contains("RATE", "a.prm or b.prm");

        batch.file("b.prm", "RATE=edited");
        batch.check(result, Map.of());
    }

    @Test
    void aValueOfAFileIsNotCopiedToFollowAParameterOfTheGraph() {
        batch.parameterFile("site.prm", "LOGIN", "${USER_NAME}:hidden");
        stamp(batch.graph().parameter("USER_NAME", "ann").parameterFile("site.prm"), "LOGIN");
        stamp(batch.graph().parameter("USER_NAME", "bob").parameterFile("site.prm"), "LOGIN");
        assertThat(text(batch.check())).doesNotContain("hidden");
    }

    @Test
    void aSubgraphKeepsItsValuesInItsFile() {
        batch.parameterFile("sub.prm", "KEY", "hidden");
        batch.file("sub.sgrf", """
                <Graph nature='subgraph'><Global>
                <GraphParameters><GraphParameterFile fileURL='sub.prm'/></GraphParameters></Global><Phase number='0'>
                <Node id='IN' type='SUBGRAPH_INPUT'/><Node id='OUT' type='SUBGRAPH_OUTPUT'/>
                <Node id='X' type='EXT_FILTER' filterExpression='//#CTL2&#10;$in.0.s != "${KEY}"'/>
                <Edge id='A' fromNode='IN:0' toNode='X:0'/><Edge id='B' fromNode='X:0' toNode='OUT:0'/>
                </Phase></Graph>""");
        batch.graph()
                .parameter("KEY", "own")
                .read("a")
                .then("SUBGRAPH", "jobURL", "sub.sgrf")
                .write("first");
        batch.graph().read("a").write("second");
        assertThat(text(batch.check())).doesNotContain("hidden");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void graphsWithFilesOfTheirOwnAreOneUntilADefinitionMoves(boolean onEngine) {
        if (onEngine) {
            batch.useEngine();
        }
        batch.parameterFile("a.prm", "FIRST", "1", "UNUSED", "hidden-a");
        batch.file("b.prm", "SECOND=2\nUNUSED=hidden-b\n");
        stamp(batch.graph().parameterFile("a.prm"), "FIRST");
        stamp(batch.graph().parameterFile("b.prm"), "SECOND");
        MergeResult result = batch.check();
        assertThat(result.toRun()).hasSize(1);
        assertThat(text(result)).doesNotContain("hidden");

        batch.parameterFile("a.prm", "UNUSED", "changed", "FIRST", "3");
        batch.parameterFile("workspace.prm", "IN", "in", "OUT", "./out", "UNRELATED", "new");
        batch.check(result, Map.of());

        batch.file("b.prm", "SECOND=2\nUNUSED=hidden-b\nIN=elsewhere\n");
        assertStops(result, "b.prm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"${LIMIT}", "=randomUUID()"})
    void aValueThatComesToDifferByGraphStopsTheRun(String value) {
        batch.parameterFile("site.prm", "LABEL", "plain");
        stamp(batch.graph().parameter("LIMIT", "1").parameterFile("site.prm"), "LABEL");
        stamp(batch.graph().parameter("LIMIT", "2").parameterFile("site.prm"), "LABEL");
        MergeResult result = batch.check();
        batch.parameterFile("site.prm", "LABEL", value);
        assertStops(result, "site.prm");
    }
}
