package org.trefoil.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.verify.Shop.READER;
import static org.trefoil.verify.Shop.STEP;
import static org.trefoil.verify.Shop.WRITER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.Inputs;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.settings.Settings;
import org.trefoil.testing.Cases;
import org.trefoil.verify.Shop.Outcome;

class VerificationTest {
    private static final String TABLE_READER =
            "<Node id='IN' type='DB_INPUT_TABLE' dbConnection='DB' sqlQuery='select * from orders'/>";
    private static final String TABLE_WRITER =
            "<Node id='OUT' type='DB_OUTPUT_TABLE' dbConnection='DB' dbTable='result'/>";

    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"auto", "magic"})
    void agreesAndLeavesTheProjectAsItWas(String strategy) throws IOException {
        Shop shop = new Shop(folder);
        Path graph = shop.graph();
        Map<Path, String> before = shop.snapshot();

        Outcome outcome = Shop.verify(graph, "--strategy", strategy);

        assertThat(outcome.text())
                .contains("Round 8", "No difference in 8 rounds")
                .doesNotContain("Nothing can");
        assertThat(outcome.exitCode()).isZero();
        assertThat(shop.snapshot()).isEqualTo(before);
    }

    @Test
    void redirectsAbsoluteParametersLinksAndTheState() throws IOException {
        Shop shop = new Shop(folder);
        Path graph = shop.graph();
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("out"));
        Files.writeString(folder.resolve("trefoil.xml"), "<trefoil stateDirectory='${OUT}/state'/>");
        Map<Path, String> before = shop.snapshot();

        Outcome outcome = Shop.verify(graph, "-P", "IN=" + folder.resolve("in"), "-P", "OUT=" + folder.resolve("link"));

        assertThat(outcome.text()).contains("No difference in 8 rounds");
        assertThat(shop.snapshot()).isEqualTo(before);
    }

    static Stream<Arguments> faults() {
        String memory = "map[integer, string] seen; function integer transform() {";
        return Stream.of(
                Arguments.of("as it is", replace("return ALL", "if ($in.0.id == 7) { return SKIP; } return ALL")),
                Arguments.of("deletes", replace("fileURL='${IN}/orders.txt'", "fileURL='copy.txt'")),
                Arguments.of(
                        "duplicates",
                        replace(
                                "function integer transform() {",
                                memory + "if (containsKey(seen, $in.0.id)) { return SKIP; } seen[$in.0.id] = \"\";")),
                Arguments.of(
                        "empty fields",
                        replace(
                                "return ALL",
                                "$out.0.note = nvl($in.0.note, \"?\"); $out.0.id = nvl($in.0.id, 0);"
                                        + " $out.0.item = nvl($out.0.item, \"?\"); return ALL")));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void findsAPlantedFaultInTheRoundThatExposesIt(String round, UnaryOperator<String> plant) throws IOException {
        StringBuilder progress = new StringBuilder();

        Verdict verdict = planted(new Shop(folder).graph(), plant, true, progress);

        assertThat(progress).endsWith(round + ": DIFFERENT");
        assertThat(verdict.differences()).singleElement().satisfies(difference -> {
            assertThat(difference.target()).isEqualTo("out/result.txt");
            assertThat(difference.missing().size() + difference.extra().size()).isPositive();
        });
    }

    @Test
    void countsTheOrderOnlyWhereItIsPromised() throws IOException {
        UnaryOperator<String> sorting = text -> text.replace("OUT:0", "SORT:0")
                .replace(
                        WRITER,
                        WRITER + "<Node id='SORT' type='EXT_SORT' sortKey='item'/>"
                                + "<Edge id='E' fromNode='SORT:0' toNode='OUT:0' metadata='m'/>");
        Path graph = new Shop(folder).graph();

        assertThat(planted(graph, sorting, false, new StringBuilder()).agrees()).isTrue();
        assertThat(planted(graph, sorting, true, new StringBuilder()).differences())
                .singleElement()
                .satisfies(difference -> assertThat(difference.problem()).contains("another order, from row 1"));
    }

    @Test
    void noticesAMissingLastDelimiter() throws IOException {
        Path graph = new Shop(folder).graph();
        String right = Files.readString(graph).replace("type='delimited'", "type='delimited' eofAsDelimiter='true'");

        Verdict verdict = planted(
                Files.writeString(graph, right),
                replace("result.txt'", "result.txt' skipLastRecordDelimiter='true'"),
                true,
                new StringBuilder());

        assertThat(verdict.differences().get(0).problem()).startsWith("differs at byte");
    }

    @Test
    void aFailureOfOnlyTheRewrittenGraphIsADifference() throws IOException {
        Verdict verdict =
                planted(new Shop(folder).graph(), replace("return ALL", "return STOP"), true, new StringBuilder());

        assertThat(verdict.differences().get(0).problem()).contains("fails where the original succeeds", "STEP");
    }

    @Test
    void showsTheRowsThatAFalseDeclarationSpoils() {
        Shop shop = new Shop(folder);
        shop.declare("<stage node='STEP' reads='item' writes='item' mayFilter='false'/>");

        Outcome outcome = Shop.verify(shop.graph("", READER, Shop.step("$out.0.item += $in.0.note;"), WRITER));

        assertThat(outcome.text()).contains("original:  8|ITEM-1note 2|note 2", "rewritten: 8|ITEM-1note 1|note 2");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    @Test
    void takesBackARoundInWhichTheOriginalFails() {
        String once = Shop.step("if (isnull($in.0.id) || isnull($in.0.item) || isnull($in.0.note)) { return STOP; }");
        String appending = WRITER.replace("/>", " append='true'/>");

        Outcome outcome = Shop.verify(new Shop(folder).graph("", READER, once, appending));

        assertThat(outcome.text()).contains("empty fields: taken back", "No difference in 7 rounds");
    }

    @Test
    void namesAColumnThatDiffersFromRunToRun() {
        Outcome outcome =
                Shop.verify(new Shop(folder).graph("", READER, Shop.step("$out.0.note = randomUUID();"), WRITER));

        assertThat(outcome.text())
                .contains("The column note of out/result.txt is not compared", "No difference in 8 rounds")
                .doesNotContain("column item");
    }

    @Test
    void aRandomColumnHidesNoFaultBesideIt() throws IOException {
        Path graph = new Shop(folder).graph("", READER, Shop.step("$out.0.note = randomUUID();"), WRITER);

        assertThat(planted(graph, replace("upperCase", "lowerCase"), true, new StringBuilder())
                        .agrees())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"magic", "cached"})
    void writesChangeFilesThatMatchAndAppliesThoseThatComeOut(String strategy) {
        Path graph = new Shop(folder).graph("", READER, STEP, WRITER.replace("/>", " outputFieldNames='true'/>"));

        Outcome outcome = Shop.verify(
                graph,
                "--strategy=" + strategy,
                "--changes=IN=${IN}/added.txt,${IN}/removed.txt",
                "--changes=OUT=${OUT}/added.txt,${OUT}/removed.txt");

        assertThat(outcome.text()).contains("No difference in 8 rounds");
    }

    @Test
    void changesAndComparesTheTablesOfACopiedDatabase() throws IOException, SQLException {
        Shop shop = new Shop(folder);
        Path graph = shop.graph(Shop.H2, TABLE_READER, STEP, TABLE_WRITER);
        database("");
        Map<Path, String> before = shop.snapshot();
        StringBuilder progress = new StringBuilder();

        Outcome outcome = Shop.verify(graph);
        Verdict verdict = planted(
                graph,
                replace("from orders", "from orders where item is not null and note is not null"),
                true,
                progress);

        assertThat(outcome.text()).contains("No difference in 8 rounds");
        assertThat(progress).endsWith("empty fields: DIFFERENT");
        assertThat(verdict.differences().get(0).target()).isEqualTo("table PUBLIC.RESULT of db");
        assertThat(shop.snapshot()).isEqualTo(before);
    }

    @Test
    void refusesADatabaseWhoseSchemaHoldsCode() throws SQLException {
        Path graph = new Shop(folder).graph(Shop.H2, TABLE_READER, STEP, TABLE_WRITER);
        database("create alias magnitude for 'java.lang.Math.sqrt'");

        assertThat(Shop.verify(graph).text()).contains("not-verifiable", "ALIAS in the schema");
    }

    static Stream<Arguments> unconfined() {
        String generic = "<Node id='X' type='GENERIC_COMPONENT' genericTransform='class X {}'/>";
        String sql =
                "<Node id='X' type='DB_EXECUTE' dbConnection='DB' sqlQuery=\"call csvwrite('FOLDER/x', 'select 1')\"/>";
        return Stream.of(
                Arguments.of("the path FOLDER/out/result.txt", "", WRITER.replace("${OUT}", "FOLDER/out")),
                Arguments.of("the path", "", WRITER.replace("${OUT}", "../".repeat(40) + "FOLDER/out")),
                Arguments.of("OUT", "", WRITER.replace("${OUT}", "sandbox://shop")),
                Arguments.of("OUT", "", WRITER.replace("${OUT}/result.txt", "dict:name:source")),
                Arguments.of("OUT", "", WRITER.replace("${OUT}/result.txt'", "#' partitionKey='item'")),
                Arguments.of("the component XML_WRITER", "", WRITER.replace("FLAT_FILE", "XML")),
                Arguments.of("GENERIC_COMPONENT", "", WRITER + generic),
                Arguments.of("the path FOLDER/x", "", "<Node id='OUT' type='TRASH' debugFilename='FOLDER/x'/>"),
                Arguments.of("the SQL csvwrite", Shop.H2, WRITER + sql),
                Arguments.of(
                        "the database of Connection DB", Shop.H2.replace("h2:${IN}/db", "postgresql:shop"), WRITER),
                Arguments.of("the database of Connection DB", Shop.H2.replace("/db", "/db;INIT=select 1"), WRITER),
                Arguments.of("the path FOLDER/db", Shop.H2.replace("${IN}", "FOLDER"), WRITER),
                Arguments.of(
                        "the path FOLDER/n", "<Sequence id='S' type='SIMPLE_SEQUENCE' fileURL='FOLDER/n'/>", WRITER));
    }

    @ParameterizedTest
    @MethodSource("unconfined")
    void refusesByNameWhatItCannotRedirect(String named, String global, String nodes) throws IOException {
        Shop shop = new Shop(folder);
        UnaryOperator<String> here = text -> text.replace("FOLDER", folder.toString());
        Path graph = shop.graph(here.apply(global), READER, STEP, here.apply(nodes));
        Map<Path, String> before = shop.snapshot();

        Outcome outcome = Shop.verify(graph);

        assertThat(outcome.text()).contains("not-verifiable", here.apply(named)).doesNotContain("Round");
        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(shop.snapshot()).isEqualTo(before);
    }

    @Test
    void refusesDeclaredPathsThatItCannotRedirect() throws IOException {
        Shop shop = new Shop(folder);
        Path graph = shop.graph();
        Files.writeString(folder.resolve("trefoil.xml"), "<trefoil stateDirectory='" + folder + "/state'/>");
        assertThat(Shop.verify(graph).text()).contains("not-verifiable", folder + "/state");

        shop.declare("<target node='OUT'><files inserts='" + folder + "/a' deletes='b'/></target>");
        assertThat(Shop.verify(graph).text()).contains("not-verifiable", folder + "/a");
        assertThat(folder.resolve("a")).doesNotExist();
    }

    @Test
    void doesNotPassAGraphThatGivesNothingToCompare() throws IOException {
        Shop shop = new Shop(folder);
        assertThat(Shop.verify(shop.graph("", READER, STEP, "<Node id='OUT' type='TRASH'/>")))
                .satisfies(outcome -> assertThat(outcome.text()).contains("writes no file"))
                .extracting(Outcome::exitCode)
                .isEqualTo(2);

        Files.delete(folder.resolve("in/orders.txt"));
        assertThat(Shop.verify(shop.graph()).text()).contains("The original fails on a copy", "orders.txt");
    }

    static Stream<Path> cases() {
        return Cases.of("incremental").stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    @Tag("slow")
    void findsNoFaultInTheAcceptanceCases(Path source) throws IOException {
        Cases.copy(source, folder);
        PathUtils.copyDirectory(folder.resolve("steps/0/data-in"), Files.createDirectories(folder.resolve("data-in")));

        Outcome outcome = Shop.verify(folder.resolve("graph/job.grf"), "--strategy", "magic");

        assertThat(outcome.text()).contains("No difference in");
    }

    /** One case has XML components, which are refused. */
    static Stream<Path> batches() {
        return Cases.of("merge").stream().filter(batch -> !batch.endsWith("black-box-museum-catalogue"));
    }

    @ParameterizedTest
    @MethodSource("batches")
    @Tag("slow")
    void findsNoFaultInTheMergedCases(Path source) throws IOException {
        Cases.copy(source, folder);
        List<String> graphs = Pattern.compile("graph/[^\"]+\\.grf")
                .matcher(Files.readString(folder.resolve("case.json")))
                .results()
                .map(name -> folder.resolve(name.group()).toString())
                .toList();

        Outcome outcome =
                Shop.verify(Path.of(graphs.get(0)), graphs.stream().skip(1).toArray(String[]::new));

        assertThat(outcome.text()).contains("No difference in");
    }

    @Test
    void findsAFalseClaimThatTwoStagesOfABatchAreTheSame() throws IOException {
        Shop shop = new Shop(folder);
        Path first = Files.move(shop.graph(), folder.resolve("first.grf"));
        Path second = shop.graph("", READER, STEP.replace("upperCase", "lowerCase"), WRITER.replace("result", "other"));
        assertThat(Shop.verify(first, second.toString()).text()).contains("2 targets equal", "No difference in 8");

        shop.declare("<merge><sameStage><member node='STEP' graph='first.grf'/><member node='STEP' graph='job.grf'/>"
                + "</sameStage></merge>");
        Outcome outcome = Shop.verify(first, second.toString());

        assertThat(outcome.text()).contains("out/other.txt has other rows: 40 missing", "original:  1|item-1|note 1");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    @Test
    void refusesTheOptionsOfTheOtherRewrite() {
        Path graph = new Shop(folder).graph();

        assertThat(Shop.verify(graph, "--separate").text()).contains("--separate is for a batch");
        assertThat(Shop.verify(folder, "--strategy=magic").text()).contains("--strategy is for one graph");
    }

    private void database(String statement) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:" + folder.resolve("in/db"), "sa", "");
                Statement sql = connection.createStatement()) {
            sql.execute("create table orders (id int primary key, item varchar, note varchar);"
                    + " create table result (id int, item varchar, note varchar);"
                    + " insert into orders select x, 'item ' || mod(x, 7), 'note' from system_range(1, 200);"
                    + statement);
        }
    }

    private static UnaryOperator<String> replace(String right, String wrong) {
        return text -> text.replace(right, wrong);
    }

    /** Verifies an edited copy of a graph against it. */
    private Verdict planted(Path graph, UnaryOperator<String> plant, boolean keepsBytes, StringBuilder progress)
            throws IOException {
        String right = Files.readString(graph);
        assertThat(plant.apply(right)).isNotEqualTo(right);
        Path wrong = folder.resolve("wrong.grf");
        Map<Path, byte[]> files = Map.of(
                wrong,
                plant.apply(right).getBytes(UTF_8),
                folder.resolve("copy.txt"),
                Files.readAllBytes(folder.resolve("in/orders.txt")));
        return Verification.run(
                new Rewrite(List.of(graph), List.of(wrong), files, Inputs.DEFAULT, Settings.NONE, keepsBytes),
                new Verification.Options(new BuiltinEngine(), 8, 1),
                Files.createTempDirectory(scratch, "run"),
                progress::append);
    }
}
