package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.IncrementalResult;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.document.Graph;
import org.trefoil.document.read.GraphReader;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Settings;

/** What is declared about the graphs of a batch holds when their merge is derived. */
class DeclarationsTest {
    private static final String CHANGE_FILES = "<files inserts='${OUT}/%1$s.plus' deletes='${OUT}/%1$s.minus'/>";

    private final Batch batch;

    DeclarationsTest(@TempDir Path folder) {
        batch = new Batch(folder);
    }

    private Path merge(String secondSource) {
        batch.graph().read("a").cleanse().write("first");
        batch.graph().read(secondSource).cleanse().write("second");
        return batch.merge().toRun().get(0);
    }

    private Map<String, String> deriveAndRun(Path merged) {
        IncrementalResult result = Trefoil.incremental(IncrementalRequest.of(merged), Monitor.SILENT);
        result.outputs().write();
        return batch.run(List.of(result.request().output()), Map.of());
    }

    @Test
    void aTargetKeepsItsChangeFilesUnderItsNewId() {
        batch.settings("<target node='N2' graph='g1.grf'>" + CHANGE_FILES.formatted("own") + "</target>"
                + "<target node='N2'>" + CHANGE_FILES.formatted("general") + "</target>");
        Map<String, String> targets = deriveAndRun(merge("b"));
        assertThat(targets.get("general.plus")).hasLineCount(5);
        assertThat(targets.get("own.plus")).hasLineCount(4);
    }

    @Test
    void aGeneralDeclarationStaysOverruledThroughTwoMerges() {
        batch.settings("<source node='N0'><static/></source><source node='N0' graph='g0.grf'><snapshot/></source>");
        Path merged = merge("b");
        Path again = Batch.merge(
                        MergeRequest.of(List.of(merged)).withOutput(batch.root().resolve("again.grf")))
                .toRun()
                .get(0);
        for (Path file : List.of(merged, again)) {
            Graph graph = GraphReader.read(file);
            Settings settings = Settings.of(graph.project());
            assertThat(Stream.of("N0", "g1_N0").map(id -> settings.changes(graph, id)))
                    .containsExactly(new Changes.Snapshot(), new Changes.Static());
        }
    }

    @Test
    void aStageIsDeclaredOnlyWhereItWas() {
        batch.settings("<stage type='GEOCODER' graph='g0.grf'/><stage node='N1' graph='g1.grf' cost='7'/>");
        batch.graph().read("a").then("GEOCODER").write("first");
        batch.graph().read("b").then("GEOCODER").write("second");
        Graph graph = GraphReader.read(batch.merge().toRun().get(0));
        Settings settings = Settings.of(graph.project());
        assertThat(graph.nodes().stream()
                        .filter(node -> node.hasType("GEOCODER"))
                        .map(node -> settings.stage(graph, node).orElseThrow().microsecondsPerRow()))
                .containsExactly(100.0, 7.0);
    }

    @Test
    void aSharedSourceMustBeDeclaredAlike() {
        String forFirst = "<source node='N0' graph='g0.grf'><static/></source>";
        batch.settings(forFirst);
        Path merged = merge("a");
        assertThatThrownBy(() -> deriveAndRun(merged))
                .hasMessageContainingAll("trefoil.xml", "conflicting-declarations");

        batch.settings(forFirst + "<source node='N0' graph='merged.grf'><snapshot/></source>");
        assertThat(deriveAndRun(merged)).isEqualTo(batch.run(batch.files(), Map.of()));
    }

    @Test
    void aMistypedIdIsFoundInTheMergedGraphToo() {
        Path merged = merge("b");
        batch.settings("<source node='N00' graph='g1.grf'><static/></source>");
        assertThatThrownBy(() -> deriveAndRun(merged)).hasMessageContainingAll("N00", "unknown-node");
    }

    @Test
    void theDerivedGraphStillStopsOnAnEditedLink() {
        for (String name : List.of("a", "b")) {
            batch.file(name + ".ctl", Drawing.transform("$out.0.v = 1;"));
            batch.graph()
                    .read("a")
                    .then("REFORMAT", "transformURL", name + ".ctl")
                    .cleanse()
                    .write(name);
        }
        Path merged = batch.merge().toRun().get(0);
        assertThat(deriveAndRun(merged)).isEqualTo(batch.run(batch.files(), Map.of()));
        batch.file("b.ctl", Drawing.transform("$out.0.v = 2;"));
        assertThatThrownBy(() -> deriveAndRun(merged)).hasMessageContaining("b.ctl has changed");
    }
}
