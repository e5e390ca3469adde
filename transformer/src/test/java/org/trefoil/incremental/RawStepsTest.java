package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.JobGraph.Port;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.testing.Clover;
import org.trefoil.testing.EmbeddedClover;

@Tag("slow")
class RawStepsTest {
    @TempDir
    Path folder;

    @Test
    void stockJoinsFollowLinkedFilesOnTheEngine() throws IOException {
        new RawScenarios(new CloverEngine(Clover.home()), Form.STOCK, folder).joinsFollowLinkedFiles();
    }

    @Test
    void theBuiltInRunnerAgrees() throws IOException {
        new RawScenarios(new BuiltinEngine(), Form.STOCK, folder.resolve("a")).joinsFollowLinkedFiles();
        new RawScenarios(new BuiltinEngine(), Form.PLUGIN, folder.resolve("b")).printsAsTheWriterWould();
        new RawScenarios(new BuiltinEngine(), Form.STOCK, folder.resolve("c")).failsOnACharacterThatTheCharsetLacks();
        new RawScenarios(new BuiltinEngine(), Form.STOCK, folder.resolve("d")).rowsWithoutBytesMakeAFile();
        new RawScenarios(new BuiltinEngine(), Form.STOCK, folder.resolve("e")).seesDefaultsInPlaceOfNulls();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void patchesPrintAsTheWriterWould(boolean clover) throws IOException {
        Engine engine = clover ? new EmbeddedClover() : new BuiltinEngine();
        new RawScenarios(engine, Form.STOCK, folder.resolve("a"), Strategy.AUTO).printsAsTheWriterWould();
        new RawScenarios(engine, Form.STOCK, folder.resolve("b"), Strategy.AUTO).failsOnACharacterThatTheCharsetLacks();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            inner     @ $k=$k @ @ $out.0.* = $in.0.*; $out.0.t = $in.1.t; @ true
            leftOuter @ $j=$j @ @ $out.0.t = $in.1.t; @ true
            fullOuter @ $k=$k @ @ $out.0.t = $in.1.t; @ false
            inner     @ $x=$x @ @ $out.0.t = $in.1.t; @ false
            inner     @ $k=$k @ @ $out.0.t = $in.0.t + $in.1.t; @ false
            inner     @ $k=$k @ @ $out.0.t = "constant"; @ false
            inner     @ $k=$k @ @ $out.0.x = $in.1.v; @ false
            inner     @ $k=$k @ @ if ($in.1.v == 1) return SKIP; @ false
            inner     @ $k=$k @ @ integer unused = 1 / $in.1.v; @ false
            inner     @ $k=$k @ @ printLog(info, "joined"); @ false
            leftOuter @ $k=$k @ @ $out.0.* = $in.0.*; $out.0.* = $in.1.*; @ false
            inner     @ $k=$k @ function boolean init() { return false; } @ $out.0.t = $in.1.t; @ false
            """)
    void replacesOnlyAJoinThatDoesNothingButCopy(
            String type, String key, @Nullable String more, String body, boolean raw) {
        JobGraph job = new JobGraph();
        String code = JobGraph.code(body + " return ALL;") + (more == null ? "" : more);
        List<Port> inputs = List.of(job.cleanse(job.source("q")), job.source("r"));
        Port join = job.node("EXT_HASH_JOIN", inputs, "joinKey", key, "joinType", type, "transform", code);
        job.target("p", join);

        assertThat(rawNodes(job).contains(join.node())).isEqualTo(raw);
    }

    @Test
    void leavesAPartWithoutTasksOfItsOwnMaking() {
        JobGraph job = new JobGraph();
        job.target("cleansed", job.cleanse(job.source("q")));
        job.target("copied", job.source("r"));
        job.target("forked", job.node("TREFOIL_FORK", List.of(job.source("s"))));

        assertThat(rawNodes(job)).containsExactly("cleansed");
    }

    private List<String> rawNodes(JobGraph job) {
        return new Trial(job, folder, new BuiltinEngine())
                .derive("derived", Strategy.CACHED, Form.STOCK, false).decisions().stream()
                        .filter(decision -> decision.choice().equals("raw bytes"))
                        .flatMap(decision -> decision.nodes().stream())
                        .toList();
    }
}
