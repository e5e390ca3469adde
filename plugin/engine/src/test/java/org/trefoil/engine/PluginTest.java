package org.trefoil.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.TaskGraphs;
import org.trefoil.emit.TaskNodes;
import org.trefoil.emit.TaskScenarios;
import org.trefoil.incremental.RawScenarios;
import org.trefoil.incremental.Strategy;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;

/** Runs graphs on the real engine. */
@Tag("slow")
class PluginTest extends InstalledPlugin {
    @TempDir
    Path project;

    @Test
    void keepsStateThroughTheEnginesHooks() throws IOException {
        new TaskScenarios(new CloverEngine(home), project).keepState(TaskNodes.Form.PLUGIN);
    }

    @Test
    void routesRows() throws IOException {
        new TaskScenarios(new CloverEngine(home), project).routeRows();
    }

    @Test
    void printsAndJoinsAsTheEngineWould() throws IOException {
        Engine engine = new CloverEngine(home);
        new RawScenarios(engine, TaskNodes.Form.PLUGIN, project.resolve("a")).printsAsTheWriterWould();
        new RawScenarios(engine, TaskNodes.Form.PLUGIN, project.resolve("b")).failsOnACharacterThatTheCharsetLacks();
        new RawScenarios(engine, TaskNodes.Form.PLUGIN, project.resolve("c")).joinsFollowLinkedFiles();
        new RawScenarios(engine, TaskNodes.Form.PLUGIN, project.resolve("d")).seesDefaultsInPlaceOfNulls();
        new RawScenarios(engine, TaskNodes.Form.PLUGIN, project.resolve("e")).rowsWithoutBytesMakeAFile();
    }

    @Test
    void patchesAsTheEngineWouldWrite() throws IOException {
        Engine engine = new CloverEngine(home);
        new RawScenarios(engine, TaskNodes.Form.PLUGIN, project, Strategy.AUTO).printsAsTheWriterWould();
    }

    @Test
    void edgesWithoutMetadataGetItFromTheTasks() throws IOException {
        Files.writeString(project.resolve("in.txt"), "1|2|a\n");
        Files.writeString(project.resolve("keys.txt"), "1|2|a\n");
        run(typedAtItsSources(TaskGraphs.stateful(TaskNodes.Form.PLUGIN)), new ArrayList<>());
        run(typedAtItsSources(TaskGraphs.stateless("id")), new ArrayList<>());
        assertThat(Stream.of("all", "kept", "missed", "cached", "yes"))
                .map(file -> Files.readString(project.resolve(file + ".txt")))
                .containsExactly("1|2.00|a|+\n", "1|2.00|a\n", "1|2.00|a|0\n", "1|2.00|A!\n", "1|2.00|a\n");
    }

    @Test
    void everyTypeOfFieldSurvivesTheState() throws IOException {
        byte[] graph = Files.readAllBytes(Path.of("src/test/resources/all-types.grf"));
        for (int round = 0; round < 2; round++) {
            List<String> log = new ArrayList<>();
            run(graph, log);
            assertThat(log).filteredOn(line -> line.contains("full load")).hasSize(round == 0 ? 1 : 0);
            assertThat(project.resolve("direct.txt")).content().contains("text2");
            assertThat(project.resolve("kept.txt")).hasSameBinaryContentAs(project.resolve("direct.txt"));
        }
    }

    @Test
    void aBadAttributeFailsTheConfigurationCheckByName() {
        List<String> log = new ArrayList<>();
        assertThatThrownBy(() -> run(TaskGraphs.stateless("$id=$text"), log)).isInstanceOf(TrefoilException.class);
        assertThat(String.join("\n", log)).contains("configuration is invalid", "Attribute key: Field id is integer");
        assertThat(project.resolve("yes.txt")).doesNotExist();
    }

    private void run(byte[] graph, List<String> log) throws IOException {
        new CloverEngine(home).run(new Job(Files.write(project.resolve("job.grf"), graph), project), log::add);
    }

    private static byte[] typedAtItsSources(byte[] graph) {
        String typed = new String(graph, UTF_8);
        String untyped = typed.replaceAll("(<Edge fromNode=\"(?!SOURCE|KEYS|FAIL)[^>]*) metadata=\"[^\"]*\"", "$1");
        assertThat(untyped).isNotEqualTo(typed);
        return untyped.getBytes(UTF_8);
    }
}
