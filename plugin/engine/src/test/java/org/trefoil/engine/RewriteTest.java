package org.trefoil.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Cases;

/** Runs graphs that hold TREFOIL_REWRITE on the real engine. */
@Tag("slow")
class RewriteTest extends InstalledPlugin {
    @TempDir
    Path project;

    private final List<String> log = new ArrayList<>();

    @Test
    void derivesAGraphThatThenRuns() throws IOException {
        customers();
        // The settings need JAXB, of which the engine has another version.
        Files.writeString(project.resolve("trefoil.xml"), "<trefoil stateDirectory='kept'/>");
        rewrite("""
                <Node id="REWRITE" type="TREFOIL_REWRITE" action="incremental" graphURL="${GRAPHS}/job.grf"
                      strategy="magic" components="plugin" reportURL="job.html"/>
                <Node id="SAVE" type="FLAT_FILE_WRITER" fileURL="findings.txt"/>
                <Edge id="E" fromNode="REWRITE:0" toNode="SAVE:0"/>
                """);
        assertThat(project.resolve("findings.txt"))
                .content()
                .containsPattern("job.grf\\|decision\\|magic\\|.*STANDARDISE_ADDRESS")
                .containsPattern("job.grf\\|written\\|.*job.incremental.grf");
        assertThat(project.resolve("job.html")).content().contains("<svg");
        assertThat(project.resolve("graph/job.incremental.grf")).content().contains("TREFOIL_CAPTURE");
        for (String step : List.of("steps/0", "steps/1")) {
            PathUtils.deleteDirectory(Files.createDirectories(project.resolve("data-in")));
            PathUtils.copyDirectory(project.resolve(step + "/data-in"), project.resolve("data-in"));
            run(project.resolve("graph/job.incremental.grf"));
            assertSameLines("data-out/customer_dim.txt", step + "/expected/customer_dim.txt");
        }
        assertThat(project.resolve("kept")).isNotEmptyDirectory();
    }

    @Test
    void mergesTwoGraphsIntoOneThatThenRuns() throws IOException {
        Cases.copy(Cases.named("merge", "common-middle-new-customers"), project);
        rewrite("""
                <Node id="REWRITE" type="TREFOIL_REWRITE" action="merge" outputURL="graph/both.grf"
                      graphURL="graph/web_customers.grf;graph/fair_customers.grf"/>
                """);
        assertThat(project.resolve("graph/both.grf")).content().containsOnlyOnce("NO NAME ON FORM");
        run(project.resolve("graph/both.grf"));
        for (String target : List.of("new_web_customers.csv", "new_fair_customers.txt")) {
            assertSameLines("data-out/" + target, "expected/" + target);
        }
    }

    @Test
    void takesRequestsFromItsInputUntilOneFails() throws IOException {
        customers();
        Files.writeString(project.resolve("requests.txt"), """
                |graph/job.grf|graph/one.grf|||||||
                |graph/job.grf|graph/two.grf|||||magic||
                |graph/gone.grf|graph/three.grf|||||||
                """);
        assertThatThrownBy(() -> rewrite("""
                        <Node id="READ" type="FLAT_FILE_READER" fileURL="requests.txt"/>
                        <Node id="REWRITE" type="TREFOIL_REWRITE" action="incremental" strategy="cached"/>
                        <Edge id="E" fromNode="READ:0" toNode="REWRITE:0"/>
                        """)).isInstanceOf(TrefoilException.class);
        assertThat(project.resolve("graph/one.grf")).content().contains("strategy cached");
        assertThat(project.resolve("graph/two.grf")).content().contains("strategy magic");
        assertThat(project.resolve("graph/three.grf")).doesNotExist();
        assertThat(String.join("\n", log)).containsPattern("gone.grf: .* \\[missing-file]");
    }

    @Test
    void aBadAttributeFailsTheConfigurationCheckByName() {
        assertThatThrownBy(() -> rewrite("""
                        <Node id="REWRITE" type="TREFOIL_REWRITE" action="incremental" graphURL="a.grf"
                              outputURL="zip:(a.zip)#b.grf"/>
                        """)).isInstanceOf(TrefoilException.class);
        assertThat(String.join("\n", log))
                .contains("configuration is invalid", "[REWRITE].outputURL", "It is not a local file");
    }

    @Test
    void aRequestFieldMustBeAString() {
        assertThatThrownBy(() -> run(Files.writeString(project.resolve("rewrite.grf"), """
                        <Graph name="rewrite">
                          <Global><Metadata id="M"><Record name="r" type="delimited" recordDelimiter=";">
                            <Field name="graphURL" type="integer"/></Record></Metadata></Global>
                          <Phase number="0">
                            <Node id="READ" type="FLAT_FILE_READER" fileURL="rewrite.grf"/>
                            <Node id="REWRITE" type="TREFOIL_REWRITE" action="incremental"/>
                            <Edge id="E" fromNode="READ:0" toNode="REWRITE:0" metadata="M"/>
                          </Phase>
                        </Graph>
                        """)))
                .isInstanceOf(TrefoilException.class);
        assertThat(String.join("\n", log)).contains("configuration is invalid", "field graphURL must be a string");
    }

    private void customers() throws IOException {
        Cases.copy(Cases.named("incremental", "01-customer-dimension"), project);
    }

    private void rewrite(String phase) throws IOException {
        run(Files.writeString(project.resolve("rewrite.grf"), """
                <Graph name="rewrite">
                  <Global><GraphParameters><GraphParameter name="GRAPHS" value="graph"/></GraphParameters></Global>
                  <Phase number="0">%s</Phase>
                </Graph>
                """.formatted(phase)));
    }

    private void run(Path graph) {
        new CloverEngine(home).run(new Job(graph, project), log::add);
    }

    private void assertSameLines(String actual, String expected) throws IOException {
        assertThat(Files.readAllLines(project.resolve(actual)))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(project.resolve(expected)));
    }
}
