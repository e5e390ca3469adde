package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.IncrementalResult;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.MergeResult;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.merge.Drawing.Rows;
import org.trefoil.merge.MergeOptions.Mode;
import org.trefoil.merge.result.Match;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.merge.result.Suggestion;

/** Middles and ends, the cost model, and what can be asked for. */
class PoolsTest {
    private final Batch batch;

    PoolsTest(@TempDir Path folder) {
        batch = new Batch(folder);
    }

    private void onEach(UnaryOperator<Rows> stages, String... sources) {
        for (String source : sources) {
            Drawing graph = batch.graph();
            stages.apply(graph.read(source)).write(graph.name());
        }
    }

    @Test
    void aLoneProjectionIsPooledOnlyIfItIsSignificant() {
        onEach(rows -> rows.map("$out.0.v = 1;"), "a", "b");
        assertThat(Batch.nearMisses(batch.check())).singleElement().asString().contains("not worth it");
        batch.settings("<merge><significant type='REFORMAT'/></merge>");
        assertThat(batch.check().matches()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "'', 2",
        "minimumLength='2', 1",
        "minimumLength='3', 0",
        "runTimeWeight='100', 1",
        "maintenanceWeight='0' resourcesWeight='0', 1"
    })
    void theSettingsDecideWhatIsShared(String attributes, int matches) {
        onEach(Rows::cleanse, "a", "a", "b");
        batch.settings("<merge " + attributes + "/>");
        assertThat(batch.check().matches()).hasSize(matches);
    }

    @Test
    void oneGraphSharesWithItself() {
        Drawing graph = batch.graph();
        graph.read("a").cleanse().with(graph.read("b").cleanse(), "CONCATENATE").write("both");
        assertThat(batch.check().matches())
                .singleElement()
                .extracting(Match::kind)
                .isEqualTo(Match.Kind.MIDDLE);
    }

    @Test
    void ofTwoPoolsThatWouldMakeACycleOneIsChosen() {
        batch.graph().read("a").cleanse().sort("s(a)").sum("sorted", "false").write("first");
        batch.graph().read("b").sum("sorted", "false").sort("v(a)").cleanse().write("second");
        MergeResult result = batch.check();
        assertThat(result.matches()).hasSize(1);
        assertThat(Batch.nearMisses(result)).anyMatch(text -> text.contains("cycle"));
    }

    @Test
    void stateIsNeverPooled() {
        batch.settings("<merge><significant type='REFORMAT'/></merge>");
        onEach(
                rows -> rows.then(
                        "REFORMAT",
                        "transform",
                        Drawing.transform("$out.0.v = ++seen;").replace("function", "integer seen = 0; function")),
                "a",
                "b");
        assertThat(batch.check().matches()).isEmpty();
    }

    @Test
    void manyLineagesAreSplitAgain() {
        onEach(
                rows -> rows.filter("$in.0.v != " + batch.files().size())
                        .sort("k(a)")
                        .sum(),
                "a",
                "b",
                "c",
                "d",
                "a",
                "b",
                "c",
                "d");
        assertThat(Batch.count(batch.check(), "AGGREGATE")).isEqualTo(1);
    }

    @Test
    void thePluginPoolsAndSplitsWithItsOwnComponents() {
        onEach(Rows::cleanse, "a", "b");
        MergeResult result = batch.check(Batch.merge(batch.request().withComponents(Form.PLUGIN)), Map.of());
        assertThat(GraphReader.read(result.toRun().get(0)).nodes())
                .filteredOn(node -> node.type().startsWith("TREFOIL"))
                .hasSize(2);
    }

    @Test
    void appendersBecomeOneWriterUnlessSomethingComesBetween() {
        Stream.of("b", "a")
                .forEach(source -> batch.graph()
                        .read(source)
                        .sort("k(d)")
                        .sum()
                        .write("all", "append", "true", "outputFieldNames", "true"));
        assertThat(Batch.count(batch.check(), "FLAT_FILE_WRITER")).isEqualTo(1);

        batch.graph().read("d").write("all", "append", "true");
        batch.graph().read("c").sort("k(d)").sum().write("all", "append", "true", "outputFieldNames", "true");
        assertThat(Batch.count(batch.check(), "FLAT_FILE_WRITER")).isEqualTo(4);
    }

    @Test
    void equalRowsAreProcessedOnceWhereThatPays() {
        onEach(rows -> rows.cleanse().join(rows.graph().read("c"), "v", "slaveDuplicates", "true"), "a", "b");
        batch.check();
        assertThat(batch.cleansed()).isEqualTo(9);

        batch.settings("<merge overlap='0.9'/>");
        assertThat(Batch.pools(batch.check())).extracting(Match::form).containsExactly(Match.Form.SEMIJOIN);
        assertThat(batch.cleansed()).isEqualTo(7);
    }

