package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.api.ExplainRequest;
import org.trefoil.api.Inputs;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.MergeResult;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.document.Graph;
import org.trefoil.report.Format;

/** A graph that another runs is no job of its own. */
class CalledGraphsTest {
    private final Batch batch;

    CalledGraphsTest(@TempDir Path folder) {
        batch = new Batch(folder);
    }

    private void draw(String type, String... settings) {
        Drawing job = batch.graph().parameter("CHILD", "g1.grf");
        job.read("a").cleanse().write("job");
        job.nextPhase().node(type, List.of(), settings);
        batch.graph().read("a").cleanse().write("child", "append", "true");
        batch.graph().read("a").cleanse().write("other");
        batch.files();
    }

    private MergeResult mergeFolder() {
        return Batch.merge(MergeRequest.of(List.of(batch.root())));
    }

    @ParameterizedTest
    @CsvSource({
        "RUN_GRAPH, graphName, ./g1.grf",
        "RUN_GRAPH, graphName, ${CHILD}",
        "EXECUTE_JOBFLOW, jobURL, .flows/flow.jbf"
    })
    void aFolderAndASurveyLeaveItOut(String type, String key, String url) {
        batch.file(
                ".flows/flow.jbf",
                "<Graph><Phase number='0'><Node id='RUN' type='EXECUTE_GRAPH' jobURL='g1.grf'/></Phase></Graph>");
        draw(type, key, url);
        assertThat(Format.TEXT.render(
                        Trefoil.explain(new ExplainRequest(List.of(batch.root()), Inputs.DEFAULT), Monitor.SILENT)))
                .doesNotContain("trefoil merge");
        MergeResult result = mergeFolder();
        assertThat(result.merged().originals()).extracting(Graph::name).containsExactly("g0", "g2");
        assertThat(result.findings().summary()).anyMatch(line -> line.startsWith("g1.grf is left out, since"));
    }

    @Test
    void itsRowsAreWrittenOnce() {
        batch.useEngine();
        draw("RUN_GRAPH", "graphName", "g1.grf", "sameInstance", "true");
        assertThat(batch.run(mergeFolder().toRun(), Map.of()).get("child")).hasLineCount(5);
    }

    @ParameterizedTest
    @CsvSource({"RUN_GRAPH, sameInstance, true", "RUN_GRAPH, graphName, ${UNSET}", "SYS_EXECUTE, command, run.sh g1.grf"
    })
    void aCallThatIsNotClearStopsTheMergeOfAFolder(String type, String key, String value) {
        draw(type, key, value);
        assertThatThrownBy(this::mergeFolder).hasMessageContainingAll("N3 in g0.grf may run g1.grf", "unclear-batch");
        assertThat(batch.merge().merged().originals()).hasSize(3);
    }

    @Test
    void oneThatIsNamedRunsTwiceAsInItsBatch() {
        draw("RUN_GRAPH", "graphName", "g1.grf");
        assertThat(batch.merge().findings().summary()).anyMatch(line -> line.startsWith("g1.grf runs twice"));
    }
}
