package org.trefoil.incremental.endpoint;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runtime.file.SourceFiles;
import org.trefoil.runtime.host.Host;
import org.trefoil.testing.EmbeddedClover;

/** Where files are called regular, the reader finds in an extract just the chosen rows of the originals. */
class RandomFlatFilesTest {
    private enum Outcome {
        REFUSED,
        IRREGULAR,
        BOTH_FAIL,
        SAME_ROWS
    }

    @TempDir
    Path folder;

    @Test
    void theBuiltInRunnerFindsTheChosenRows() throws IOException {
        check(new BuiltinEngine(), Integer.getInteger("trefoil.seeds", 60));
    }

    @Test
    @Tag("slow")
    void theRealEngineFindsTheChosenRows() throws IOException {
        check(new EmbeddedClover(), Integer.getInteger("trefoil.engineSeeds", 200));
    }

    private void check(Engine engine, int seeds) throws IOException {
        Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
        int first = Integer.getInteger("trefoil.firstSeed", 0);
        for (int seed = first; seed < first + seeds; seed++) {
            RandomFlatFiles files = new RandomFlatFiles(seed);
            Path project = Files.createDirectory(folder.resolve("seed" + seed));
            for (int i = 0; i < files.files.size(); i++) {
                Files.write(project.resolve("in" + i + ".txt"), files.files.get(i));
            }
            Outcome outcome = Outcome.REFUSED;
            try {
                outcome = check(engine, new FlatJob(project, files.record, files.settings, files.url), project, seed);
            } catch (NotUnderstood e) {
                assertThat(e.reason()).contains("doubled");
            } catch (TrefoilException e) {
                assertThat(e.getMessage()).contains("delimiters overlap");
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + files + "\n" + e, e);
            }
            outcomes.merge(outcome, 1, Integer::sum);
        }
        System.out.println(outcomes);
        assertThat(outcomes.get(Outcome.SAME_ROWS)).as("%s", outcomes).isGreaterThan(seeds / 4);
    }

    private static Outcome check(Engine engine, FlatJob job, Path project, int seed) throws IOException {
        Host host = job.host();
        List<Long> hashes = new ArrayList<>();
        try (SourceFiles files = requireNonNull(SourceFiles.open(host))) {
            BitSet all = new BitSet();
            BitSet some = new BitSet();
            boolean regular = files.digest(seed, hashes::add);
            all.set(0, hashes.size());
            Random random = new Random(seed);
            all.stream().forEach(ordinal -> some.set(ordinal, random.nextBoolean()));
            if (!regular || !files.extract(all, project.resolve("all"))) {
                return Outcome.IRREGULAR;
            }
            assertThat(files.extract(some, project.resolve("some"))).isTrue();
            Optional<List<List<String>>> rows =
                    job.run(engine, "", SourceFiles.urls(host).get(0), "all", "some");
            if (rows.isEmpty()) {
                assertThat(job.run(engine, "")).as("the original").isEmpty();
                assertThat(job.run(engine, "all")).as("the extract").isEmpty();
                return Outcome.BOTH_FAIL;
            }
            List<String> original = rows.get().get(0);
            assertThat(original).hasSameSizeAs(hashes).isEqualTo(rows.get().get(1));
            assertThat(job.completed(files, all, rows.get().get(2))).isEqualTo(original);
            assertThat(job.completed(files, some, rows.get().get(3)))
                    .isEqualTo(some.stream().mapToObj(original::get).toList());
            Map<Long, String> byHash = new HashMap<>();
            all.stream()
                    .forEach(i -> assertThat(byHash.computeIfAbsent(hashes.get(i), hash -> original.get(i)))
                            .isEqualTo(original.get(i)));
            return Outcome.SAME_ROWS;
        }
    }
}
