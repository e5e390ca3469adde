package org.trefoil.emit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.testing.Clover;

class TaskNodesTest {
    @TempDir
    Path project;

    @ParameterizedTest
    @EnumSource
    void keepStateOnTheBuiltInRunner(TaskNodes.Form form) throws IOException {
        new TaskScenarios(new BuiltinEngine(), project).keepState(form);
    }

    @Test
    void routeRowsOnTheBuiltInRunner() throws IOException {
        new TaskScenarios(new BuiltinEngine(), project).routeRows();
    }

    @Test
    void stockNodesKeepStateOnTheEngine() throws IOException {
        new TaskScenarios(new CloverEngine(Clover.home()), project).keepState(TaskNodes.Form.STOCK);
    }

    @Test
    void compiledTasksAreKeptAndMadeAgainIfDamaged(@TempDir Path temporary) throws Exception {
        Path graph = Files.write(project.resolve("job.grf"), TaskGraphs.openAndCommit());
        run(graph, temporary);
        Path kept;
        try (Stream<Path> files = Files.list(temporary)) {
            kept = files.filter(file -> file.toString().endsWith(".classes"))
                    .findFirst()
                    .orElseThrow();
        }
        byte[] classes = Files.readAllBytes(kept);
        FileTime made = Files.getLastModifiedTime(kept);

        run(graph, temporary);
        assertThat(Files.getLastModifiedTime(kept)).isEqualTo(made);

        byte[] damaged = classes.clone();
        damaged[damaged.length / 2] ^= 1;
        Files.write(kept, damaged);
        run(graph, temporary);
        assertThat(kept).hasBinaryContent(classes);
    }

    private static void run(Path graph, Path temporary) throws IOException, InterruptedException {
        Process engine = Clover.command(graph, "-Djava.io.tmpdir=" + temporary).start();
        String log = new String(engine.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(engine.waitFor()).as(log).isZero();
    }

    @Test
    void theEmbeddedSourceHasNothingThatTheEngineWouldResolveOrLack() {
        assertThat(EmbeddedRuntime.source() + EmbeddedRuntime.loader() + EmbeddedRuntime.STUB)
                .doesNotContain("${", "`", "org.trefoil", "jspecify", "@Nullable")
                .isASCII();
    }
}
