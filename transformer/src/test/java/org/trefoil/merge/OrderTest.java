package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.api.MergeResult;
import org.trefoil.document.Node;
import org.trefoil.document.read.GraphReader;

/** What one graph leaves behind reaches the next as it does in the batch. */
class OrderTest {
    private static final String NEXT = "$out.0.v = sequence(ids).next();";

    private final Batch batch;

    OrderTest(@TempDir Path folder) {
        batch = new Batch(folder);
    }

    @Test
    void aReaderIsNotSharedAcrossAWriteOfItsFile() {
        batch.graph().read("a").write("staged");
        batch.graph().readUrl("out/staged").cleanse().write("before");
        batch.graph().read("b").then("FLAT_FILE_WRITER", "fileURL", "./in/../out/staged");
        batch.graph().readUrl("out/staged").cleanse().write("after");
        batch.graph().readUrl("out/sta*").write("byWildcard");
        assertThat(Batch.nearMisses(batch.check()))
                .anyMatch(text -> text.contains("g2.grf:N1 may change what they read"));
    }

    @Test
    void theOrderHoldsWhenParametersMakeTwoFilesOne() {
        batch.graph().parameter("FROM", "in").readUrl("${FROM}/b").write("first");
        batch.graph().read("a").write("b");
        batch.graph().parameter("FROM", "in").readUrl("${FROM}/b").write("third");
        MergeResult result = batch.check();
        assertThat(Batch.count(result, "FLAT_FILE_READER")).isEqualTo(3);
        List<Node> nodes = GraphReader.read(result.toRun().get(0)).nodes();
        ToIntFunction<String> phase = name -> nodes.stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow()
                .phase();
        assertThat(phase.applyAsInt("g1 N1")).isStrictlyBetween(phase.applyAsInt("g0 N0"), phase.applyAsInt("g2 N0"));
    }

    @Test
    void aTargetNamedLikeItsSourceDoesNotStopSharing() {
        batch.graph().read("a").cleanse().write("a");
        batch.graph().read("a").cleanse().write("other");
        assertThat(Batch.count(batch.check(), "REFORMAT")).isEqualTo(1);
    }

    @Test
    void aLookupTableSeesTheFileThatAnEarlierGraphWrote() {
        batch.graph().read("b").write("table");
        batch.graph()
                .global(
                        "<LookupTable id='L' name='t' type='simpleLookup' key='k' metadata='row' fileURL='${OUT}/table'/>")
                .read("a")
                .map("$out.0.s = lookup(t).get($in.0.k).s;")
                .write("joined");
        assertThat(batch.check().toRun()).hasSize(1);
    }

    @Test
    void equalLookupTablesLetTheirReadersBeShared() {
        for (String name : List.of("rates", "other")) {
            batch.graph()
                    .global("<LookupTable id='L' name='" + name
                            + "' type='simpleLookup' key='k' metadata='row' fileURL='${IN}/b'/>")
                    .read("a")
                    .map("$out.0.s = lookup(" + name + ").get($in.0.k).s;")
                    .write(name);
        }
        assertThat(Batch.count(batch.check(), "REFORMAT")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "10, 1, 1", "1, 2, 1", "10, 2, 2"})
    void aSequenceInAFileGoesOnWhereTheEarlierGraphStopped(int cached, int secondStep, int outputs) {
        for (int step : List.of(1, secondStep)) {
            Drawing graph = batch.graph();
            graph.global("<Sequence id='S' name='ids' type='SIMPLE_SEQUENCE' fileURL='${OUT}/ids.seq' start='1' step='"
                    + step + "' cached='" + cached + "'/>");
            graph.read("a").map(NEXT).write(graph.name());
        }
        assertThat(batch.check().toRun()).hasSize(outputs);
    }

    @Test
    void aFailureInAnEarlierPhaseStillPreventsALaterWrite() {
        batch.graph().read("a").write("first");
        Drawing guarded = batch.graph();
        guarded.read("b").map("if ($in.0.k == 1) raiseError(\"bad\");").then("TRASH");
        guarded.nextPhase().read("a").write("guarded");
        MergeResult result = batch.merge();
        assertThat(Batch.count(result, "FLAT_FILE_READER")).isEqualTo(2);
        assertThatThrownBy(() -> batch.run(result.toRun(), Map.of())).hasMessageContaining("bad");
        assertThat(batch.root().resolve("out/guarded")).doesNotExist();
    }

