package org.trefoil.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.designer.driver.User;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.Strategy;

/** Uses the actions in a real workbench. With -Dscreenshots=FOLDER it also takes pictures. */
@Timeout(180)
@SuppressWarnings("NullAway.Init")
@Tag("slow")
class WorkbenchTest {
    private static final String DERIVE = "Derive Incremental Graph...";
    private static final String MERGE = "Merge Graphs...";
    private static final String EXPLAIN = "Explain";
    private static final String CUSTOMERS = "incremental/01-customer-dimension";
    private static final String JOB = "shop/graph/job.grf";

    private static Workbench workbench;
    private static User user;

    @TempDir
    Path project;

    @BeforeAll
    @Timeout(300)
    static void start(@TempDir Path scratch) throws IOException, InterruptedException {
        workbench = new Workbench(scratch);
        user = workbench.start();
    }

    @AfterEach
    void tidyUp() {
        user.tidyUp();
        assertThat(workbench.log()).doesNotContain("at org.trefoil.", "Could not resolve module");
    }

    @AfterAll
    static void stop() throws InterruptedException {
        workbench.stop();
    }

    @Test
    void theMenuOffersTheActionsOnGraphsAndFoldersOnly() throws IOException {
        open(CUSTOMERS);
        assertThat(user.openMenu(JOB)).containsSequence(DERIVE, MERGE, EXPLAIN);
        screenshot("menu");
        assertThat(user.openMenu("shop/graph")).containsSequence(DERIVE, MERGE, EXPLAIN);
        assertThat(user.openMenu("shop")).containsSequence(DERIVE, MERGE, EXPLAIN);
        assertThat(user.openMenu("shop/workspace.prm")).doesNotContain(DERIVE, MERGE, EXPLAIN);
        assertThat(user.openMenu(JOB, "shop/workspace.prm")).doesNotContain(DERIVE, MERGE, EXPLAIN);
    }

    @Test
    void derivesAfterShowingTheFindings() throws IOException {
        open(CUSTOMERS);
        List<Path> before = files();
        act(DERIVE, JOB);
        assertThat(user.dialogText()).contains("STANDARDISE_ADDRESS", "create graph/job.incremental.grf");
        assertThat(files()).isEqualTo(before);
        confirm("Derive");
        assertWritten(IncrementalRequest.of(project.resolve("graph/job.grf")));
        assertThat(user.editedFile()).isEqualTo("shop/graph/job.incremental.grf");
        assertThat(user.problems()).isEmpty();

        act(DERIVE, "shop/graph");
        assertThat(user.dialogText()).contains("replace graph/job.incremental.grf");
    }

    @Test
    void derivesWithTheChoicesAndTheProjectsSettings() throws IOException {
        copy(CUSTOMERS);
        Files.writeString(project.resolve("trefoil.xml"), "<trefoil stateDirectory='kept-state'/>");
        open();
        act(DERIVE, JOB);
        assertThat(user.rows(0))
                .containsExactly(
                        "ADDRESSES|reader||", "CUSTOMERS|reader||", "STATES|reader||", "CUSTOMER_DIM|writer||");
        user.choose("Strategy:", "magic");
        user.choose("Components:", "plugin");
        user.type("Write to:", "graph/nightly/job.grf");
        user.editCell(0, 1, 2, "data-in/added.txt");
        assertThat(user.dialogText()).contains("Name both files for CUSTOMERS");
        assertThat(user.isEnabled("Derive")).isFalse();
        user.editCell(0, 1, 3, "data-in/removed.txt");
        user.settle();
        assertThat(user.dialogText()).contains("kept-state");
        screenshot("derive");
        confirm("Derive");
        assertWritten(IncrementalRequest.of(project.resolve("graph/job.grf"))
                .withOutput(project.resolve("graph/nightly/job.grf"))
                .withStrategy(Strategy.MAGIC)
                .withComponents(TaskNodes.Form.PLUGIN)
                .withChanges("CUSTOMERS", "data-in/added.txt", "data-in/removed.txt"));
        assertThat(user.editedFile()).isEqualTo("shop/graph/nightly/job.grf");
    }

