package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.api.IncrementalResult;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.TaskNodes;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.runtime.Digest;
import org.trefoil.testing.Jobs;

/** Each graph has a state of its own, and finds it again. */
class StateFolderTest {
    @TempDir
    Path folder;

    private SmallJob job(Path project, String name, String rows) {
        SmallJob job = new SmallJob(project, name);
        String source = Digest.exact(name);
        write(project, source, rows);
        job.derive(Jobs.cheap().replace("in.txt", source), SmallJob::writingChanges);
        return job;
    }

    private static void assertAdds(SmallJob job, String rows) {
        job.run();
        assertThat(job.project().resolve("added")).hasContent(rows);
        assertThat(job.project().resolve("removed")).isEmptyFile();
    }

    @ParameterizedTest
    @CsvSource({"eu/sales, eu_sales", "eu sales, eu_sales", "a/b_c, a_b/c"})
    void graphsWithOneFlatNameKeepApart(String one, String other) throws IOException {
        SmallJob first = job(folder, one, "a\nb\n");
        SmallJob second = job(folder, other, "b\nc\n");
        assertAdds(second, "b\nc");
        assertAdds(first, "a\nb");

        String text = Files.readString(second.derived());
        assertThat(job(folder, other, "b\nc\n").derived()).hasContent(text);

        Files.delete(first.derived());
        Files.delete(second.derived());
        assertAdds(job(folder, other, "b\nc\nd\n"), "d");
        assertAdds(job(folder, one, "a\nb\ne\n"), "e");
    }

    @Test
    void stateWithoutAnOwnerStaysWithTheOlderGraph() throws IOException {
        SmallJob older = job(folder, "eu/sales", "a\nb\n");
        Files.writeString(older.derived(), Files.readString(older.derived()).replaceFirst(" owner=\"[^\"]*\"", ""));
        assertAdds(older, "a\nb");
        assertThat(folder.resolve("data-state/eu_sales.incremental/trefoil.manifest"))
                .content()
                .doesNotContain("owner");

        SmallJob newer = job(folder, "eu_sales", "b\nc\n");
        job(folder, "eu/sales", "a\nb\nd\n");
        assertAdds(newer, "b\nc");
        assertAdds(older, "d");
    }

    @Test
    void aFolderOutsideTheProjectServesOneProjectAtATime() throws IOException {
        for (String project : List.of("one", "two")) {
            write(folder, project + "/trefoil.xml", "<trefoil stateDirectory='../state'/>");
        }
        assertAdds(job(folder.resolve("one"), "job", "a\n"), "a");
        SmallJob other = job(folder.resolve("two"), "job", "a\nb\n");
        assertThatThrownBy(other::run).hasMessageContaining("has given its targets");

        Files.move(folder.resolve("one"), folder.resolve("retired"));
        assertAdds(other, "b");
    }

    @Test
    void aCopiedProjectFindsItsState() throws IOException {
        assertAdds(job(folder.resolve("one"), "job", "a\n"), "a");
        PathUtils.copyDirectory(folder.resolve("one"), folder.resolve("two"));
        assertAdds(job(folder.resolve("two"), "job", "a\nb\n"), "b");
    }

    @ParameterizedTest
    @CsvSource({"AUTO, true, STOCK", "MAGIC, '${ENCRYPT}', STOCK", "CACHED, TRUE, PLUGIN"})
    void aGraphThatEncryptsKeepsNoPlainState(Strategy strategy, String encrypts, Form form) {
        SmallJob job = new SmallJob(folder);
        String text = encrypting(encrypts);
        write(folder, "in.txt", "a\n");
        IncrementalResult result = job.derive(
                text,
                request -> request.withStrategy(strategy).withComponents(form).withChanges("R", "plus", "minus"));
        job.run();
        assertThat(SmallJob.reasons(result)).contains("encrypt_temp_files");
        assertThat(folder.resolve("out.txt")).hasContent("b");
        assertThat(folder.resolve("data-state")).doesNotExist();
        assertThatThrownBy(() -> job.derive(text, SmallJob::writingChanges))
                .hasMessageContaining("Name a stateDirectory");

        write(folder, "trefoil.xml", "<trefoil stateDirectory='vault'/>");
        job.derive(text, request -> request.withStrategy(strategy));
        job.run();
        assertThat(folder.resolve("vault")).isNotEmptyDirectory();
    }

    @Test
    void aGraphThatEncryptsGetsNoTaskThatSpills() {
        SmallJob job = new SmallJob(folder);
        assertThat(job.derive(
                                encrypting("true"),
                                request -> SmallJob.withoutState(request).withComponents(Form.PLUGIN))
                        .gains())
                .isTrue();
        assertThat(GraphReader.read(job.derived()).nodes()).noneMatch(TaskNodes::isTask);
    }

    private static String encrypting(String value) {
        return Jobs.costly()
                .replace(
                        "</Global>",
                        "<ExecutionConfig><Property name='encrypt_temp_files' value='" + value
                                + "'/></ExecutionConfig></Global>");
    }
}
