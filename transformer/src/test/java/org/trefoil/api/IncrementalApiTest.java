package org.trefoil.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.graph;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.refusal;
import static org.trefoil.document.Projects.write;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.emit.OutputFile;
import org.trefoil.emit.RuntimeJar;
import org.trefoil.emit.TaskNodes;
import org.trefoil.report.Format;
import org.trefoil.testing.Jobs;

class IncrementalApiTest {
    @TempDir
    Path project;

    @Test
    void writesNothingUntilAsked() throws IOException {
        Outputs outputs = derive(request(Jobs.costly())).outputs();
        Path derived = project.resolve("job.incremental.grf");

        assertThat(project.toFile().list()).containsExactly("job.grf");
        assertThat(outputs.outOfDate()).containsExactly(derived, RuntimeJar.in(project));

        outputs.write();

        assertThat(Files.readAllBytes(derived)).isEqualTo(outputs.content(derived));
        assertThat(derive(request(Jobs.costly())).outputs().outOfDate()).isEmpty();
        assertThat(derive(request(Jobs.cheap())).outputs().outOfDate()).containsExactly(derived);
    }

    @Test
    void anAlteredJarIsOutOfDateAndWrittenAgain() throws IOException {
        Outputs outputs = derive(request(Jobs.costly())).outputs();
        Path jar = RuntimeJar.in(project);
        outputs.write();
        String intact = Files.readString(jar, StandardCharsets.ISO_8859_1);
        Files.writeString(jar, intact.replaceAll("(?<!\r)\n", "\r\n"), StandardCharsets.ISO_8859_1);

        assertThat(outputs.outOfDate()).containsExactly(jar);
        outputs.write();
        assertThat(jar).hasBinaryContent(RuntimeJar.content());

        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        outputs.write();
        assertThat(Files.getLastModifiedTime(jar).toMillis()).isZero();
    }

    @Test
    void onlyStockTasksNeedTheJar() {
        IncrementalRequest plugin = request(Jobs.costly()).withComponents(TaskNodes.Form.PLUGIN);
        assertThat(derive(plugin).outputs().paths()).containsExactly(plugin.output());
        assertThat(derive(request(Jobs.gainless())).outputs().paths()).containsExactly(plugin.output());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mine.html", "mine.html/below.html"})
    void writesNoFileIfOneCannotBeWritten(String name) {
        write(project, "mine.html", "mine");
        IncrementalResult result = derive(request(Jobs.costly()));
        Outputs both = result.outputs().with(project.resolve(name), Format.HTML.toBytes(result.report()));

        assertThat(refusal(both::write).code()).startsWith("output-");
        assertThat(FileUtils.listFiles(project.toFile(), null, true))
                .extracting(File::getName)
                .containsExactlyInAnyOrder("job.grf", "mine.html");
        assertThat(project.resolve("mine.html")).hasContent("mine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"job.grf", "code.ctl", "in.txt", "out.txt", "trefoil.xml"})
    void neverNamesAnInputAsAnOutput(String name) {
        write(project, "code.ctl", "// " + OutputFile.MARKER);
        IncrementalRequest request = request(Jobs.around(Jobs.reformat("import \"code.ctl\";", "")));

        assertThat(refusal(() -> derive(request.withOutput(project.resolve(name))))
                        .code())
                .isEqualTo("output-is-input");
    }

    @Test
    void expandingASubgraphIsNoGain() {
        write(
                project,
                "copy.sgrf",
                graph(
                                "<inputPorts><singlePort name='0'/></inputPorts><outputPorts><singlePort name='0'/></outputPorts>",
                                node("I", "SUBGRAPH_INPUT")
                                        + node("C", "SIMPLE_COPY")
                                        + node("O", "SUBGRAPH_OUTPUT")
                                        + edges("I:0>C:0", "C:0>O:0"))
                        .replace("<Graph ", "<Graph nature='subgraph' "));

        IncrementalResult result =
                derive(request(Jobs.onBinaryFiles(Jobs.around(node("T", "SUBGRAPH", "jobURL='copy.sgrf'")))));

        assertThat(result.original().nodes()).anyMatch(node -> node.hasType("SIMPLE_COPY"));
        assertThat(result.gains()).isFalse();
    }

    @Test
    void refusesItsOwnResult() {
        derive(request(Jobs.costly())).outputs().write();

        assertThat(refusal(() -> derive(IncrementalRequest.of(project.resolve("job.incremental.grf"))))
                        .code())
                .isEqualTo("already-incremental");
    }

    @Test
    void refusesRecursiveImports() {
        write(project, "a.ctl", "import \"b.ctl\";");
        write(project, "b.ctl", "import \"./a.ctl\";");

        assertThat(refusal(() -> derive(request(Jobs.around(Jobs.reformat("import \"a.ctl\";", "")))))
                        .message())
                .contains("node T", "is recursive");
    }

    @Test
    void reportsProgressAndStopsWhenCancelled() {
        List<String> begun = new ArrayList<>();
        Monitor impatient = new Monitor() {
            @Override
            public void progress(String activity, int done, int total) {
                begun.add(activity);
            }

            @Override
            public boolean isCancelled() {
                return !begun.isEmpty();
            }
        };

        assertThatThrownBy(() -> Trefoil.incremental(request(Jobs.costly()), impatient))
                .isInstanceOf(CancellationException.class);
        assertThat(begun).containsExactly("Reading job.grf");
    }

    private IncrementalRequest request(String graph) {
        return IncrementalRequest.of(write(project, "job.grf", graph));
    }

    private static IncrementalResult derive(IncrementalRequest request) {
        return Trefoil.incremental(request, Monitor.SILENT);
    }
}
