package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.emit.TaskNodes;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.testing.Clover;

/** What carries over into a graph on slices, and what must not. */
class SlicedStateTest {
    @TempDir
    Path folder;

    @Test
    void aCacheFromAGraphWithoutSlicesIsUsed() {
        checkCache(new BuiltinEngine());
    }

    @Test
    @Tag("slow")
    void soItIsOnTheRealEngine() {
        checkCache(new CloverEngine(Clover.home()));
    }

    private void checkCache(Engine engine) {
        JobGraph job = new JobGraph();
        job.target("result", job.sort(job.cleanse(job.source("a")), "k(d)"));
        Trial trial = new Trial(job, folder, engine);
        trial.derive("derived", Strategy.CACHED, TaskNodes.Form.STOCK, false);
        trial.set("a", List.of("1|a|1|p|0", "2|b|2|q|0"));
        trial.run("derived");
        assertThat(RunConstantsTest.sliced(trial)).contains("a", "result");
        trial.set("a", List.of("1|a|1|p|0", "3|c|3|r|0", "2|b|2|q|0"));

        Map<String, List<String>> targets = trial.run("derived");

        assertThat(trial.cleansed()).isEqualTo(1);
        assertThat(targets).isEqualTo(trial.full());
    }

    @Test
    @Tag("slow")
    void anotherDefaultFormatOfTheEngineReachesStoredRows() throws IOException, InterruptedException {
        JobGraph job = new JobGraph(Field.of("x", FieldType.DATE));
        job.target("result", job.sort(job.source("a"), "x(a)"));
        Trial trial = new Trial(job, folder, new CloverEngine(Clover.home()));
        RunConstantsTest.sliced(trial);
        trial.set("a", List.of("1|a|1|p|2020-01-02", "2|b|2|q|2020-02-01"));
        Path settings = Files.writeString(folder.resolve("engine.properties"), "DEFAULT_DATE_FORMAT=yyyy-dd-MM");
        ProcessBuilder engine =
                Clover.command(folder.resolve("derived.grf")).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        assertThat(engine.start().waitFor()).isZero();

        engine.command().addAll(engine.command().size() - 1, List.of("-config", settings.toString()));
        assertThat(engine.start().waitFor()).isZero();

        assertThat(Files.readAllLines(folder.resolve("out/result.txt")))
                .containsExactly("2|b|2|q|2020-02-01", "1|a|1|p|2020-01-02");
    }
}
