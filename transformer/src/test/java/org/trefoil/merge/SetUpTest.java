package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.api.MergeResult;
import org.trefoil.document.read.GraphReader;

/** What the engine settles once for a run, before its first phase or after its last, stays with its graph. */
class SetUpTest {
    private static final String MAKE =
            "drop table if exists t; create table t (k int, s varchar(9), v int); insert into t values (1, 'one', 1)";

    private final Batch batch;

    SetUpTest(@TempDir Path folder) {
        batch = new Batch(folder);
    }

    private Drawing withDatabase() {
        return batch.withDatabase(batch.graph());
    }

    /** The merged graphs go first, when nothing that the batch makes is there yet. */
    private void assertWorksFromScratch(MergeResult result) {
        assertThat(batch.run(result.toRun(), Map.of())).isNotEmpty().isEqualTo(batch.run(batch.files(), Map.of()));
    }

    @ParameterizedTest
    @CsvSource({"'', 2", "row, 1"})
    void aJoinFindsTheTableThatAnEarlierGraphMakes(String metadata, int outputs) {
        batch.useEngine();
        withDatabase().execute(MAKE);
        withDatabase()
                .read("a")
                .then(
                        "DBJOIN",
                        "dbConnection",
                        "DB",
                        "joinKey",
                        "k",
                        "sqlQuery",
                        "select * from t where k = ?",
                        "metadata",
                        metadata,
                        "transform",
                        Drawing.transform("$out.0.s = $in.1.1;"))
                .write("joined");
        MergeResult result = batch.merge();
        assertThat(result.toRun()).hasSize(outputs);
        assertWorksFromScratch(result);
    }

    @Test
    void metadataFromAQueryFindsTheTableThatAnEarlierGraphMakes() {
        batch.useEngine();
        withDatabase().execute(MAKE);
        withDatabase()
                .global("<Metadata id='asked' connection='DB' sqlQuery='select * from t'/>")
                .query("t")
                .as("asked")
                .write("rows");
        assertWorksFromScratch(batch.merge());
    }

    @ParameterizedTest
    @CsvSource({"delete from t, 1", "alter table t add w int, 1", "create user loader password 'x', 2"})
    void aWriterConnectsOnlyAfterItsUserIsMade(String sql, int outputs) {
        withDatabase().execute(sql);
        withDatabase().read("a").insert("t");
        assertThat(batch.merge().toRun()).hasSize(outputs);
    }

    @Test
    void aReaderGoesOnWhereAnEarlierGraphStopped() {
        batch.useEngine();
        for (String target : List.of("first", "second")) {
            batch.graph()
                    .node(
                            "FLAT_FILE_READER",
                            List.of(),
                            "fileURL",
                            "${IN}/a",
                            "incrementalFile",
                            "${OUT}/read.seq",
                            "incrementalKey",
                            "a")
                    .write(target);
        }
        MergeResult result = batch.check();
        assertThat(batch.targets()).containsEntry("second", "");
        assertThat(Batch.cuts(result)).singleElement().asString().contains("stores how far N0 has read");
    }

    @Test
    void aReaderStartsAfterItsPositionIsReset() {
        batch.graph().read("a").write("position");
        batch.graph()
                .node(
                        "FLAT_FILE_READER",
                        List.of(),
                        "fileURL",
                        "${IN}/a",
                        "incrementalFile",
                        "${OUT}/position",
                        "incrementalKey",
                        "a")
                .write("rows");
        assertThat(Batch.cuts(batch.merge())).singleElement().asString().contains("the incrementalFile of N0");
    }

    @Test
    void variablesDrawFromASequenceAfterTheEarlierGraph() {
        batch.useEngine();
        String sequence =
                "<Sequence id='S' name='ids' type='SIMPLE_SEQUENCE' fileURL='${OUT}/ids.seq' start='1' step='1' cached='1'/>";
        batch.graph()
                .global(sequence)
                .read("a")
                .map("$out.0.v = sequence(ids).next();")
                .write("each");
        batch.graph()
                .global(sequence)
                .read("a")
                .then(
                        "REFORMAT",
                        "transform",
                        Drawing.transform("$out.0.v = run;")
                                .replace(
                                        "function",
                                        "integer run; function boolean init() { run = sequence(ids).next(); return true; } function"))
                .write("once");
        batch.check();
    }

    @ParameterizedTest
    @CsvSource({"'date now = today();', 2", "'date now; function void preExecute() { now = today(); }', 1"})
    void variablesReadTheClockWhenTheirGraphStarts(String variable, int outputs) {
        batch.graph().read("a").write("first");
        batch.graph()
                .read("a")
                .then(
                        "REFORMAT",
                        "transform",
                        Drawing.transform("$out.0.s = toString(now);").replace("function", variable + " function"))
                .write("second");
        assertThat(batch.merge().toRun()).hasSize(outputs);
    }

    @Test
    void aFolderWithAComputedNameIsThereForTheNextGraph() {
        batch.useEngine();
        batch.graph().parameter("DAY", "=\"mon\" + \"day\"").read("a").write("${DAY}/first", "makeDirs", "true");
        batch.graph().parameter("DAY", "=\"mon\" + \"day\"").read("b").write("${DAY}/second");
        batch.check();
    }

    @Test
    void eachRunKeepsItsSettings() throws IOException {
        String zone = "<Property name='time_zone' value='Asia/Tokyo'/>";
        String locale = "<Property name='locale' value='ja.JP'/>";
        for (String settings : List.of(zone + locale, locale + zone, zone, "")) {
            Drawing graph = batch.graph().global("<ExecutionConfig>" + settings + "</ExecutionConfig>");
            graph.read("a").write(graph.name());
        }
        batch.graph().read("a").write("plain");
        batch.graph().global("<OfALaterRelease mode='strict'/>").read("a").write("later");
        MergeResult result = batch.check();
        assertThat(Batch.cuts(result))
                .extracting(reason -> StringUtils.substringBetween(reason, "differ in ", ","))
                .containsExactly("locale", "time_zone", "OfALaterRelease");
        assertThat(result.toRun())
                .extracting(file -> GraphReader.read(file).document().global().children("ExecutionConfig").stream()
                        .mapToInt(settings -> settings.children().size())
                        .sum())
                .containsExactly(2, 1, 0, 0);
        assertThat(Files.readString(result.toRun().get(3))).contains("OfALaterRelease");
    }

    @Test
    void settingsThatAParameterMakesDifferentAreNotMerged() {
        for (String zone : List.of("Asia/Tokyo", "UTC")) {
            Drawing graph = batch.graph()
                    .parameter("ZONE", zone)
                    .global("<ExecutionConfig><Property name='time_zone' value='${ZONE}'/></ExecutionConfig>");
            graph.read("a").write(graph.name());
        }
        assertThat(batch.check().toRun()).hasSize(2);
    }
}