    @Test
    void mergesAFolderInTheChosenOrderWithTheChosenMatches() throws IOException {
        open("merge/common-middle-new-customers");
        List<Path> before = files();
        act(MERGE, "shop/graph");
        assertThat(user.rows(0)).containsExactly("x graph/fair_customers.grf", "x graph/web_customers.grf");
        user.selectRow(0, 1);
        user.click("Earlier");
        user.settle();
        assertThat(user.rows(1)).isNotEmpty().allMatch(match -> match.startsWith("x "));
        assertThat(files()).isEqualTo(before);
        screenshot("merge");
        confirm("Merge");
        MergeRequest request = MergeRequest.of(
                List.of(project.resolve("graph/web_customers.grf"), project.resolve("graph/fair_customers.grf")));
        assertThat(request.output())
                .hasBinaryContent(
                        Trefoil.merge(request, Monitor.SILENT).outputs().content(request.output()))
                .content()
                .containsOnlyOnce("NO NAME ON FORM");
        assertThat(user.editedFile()).isEqualTo("shop/graph/merged.grf");

        act(MERGE, "shop/graph");
        assertThat(user.rows(0)).hasSize(2);
        for (int match = 0; match < user.rows(1).size(); match++) {
            toggleMatch(match);
        }
        assertThat(user.rows(1)).isNotEmpty().noneMatch(match -> match.startsWith("x "));
        confirm("Merge");
        assertThat(request.output()).content().containsPattern("(?s)NO NAME ON FORM.*NO NAME ON FORM");
    }

    @Test
    void aDeclinedMatchMayCeaseToExist() throws IOException {
        open("merge/prefix-retail-receipts");
        act(MERGE, "shop/graph");
        List<String> first = user.rows(1);
        int reading = IntStream.range(0, first.size())
                .filter(row -> first.get(row).contains("Read receipt lines"))
                .findFirst()
                .orElseThrow();
        toggleMatch(reading);
        List<String> uncovered = user.rows(1);
        assertThat(uncovered).last().isNotIn(first).asString().startsWith("x ");
        toggleMatch(uncovered.size() - 1);
        toggleMatch(0);
        assertThat(user.rows(1)).isEqualTo(first);
        assertThat(user.isEnabled("Merge")).isTrue();
    }

    @Test
    void aMergeNeedsTwoGraphs() throws IOException {
        open("merge/common-middle-new-customers");
        act(MERGE, "shop/graph/web_customers.grf");
        assertThat(user.dialogText()).contains("Select two or more graphs");
        user.click("OK");
        act(MERGE, "shop/graph/web_customers.grf", "shop/graph/fair_customers.grf");
        user.toggleRow(0, 0);
        assertThat(user.dialogText()).contains("Tick two or more graphs");
        assertThat(user.isEnabled("Merge")).isFalse();
    }

    @Test
    void explainsAGraphAndAFolder() throws IOException {
        open(CUSTOMERS);
        act(EXPLAIN, JOB);
        assertThat(user.dialogText()).contains("understands 8 of 8 nodes");
        screenshot("explain");
        confirm("Save Report");
        assertThat(project.resolve("graph/job.explain.html")).content().contains("<svg", "STANDARDISE_ADDRESS");
        assertThat(user.editedFile()).isEqualTo("shop/graph/job.explain.html");

        act(EXPLAIN, "shop");
        assertThat(user.dialogText()).contains("1 worth deriving");
    }