    @Test
    void whatCannotBeSeenCountsAsAConflictUnlessItIsDeclared() {
        batch.graph().read("a").then("GEOCODER").write("first");
        batch.graph().read("a").then("GEOCODER").write("second");
        MergeResult unknown = batch.merge();
        assertThat(unknown.matches()).isEmpty();
        assertThat(Batch.cuts(unknown)).singleElement().asString().contains("whose effects Trefoil cannot see");

        batch.settings("<stage type='GEOCODER' reads='s' writes='s'/>");
        assertThat(Batch.count(batch.merge(), "GEOCODER")).isEqualTo(1);
    }

    @Test
    void theRulesApplyToADeclaredStage() {
        batch.settings("<stage type='GEOCODER' reads='s' writes='s'/>");
        batch.graph().read("a").then("GEOCODER").filter("$in.0.k != 2").write("first");
        batch.graph().read("a").filter("$in.0.k != 2").then("GEOCODER").write("second");
        MergeResult result = batch.merge();
        assertThat(Batch.rules(result)).containsExactly("Move filter");
        assertThat(Batch.count(result, "GEOCODER")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "'out[0].copyFieldsByName(in[0]);', 1",
        "'new java.io.File(\"x\").delete();', 2",
        "'getGraph();', 2",
        "'Math.random();', 2"
    })
    void javaIsSharedOnlyIfItKeepsToItsRecords(String statement, int copies) {
        String code =
                "public class T extends DataRecordTransform { public int transform(DataRecord[] in, DataRecord[] out) { "
                        + statement + " return ALL; } }";
        Stream.of("first", "second")
                .forEach(target -> batch.graph()
                        .read("a")
                        .then("REFORMAT", "transform", code)
                        .write(target));
        assertThat(Batch.count(batch.merge(), "REFORMAT")).isEqualTo(copies);
    }

    @Test
    void randomValuesAreDrawnForEachGraph() {
        Stream.of("first", "second")
                .forEach(target ->
                        batch.graph().read("a").map("$out.0.s = randomUUID();").write(target));
        assertThat(Batch.count(batch.merge(), "REFORMAT")).isEqualTo(2);
    }

    private Drawing withDatabase() {
        return batch.withDatabase(batch.graph());
    }

    @Test
    void aTableIsReadAgainAfterAWriteThatAViewMayShow() {
        withDatabase()
                .execute(
                        "drop table if exists t cascade; create table t (k int, s varchar(9), v int); create view w as select * from t;");
        withDatabase().query("w").write("before");
        withDatabase().read("a").then("DB_OUTPUT_TABLE", "dbConnection", "DB", "dbTable", "t");
        withDatabase().query("w").write("after");
        withDatabase().query("w").write("again");
        MergeResult result = batch.check();
        assertThat(Batch.count(result, "DB_INPUT_TABLE")).isEqualTo(2);
        assertThat(GraphReader.read(result.toRun().get(0)).resources()).hasSize(1);

        batch.settings("<merge independentTables='true'/>");
        assertThat(Batch.count(batch.merge(), "DB_INPUT_TABLE")).isEqualTo(1);
    }

    @Test
    void aGraphThatCommitsAtItsEndEndsItsOutput() {
        withDatabase().read("a").then("DB_OUTPUT_TABLE", "dbConnection", "DB", "dbTable", "t", "commit", "2147483647");
        withDatabase().query("t").write("rows");
        MergeResult result = batch.merge();
        assertThat(result.toRun())
                .extracting(file -> String.valueOf(file.getFileName()))
                .containsExactly("merged.grf", "merged-2.grf");
        assertThat(result.report().summary())
                .anyMatch(line -> line.contains("Run these, in this order: merged.grf, merged-2.grf"));
    }

    @Test
    void aFolderThatAnEarlierGraphMakesIsThereForTheNext() {
        batch.graph().read("a").write("new/first", "makeDirs", "true");
        batch.graph().read("b").write("new/second");
        batch.check();
    }
}
