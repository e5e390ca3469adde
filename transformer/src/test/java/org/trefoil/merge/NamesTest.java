package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.Inputs;
import org.trefoil.api.MergeResult;
import org.trefoil.document.read.GraphReader;
import org.trefoil.merge.result.Renamed;

/** What clashes is kept apart, and parameters stay parameters. */
class NamesTest {
    private final Batch batch;

    NamesTest(@TempDir Path folder) {
        batch = new Batch(folder);
    }

    private void limited(String limit) {
        Drawing graph = batch.graph().parameter("LIMIT", limit).parameter("LABEL", "a\\b ${LIMIT}");
        graph.read("a")
                .filter("$in.0.v < ${LIMIT}")
                .map("$out.0.s = getParamValue(\"LABEL\");")
                .write(graph.name());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aValueForAClashingParameterReachesEveryGraph(boolean onEngine) {
        if (onEngine) {
            batch.useEngine();
        }
        Stream.of("5", "7", "5").forEach(this::limited);
        MergeResult result = batch.check();
        assertThat(Batch.count(result, "EXT_FILTER")).isEqualTo(2);
        assertThat(result.merged().renamed()).contains(new Renamed("g1.grf", "parameter", "LIMIT", "g1_LIMIT", true));
        batch.check(result, Map.of("LIMIT", "5"));
        batch.check(result, Map.of("LIMIT", "3", "LABEL", "given"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachTargetKeepsTheFormatThatItsParameterLinks(boolean onEngine) {
        if (onEngine) {
            batch.useEngine();
        }
        batch.file(
                "fixed/row.fmt",
                "<Record name='wide' type='fixed'>" + Drawing.FIELDS.replace("/>", " size='4'/>") + "</Record>");
        batch.file(
                "commas/row.fmt",
                "<Record name='narrow' type='delimited' fieldDelimiter=',' recordDelimiter='\\n'>" + Drawing.FIELDS
                        + "</Record>");
        for (String format : List.of("fixed", "commas")) {
            Drawing graph = batch.graph()
                    .parameter("FORMAT", format)
                    .global("<Metadata id='target' fileURL='${FORMAT}/row.fmt'/>");
            graph.read("a").sort("k(a)").map("$out.0.v = 1;").as("target").write(format);
            graph.read(format.equals("fixed") ? "b" : "c")
                    .cleanse()
                    .as("target")
                    .write("pooled_" + format);
        }
        MergeResult result = batch.check();
        assertThat(result.matches()).hasSize(2);
        assertThatThrownBy(() -> batch.run(result.toRun(), Map.of("FORMAT", "commas")))
                .hasMessageContaining("row.fmt has changed");
    }

    @Test
    void aRecordThatAParameterNamesIsNotItsContent() {
        String record = "<Record name='own' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'>" + Drawing.FIELDS
                + "</Record>";
        batch.file("plain.fmt", record);
        batch.file("headed.fmt", record.replace("name='own'", "name='own' skipSourceRows='1'"));
        batch.graph().read("a").write("first");
        batch.graph()
                .parameter("FORMAT", "plain.fmt")
                .global("<Metadata id='own' fileURL='${FORMAT}'/>")
                .read("a")
                .as("own")
                .write("second");
        batch.check(batch.merge(), Map.of("FORMAT", "headed.fmt"));
    }

    @Test
    void aValueGivenWhileMergingIsNotBuiltIn() {
        Stream.of("5", "7").forEach(this::limited);
        batch.check(
                Batch.merge(batch.request().withInputs(Inputs.DEFAULT.withParameters(Map.of("LIMIT", "3")))), Map.of());
    }

    @Test
    void aParameterIsNotItsValue() {
        batch.graph()
                .parameter("LIMIT", "5")
                .read("a")
                .filter("$in.0.v < ${LIMIT}")
                .write("first");
        batch.graph().read("a").filter("$in.0.v < 5").write("second");
        MergeResult result = batch.check(batch.merge(), Map.of("LIMIT", "9"));
        assertThat(Batch.nearMisses(result)).anyMatch(text -> text.contains("code"));
    }

    @Test
    void aParameterInAKeyKeepsItsStageFromPooling() {
        for (String source : List.of("a", "b")) {
            batch.graph()
                    .parameter("KEY", "k")
                    .read(source)
                    .then("DEDUP", "dedupKey", "${KEY}", "sorted", "false")
                    .write("from_" + source);
        }
        assertThat(batch.check(batch.merge(), Map.of("KEY", "s")).matches()).isEmpty();
    }

    @Test
    void recordsSequencesLookupsAndEntriesAreKeptApartInImportedCodeToo() {
        batch.file(
                "lib.ctl",
                "//#CTL2\nfunction string describe(integer k) { item found = lookup(t).get(k); dictionary.calls = dictionary.calls + 1;"
                        + " return found.s + sequence(ids).next() + dictionary.calls; }");
        for (String table : List.of("b", "a")) {
            Drawing graph = batch.graph()
                    .metadata("item", "item", Drawing.FIELDS.replace("'v'", "'" + table + "'"))
                    .global("<LookupTable id='L' name='t' type='simpleLookup' key='k' metadata='item' fileURL='${IN}/"
                            + table + "'/>")
                    .global("<Sequence id='S' name='ids' type='PRIMITIVE_SEQUENCE' start='1' step='1' cached='1'/>")
                    .global("<Dictionary><Entry name='calls' type='integer' dictval.value='0'/></Dictionary>");
            String code = Drawing.transform("$out.0.s = describe($in.0.k);")
                    .replace("function", "import \"lib.ctl\";\nfunction");
            graph.read("a").then("REFORMAT", "transform", code).write(graph.name());
        }
        assertThat(Batch.count(batch.check(), "REFORMAT")).isEqualTo(2);
    }

    @Test
    void aGeneratorKeepsItsSequenceAndOneThatNamesNoneIsLeftAlone() {
        batch.useEngine();
        for (String fields : List.of("$k:=S", "$k:=S;", "k")) {
            Drawing graph = batch.graph()
                    .metadata("number", "numbered", "<Field name='k' type='integer'/>")
                    .global("<Sequence id='S' name='ids' type='PRIMITIVE_SEQUENCE' start='1' step='1' cached='1'/>");
            graph.node("DATA_GENERATOR", List.of(), "recordsNumber", "2", "sequenceFields", fields)
                    .as("number")
                    .write(graph.name());
        }
        assertThat(batch.check().toRun())
                .containsExactly(
                        batch.root().resolve("merged.grf"), batch.root().resolve("g2.grf"));
    }

    @Test
    void keysThatNameRecordsFollowTheirNewNames() {
        for (String extra : List.of("v", "w")) {
            Drawing graph = batch.graph().metadata("slave", "slave", Drawing.FIELDS.replace("'v'", "'" + extra + "'"));
            graph.read("a")
                    .with(
                            graph.read("b").as("slave"),
                            "EXT_HASH_JOIN",
                            "joinKey",
                            "$" + graph.name() + "_row.k=$slave.k",
                            "transform",
                            Drawing.transform("$out.0.s = $slave.s;"))
                    .write(graph.name());
        }
        batch.check();
    }

    @Test
    void aNameThatCannotBeChangedGoesToTheGraphThatNeedsIt() {
        limited("5");
        batch.graph()
                .parameter("OTHER", "x")
                .parameter("WHICH", "OTHER")
                .read("a")
                .map("$out.0.s = getParamValue(getParamValue(\"WHICH\"));")
                .write("computed");
        assertThat(batch.check().toRun()).hasSize(1);

        batch.graph()
                .parameter("OTHER", "y")
                .read("a")
                .map("$out.0.s = \"${OTHER}\";")
                .write("rival");
        assertThat(batch.check().merged().outputs())
                .extracting(output -> output.whyApart().orElse(""))
                .containsExactly(
                        "",
                        "The parameter OTHER means one thing in g1.grf and another in g2.grf, and is used where Trefoil cannot rename it.");
    }

    @Test
    void switchedAndDisabledNodesAndNotesSurvive() throws IOException {
        for (String name : List.of("first", "second")) {
            Drawing graph = batch.graph()
                    .parameter("DEBUG", "disabled")
                    .global("<RichTextNote id='Note0'><attr name='text'>About " + name + "</attr></RichTextNote>");
            graph.read("a")
                    .then("EXT_FILTER", "enabled", "${DEBUG}", "filterExpression", "//#CTL2\n$in.0.k == 1")
                    .write(name);
            graph.nextPhase()
                    .readUrl("${OUT}/" + name)
                    .then("EXT_SORT", "enabled", "disabled", "sortKey", "s(d)")
                    .write("copy_" + name);
        }
        MergeResult result = batch.check();
        batch.check(result, Map.of("DEBUG", "enabled"));
        assertThat(Files.readString(result.toRun().get(0))).contains("About first", "About second");
        assertThat(GraphReader.read(result.toRun().get(0)).disabledNodes()).hasSize(4);
    }

    @Test
    void secretsStayOutOfTheReport() {
        for (String secret : List.of("hunter2pw", "swordfish")) {
            batch.graph()
                    .readUrl("sftp://me:" + secret + "@example.invalid/a")
                    .write(secret.length() + "_" + secret.charAt(0));
        }
        assertThat(org.trefoil.report.Format.JSON.render(batch.merge().report()))
                .doesNotContain("hunter2pw", "swordfish");
    }
}
