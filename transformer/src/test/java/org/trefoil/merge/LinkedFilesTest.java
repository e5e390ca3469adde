package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.MergeResult;

/** A merged graph follows an edit of a file that it links, or stops before it writes. */
class LinkedFilesTest {
    private static final String CODE = Drawing.transform("$out.0.s = upperCase($in.0.s);");

    private final Batch batch;

    LinkedFilesTest(@TempDir Path folder) {
        batch = new Batch(folder);
    }

    private void assertStops(MergeResult result, String file) {
        assertThatThrownBy(() -> batch.run(result.toRun(), Map.of()))
                .hasMessageContaining(file + " has changed since this graph was merged");
        assertThat(batch.targets()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"a.ctl, false", "b.ctl, false", "b.ctl, true", "a.fmt, false", "b.fmt, false", "lib.ctl, false"})
    void anEditOfEqualFilesStopsTheRun(String edited, boolean onEngine) throws IOException {
        if (onEngine) {
            batch.useEngine();
        }
        batch.file("lib.ctl", "//#CTL2\nfunction string tidy(string s) { return s; }");
        for (String name : List.of("a", "b")) {
            batch.file(
                    name + ".ctl",
                    CODE.replace("function", "import \"lib.ctl\";\nfunction").replace("upperCase", "tidy"));
            batch.file(name + ".fmt", Drawing.record("row", Drawing.FIELDS));
            batch.graph()
                    .linkRow(name + ".fmt")
                    .read("a")
                    .then("REFORMAT", "transformURL", name + ".ctl")
                    .write(name);
        }
        MergeResult result = batch.check();
        assertThat(Batch.count(result, "REFORMAT")).isEqualTo(1);

        String before = Files.readString(batch.root().resolve(edited));
        batch.file(edited, before.replace("\n", "\r\n"));
        batch.check(result, Map.of());
        batch.file(edited, before.replace("return", "string unused; return").replace("'|'", "';'"));
        assertStops(result, edited);
    }

    @Test
    void codeThatAParameterChoosesIsFollowed() {
        batch.file("upper.ctl", CODE);
        batch.file("twice.ctl", Drawing.transform("$out.0.s = $in.0.s + $in.0.s;"));
        batch.graph().read("a").then("REFORMAT", "transformURL", "upper.ctl").write("first");
        batch.graph()
                .parameter("RULES", "upper.ctl")
                .read("a")
                .then("REFORMAT", "transformURL", "${RULES}")
                .write("second");
        batch.check(batch.merge(), Map.of("RULES", "twice.ctl"));
    }

    @Test
    void codeThatTheBatchWritesIsFollowed() {
        batch.file("made.ctl", CODE);
        batch.file("in/code", Drawing.transform("$out.0.v = 0;") + "\n");
        batch.graph()
                .metadata("line", "line", "<Field name='text' type='string'/>")
                .read("code")
                .as("line")
                .then("FLAT_FILE_WRITER", "fileURL", "made.ctl");
        Drawing user = batch.graph();
        user.read("a").then("REFORMAT", "transformURL", "made.ctl").write("made");
        user.read("a").map("$out.0.s = upperCase($in.0.s);").write("inline");
        batch.graph().read("a").write("third");
        MergeResult result = batch.merge();
        assertThat(batch.run(result.toRun(), Map.of())).isEqualTo(batch.run(batch.files(), Map.of()));
    }

    private void subgraph(String file, String node) {
        batch.file(file, """
                <Graph nature='subgraph'><Global>
                <GraphParameters><GraphParameterFile fileURL='site.prm'/></GraphParameters></Global><Phase number='0'>
                <Node id='IN' type='SUBGRAPH_INPUT'/><Node id='OUT' type='SUBGRAPH_OUTPUT'/><Node id='X' NODE/>
                <Edge id='A' fromNode='IN:0' toNode='X:0'/><Edge id='B' fromNode='X:0' toNode='OUT:0'/>
                </Phase></Graph>""".replace("NODE", node));
    }

    @ParameterizedTest
    @ValueSource(strings = {"${SUB}/step.sgrf", "outer.sgrf"})
    void aSubgraphThatAParameterMovesStopsTheRun(String url) {
        batch.parameterFile("site.prm", "SUB", "old");
        subgraph("old/step.sgrf", "type='SIMPLE_COPY'");
        subgraph("new/step.sgrf", "type='EXT_SORT' sortKey='k(a)'");
        subgraph("outer.sgrf", "type='SUBGRAPH' jobURL='${SUB}/step.sgrf'");
        batch.graph()
                .parameterFile("site.prm")
                .read("a")
                .then("SUBGRAPH", "jobURL", url)
                .write("first");
        batch.graph().parameterFile("site.prm").read("a").write("second");
        MergeResult result = batch.check();
        batch.parameterFile("site.prm", "SUB", "new");
        assertStops(result, "step.sgrf");
    }

    @Test
    void equalConnectionFilesAreEachFollowed() {
        batch.useEngine();
        String connection = "dbDriver=org.h2.Driver\nuser=sa\npassword=\ndbURL=" + batch.databaseUrl();
        for (String name : List.of("a", "b")) {
            batch.file(name + ".cfg", connection);
            batch.graph()
                    .global("<Connection id='DB' type='JDBC' dbConfig='" + name + ".cfg'/>")
                    .node("DB_INPUT_TABLE", List.of(), "dbConnection", "DB", "sqlQuery", "select 1, database(), 2")
                    .write(name);
        }
        MergeResult result = batch.check();
        batch.file("b.cfg", connection + "_other");
        batch.check(result, Map.of());
        assertThat(batch.targets()).containsEntry("a", "1|DB|2\n").containsEntry("b", "1|DB_OTHER|2\n");
    }

    @Test
    void aConnectionMayGetAnotherPasswordButNoOtherTransactions() {
        String connection = "dbDriver=org.h2.Driver\ndbURL=" + batch.databaseUrl() + "\nuser=sa\npassword=";
        batch.file("db.cfg", connection + "old");
        for (String target : List.of("first", "second")) {
            batch.graph()
                    .global("<Connection id='DB' type='JDBC' dbConfig='db.cfg'/>")
                    .read("a")
                    .write(target);
        }
        MergeResult result = batch.merge();
        batch.file("db.cfg", connection + "new");
        batch.check(result, Map.of());
        batch.file("db.cfg", connection + "new\nthreadSafeConnection=false");
        assertStops(result, "db.cfg");
    }
}
