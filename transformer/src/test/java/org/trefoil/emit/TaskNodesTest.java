package org.trefoil.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.document.Projects;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.incremental.RawScenarios;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Clover;
import org.trefoil.testing.EmbeddedClover;
import org.trefoil.testing.Lib;

@Tag("slow")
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
    void aMissingOrAlteredJarStopsTheRunBeforeAnythingIsWritten() throws IOException {
        Job job = new Job(Files.write(project.resolve("job.grf"), TaskGraphs.stateful(TaskNodes.Form.STOCK)), project);
        Files.writeString(project.resolve("in.txt"), "1|1.5|a\n");
        Path target = Files.writeString(project.resolve("kept.txt"), "old");
        EmbeddedClover engine = new EmbeddedClover();
        String message = RuntimeJar.in(project).getFileName() + " is missing or altered";

        assertThatThrownBy(() -> engine.run(job, line -> {})).hasMessageContaining(message);
        Files.write(Lib.install(project), new byte[1], StandardOpenOption.APPEND);
        assertThatThrownBy(() -> engine.run(job, line -> {})).hasMessageContaining(message);
        assertThat(target).hasContent("old");
        assertThat(project.resolve("state")).doesNotExist();

        Lib.install(project);
        engine.run(job, line -> {});
        assertThat(target).hasContent("1|1.50|a");
    }

    /** In a jobflow, a record on an edge starts with the number of its token. */
    @Test
    void recordsOfAnotherLayoutPassThroughThePublicApi() throws IOException {
        EmbeddedClover clover = new EmbeddedClover();
        Engine asJobflow = (job, log) -> {
            String graph = new String(InputFiles.bytes(job.graph()), StandardCharsets.UTF_8);
            Path jobflow =
                    Projects.write(job.project(), "job.jbf", graph.replaceFirst("<Graph", "<Graph nature='jobflow'"));
            clover.run(new Job(jobflow, job.project(), job.parameters()), log);
        };

        new TaskScenarios(asJobflow, project).keepState(TaskNodes.Form.STOCK);
        new RawScenarios(asJobflow, TaskNodes.Form.STOCK, project.resolve("raw")).joinsFollowLinkedFiles();
    }

    @Test
    void oneGraphObjectRunsAgainOnItsState() throws IOException {
        Lib.install(project);
        Job job = new Job(Files.write(project.resolve("job.grf"), TaskGraphs.stateful(TaskNodes.Form.STOCK)), project);
        Runnable first = () -> Projects.write(project, "in.txt", "1|1.5|a\n");
        Runnable second = () -> Projects.write(project, "in.txt", "1|1.5|a\n2|2|b\n");

        new EmbeddedClover().run(job, line -> {}, List.of(first, second));

        assertThat(project.resolve("all.txt")).hasContent("1|1.50|a|=\n2|2.00|b|+");
    }

    @Test
    void theInlineCodeHasNothingThatTheEngineWouldResolve() {
        assertThat(RuntimeJar.LOADER + RuntimeJar.CALLER)
                .doesNotContain("${", "`")
                .isASCII();
    }
}