    @Test
    void aBrokenGraphIsAProblemUntilItIsMended() throws IOException {
        open(CUSTOMERS);
        Path graph = project.resolve("graph/job.grf");
        String sound = Files.readString(graph);
        Files.writeString(graph, sound.replace("toNode=\"CUSTOMER_DIM:0\"", "toNode=\"CUSTOMER_DIN:0\""));
        long line = 1
                + sound.lines()
                        .takeWhile(text -> !text.contains("CUSTOMER_DIM:0"))
                        .count();
        act(DERIVE, JOB);
        assertThat(user.isEnabled("Derive")).isFalse();
        assertThat(user.dialogText()).contains("CUSTOMER_DIN");
        assertThat(user.problems())
                .singleElement()
                .asString()
                .startsWith("error " + JOB + ":" + line + " ")
                .contains("CUSTOMER_DIN");
        screenshot("problem");
        user.click("Cancel");
        act(EXPLAIN, "shop");
        assertThat(user.problems()).singleElement().asString().contains(JOB, "CUSTOMER_DIN");
        user.click("Cancel");

        Files.writeString(graph, sound);
        act(DERIVE, JOB);
        assertThat(user.problems()).isEmpty();
    }

    @Test
    void aFallbackIsAWarningAtItsNode() throws IOException {
        open(CUSTOMERS);
        Path graph = project.resolve("graph/job.grf");
        Files.writeString(
                graph,
                Files.readString(graph).replace("id=\"STANDARDISE_PHONE\"", "id=\"STANDARDISE_PHONE\" novel=\"1\""));
        act(DERIVE, JOB);
        user.choose("Strategy:", "magic");
        user.settle();
        assertThat(user.isEnabled("Derive")).isTrue();
        assertThat(user.problems())
                .anyMatch(
                        problem -> problem.matches("warning " + JOB + ":[1-9]\\d* node STANDARDISE_PHONE: .*novel.*"));
    }

    @Test
    void cancellingWritesNothing() throws IOException {
        open(CUSTOMERS);
        List<Path> before = files();
        act(DERIVE, JOB);
        user.choose("Strategy:", "magic");
        user.click("Cancel");
        user.settle();
        assertThat(user.dialogText()).isEmpty();
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void aBadOutputLeavesTheProjectAsItWas() throws IOException {
        open(CUSTOMERS);
        Path own = Files.writeString(project.resolve("graph/own.grf"), "mine");
        List<Path> before = files();
        act(DERIVE, JOB);
        for (String refused : List.of("graph/job.grf", "graph/own.grf", "../outside.grf", "")) {
            user.type("Write to:", refused);
            user.settle();
            assertThat(user.isEnabled("Derive")).as(refused).isFalse();
        }
        user.type("Write to:", "graph/late/job.grf");
        user.settle();
        Path obstacle = Files.writeString(project.resolve("graph/late"), "not a folder");
        confirm("Derive");
        assertThat(user.dialogText()).contains("It cannot be written");
        assertThat(user.problems())
                .singleElement()
                .asString()
                .startsWith("error shop")
                .contains("late");
        Files.delete(obstacle);
        assertThat(files()).isEqualTo(before);
        assertThat(own).hasContent("mine");
        assertThat(user.editedFile()).isEmpty();
    }

    private void copy(String testCase) throws IOException {
        PathUtils.copyDirectory(Path.of(System.getProperty("trefoil.root"), "test-graphs", testCase), project);
    }

    private void open(String testCase) throws IOException {
        copy(testCase);
        open();
    }

    private void open() {
        user.importProject("shop", project.toString());
    }

    private static void act(String entry, String... paths) {
        user.openMenu(paths);
        user.pick(entry);
        user.settle();
    }

    private static void toggleMatch(int row) {
        user.toggleRow(1, row);
        user.settle();
    }

    private static void confirm(String button) {
        user.click(button);
        user.settle();
    }

    private static void assertWritten(IncrementalRequest request) {
        assertThat(request.output())
                .hasBinaryContent(
                        Trefoil.incremental(request, Monitor.SILENT).outputs().content(request.output()));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(project)) {
            return all.sorted().toList();
        }
    }

    private static void screenshot(String name) {
        String folder = System.getProperty("screenshots");
        if (folder != null) {
            user.screenshot(Path.of(folder, "designer-" + name + ".png").toString());
        }
    }
}