    @Test
    void aGroupRulesOutTheSemijoinForm() {
        batch.settings("<merge overlap='0.9'/>");
        onEach(rows -> rows.sum("sorted", "false").cleanse(), "a", "b");
        assertThat(batch.check().matches())
                .filteredOn(match -> match.stages().stream()
                        .anyMatch(stage -> stage.get(0).type().equals("AGGREGATE")))
                .extracting(Match::form)
                .containsExactly(Match.Form.LINEAGE);
    }

    @Test
    void sortedGroupsOfNullBooleansAreNotPooledInAHashTable() {
        batch.file("in/flags", "|x|1\n|x|2\n");
        batch.file("in/more", "|y|3\n");
        for (String source : List.of("flags", "more")) {
            Drawing graph = batch.graph();
            graph.metadata("flag", "flag", Drawing.FIELDS.replaceFirst("integer", "boolean"));
            graph.read(source).as("flag").sum().write(source);
        }
        assertThat(Batch.nearMisses(batch.check())).anyMatch(text -> text.contains("nullable boolean"));
    }

    @Test
    void aSubgraphHasAPortForEachLineage() {
        for (String source : List.of("a", "b", "c")) {
            batch.graph()
                    .parameter("ODD", "2")
                    .read(source)
                    .filter("$in.0.k != ${ODD}")
                    .cleanse()
                    .write("from_" + source);
        }
        MergeResult result =
                batch.check(Batch.merge(batch.request().withModes(Set.of(Mode.SUBGRAPHS))), Map.of("ODD", "1"));
        XmlElement global = GraphDocument.read(result.outputs().paths().get(1)).global();
        assertThat(global.descendants("singlePort")).hasSize(6);
        assertThat(Batch.count(result, "REFORMAT")).isZero();
    }

    @Test
    void integratingGivesEveryTargetTheResultOfAllRows() {
        onEach(rows -> rows.sum(), "first", "second");
        batch.file("in/first", "1|a|1\n2|b|2\n");
        batch.file("in/second", "1|c|10\n3|d|30\n");
        MergeResult result = Batch.merge(batch.request().withModes(Set.of(Mode.INTEGRATE)));
        assertThat(batch.run(result.toRun(), Map.of()).values()).hasSize(2).containsOnly("1|c|11\n2|b|2\n3|d|30\n");
        assertThat(result.merged().targets())
                .allSatisfy(trace -> assertThat(trace.sources()).hasSize(2));
    }

    @Test
    void eachTargetIsTracedToItsOwnSources() {
        onEach(Rows::cleanse, "a", "b");
        assertThat(batch.check().merged().targets())
                .extracting(trace -> trace.target().label() + " < "
                        + trace.sources().stream().map(NodeRef::label).toList())
                .containsExactly("g0.grf:N2 < [g0.grf:N0]", "g1.grf:N2 < [g1.grf:N0]");
    }

    @Test
    void aMatchCanBeDeclinedByItsId() {
        onEach(rows -> rows.cleanse().sort("k(a)"), "a", "a");
        onEach(rows -> rows.sum("sorted", "false"), "b", "c");
        List<Match> all = batch.merge().matches();
        assertThat(all).hasSize(2);
        for (Match match : all) {
            MergeResult result = batch.check(Batch.merge(batch.request().withDeclined(Set.of(match.id()))), Map.of());
            assertThat(result.matches())
                    .hasSize(2)
                    .filteredOn(each -> !each.shared())
                    .extracting(Match::id)
                    .containsExactly(match.id());
            assertThat(Batch.count(result, match.kind() == Match.Kind.BEGINNING ? "EXT_SORT" : "AGGREGATE"))
                    .isEqualTo(2);
        }
        assertThatThrownBy(() -> Batch.merge(batch.request().withDeclined(Set.of("middle-0"))))
                .hasMessageContaining("There is no match middle-0");
    }

    @Test
    void unrelatedGraphsCanStayApart() {
        onEach(rows -> rows, "a", "b", "a");
        batch.graph().readUrl("${OUT}/g1").write("copy");
        MergeResult result = batch.check(Batch.merge(batch.request().withModes(Set.of(Mode.SEPARATE))), Map.of());
        assertThat(result.merged().outputs())
                .extracting(output -> output.graphs().stream()
                        .map(file -> String.valueOf(file.getFileName()))
                        .toList())
                .containsExactly(List.of("g0.grf", "g2.grf"), List.of("g1.grf", "g3.grf"));
    }

    @Test
    void aSortOfSortedRowsIsCleanedUp() {
        onEach(
                rows -> rows.sort("k(a);s(d)")
                        .filter("$in.0.k != 2")
                        .sort("k(a)")
                        .sort("s(a)"),
                "a");
        MergeResult result = batch.check();
        assertThat(result.merged().cleanUps()).hasSize(1);
        assertThat(Batch.count(result, "EXT_SORT")).isEqualTo(2);
    }

    @Test
    void fieldNamesAreSuggestedAndMappedWhenDeclared() {
        onEach(Rows::cleanse, "a");
        batch.graph()
                .metadata("other", "other", Drawing.FIELDS.replace("'s'", "'text'"))
                .read("b")
                .as("other")
                .map("printErr(\"@cleansed\"); $out.0.text = nvl($in.0.text, \"\") + \"!\";")
                .write("renamed", "outputFieldNames", "true");
        MergeResult suggested = batch.check();
        assertThat(suggested.matches()).isEmpty();
        assertThat(suggested.merged().suggestions())
                .extracting(Suggestion::declaration)
                .containsExactly("<sameField names=\"s text\"/>");
        batch.settings("<merge>" + suggested.merged().suggestions().get(0).declaration() + "</merge>");
        assertThat(batch.check().matches()).hasSize(1);
    }

    @Test
    void equalStagesAreSuggestedBySamplingAndSharedWhenDeclared() {
        onEach(rows -> rows.map("$out.0.v = nvl($in.0.v, 0) * 2;"), "a");
        onEach(rows -> rows.map("integer v = nvl($in.0.v, 0); $out.0.v = v + v;"), "a");
        onEach(rows -> rows.map("$out.0.v = $in.0.v == 4711 ? 0 : nvl($in.0.v, 0) * 2;"), "a");
        assertThat(batch.merge().merged().suggestions()).isEmpty();
        MergeResult sampled = Batch.merge(batch.request().withSampling(true));
        assertThat(Batch.count(sampled, "REFORMAT")).isEqualTo(3);
        Suggestion suggestion = sampled.merged().suggestions().get(0);
        assertThat(suggestion.nodes()).extracting(NodeRef::graph).containsExactly("g0.grf", "g1.grf");
        batch.settings("<merge>" + suggestion.declaration() + "</merge>");
        assertThat(Batch.count(batch.check(), "REFORMAT")).isEqualTo(2);
    }

    @Test
    void aNearMissNamesItsOneDifference() {
        batch.graph().read("a").write("first");
        batch.graph()
                .node("FLAT_FILE_READER", List.of(), "fileURL", "${IN}/a", "skipRows", "1")
                .write("second");
        assertThat(Batch.nearMisses(batch.check())).containsExactly("Their skipRows differs: the default, against 1.");
    }

    @ParameterizedTest
    @EnumSource(
            value = org.trefoil.incremental.Strategy.class,
            names = {"AUTO", "MAGIC"})
    void aMergedGraphCanBeMadeIncremental(org.trefoil.incremental.Strategy strategy) {
        onEach(rows -> rows.cleanse().sort("k(a)").sum(), "a", "a", "b");
        IncrementalResult derived = Trefoil.incremental(
                IncrementalRequest.of(batch.merge().toRun().get(0)).withStrategy(strategy), Monitor.SILENT);
        derived.outputs().write();
        batch.run(List.of(derived.request().output()), Map.of());
        batch.file("in/b", "2|p|1\n1|q|9\n4|new|3\n3|x|5\n");
        Map<String, String> expected = batch.run(batch.files(), Map.of());
        assertThat(batch.run(List.of(derived.request().output()), Map.of())).isEqualTo(expected);
        assertThat(batch.cleansed()).isLessThan(9);
    }

    @Test
    void theOutputIsTheSameOnEveryRunAndAFolderLeavesItOut() {
        new RandomBatch(batch, 7, 4);
        MergeResult first = batch.merge();
        assertThat(Trefoil.merge(MergeRequest.of(List.of(batch.root())), Monitor.SILENT)
                        .outputs()
                        .outOfDate())
                .isEmpty();
        assertThat(first.matches()).isNotEmpty();
    }

    @Test
    void aMergeCanBeCancelled() {
        onEach(Rows::cleanse, "a", "b");
        List<String> begun = new ArrayList<>();
        Monitor monitor = new Monitor() {
            @Override
            public void progress(String activity, int done, int total) {
                begun.add(activity);
            }

            @Override
            public boolean isCancelled() {
                return begun.contains("Merging");
            }
        };
        assertThatThrownBy(() -> Trefoil.merge(batch.request(), monitor))
                .isInstanceOf(CancellationException.class)
                .hasMessageContaining("Merging");
    }
}
