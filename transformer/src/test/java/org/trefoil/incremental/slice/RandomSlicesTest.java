package org.trefoil.incremental.slice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.testing.EmbeddedClover;

/**
 * Random graphs on slices give the original's bytes, night after night. The properties {@code trefoil.seeds}, {@code
 * trefoil.longSeeds}, {@code trefoil.engineSeeds} and {@code trefoil.bulkySeeds} ask for more graphs, {@code
 * trefoil.firstSeed} for others, {@code trefoil.nights} for more nights and {@code trefoil.rows} for larger sources.
 * With the plugin installed, {@code
 * trefoil.engineForm} may be PLUGIN.
 */
@Timeout(300)
class RandomSlicesTest {
    private static final Form ENGINE_FORM = Form.valueOf(System.getProperty("trefoil.engineForm", "STOCK"));
    private static final long FIRST = Long.getLong("trefoil.firstSeed", 0);
    private static final int NIGHTS = Integer.getInteger("trefoil.nights", 5);

    private static final int[] SIZES = {240, 40, 8};

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private static LongStream range(String property, int count) {
        return LongStream.range(FIRST, FIRST + Long.getLong(property, count));
    }

    static LongStream seeds() {
        return range("trefoil.seeds", 4);
    }

    static LongStream longSeeds() {
        return range("trefoil.longSeeds", 2);
    }

    static LongStream engineSeeds() {
        return range("trefoil.engineSeeds", 1);
    }

    static LongStream bulkySeeds() {
        return range("trefoil.bulkySeeds", 1);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theBuiltinRunnerAgrees(long seed) throws IOException {
        compare(seed, new BuiltinEngine(), seed % 3 == 0 ? Form.STOCK : Form.PLUGIN, NIGHTS, 0);
    }

    @Tag("slow")
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("longSeeds")
    void layersAreMergedOverManyNights(long seed) throws IOException {
        compare(seed, new BuiltinEngine(), Form.PLUGIN, 8 * NIGHTS, 0);
    }

    @Tag("slow")
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("engineSeeds")
    void theRealEngineAgrees(long seed) throws IOException {
        compare(seed, new EmbeddedClover(), ENGINE_FORM, NIGHTS, 0);
    }

    @Tag("slow")
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("bulkySeeds")
    void rowsThatFillTheEdgesBlockNoNode(long seed) throws IOException {
        compare(seed, new EmbeddedClover(), ENGINE_FORM, 3, 2000);
    }

    private void compare(long seed, Engine engine, Form form, int nights, int padding) throws IOException {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        Columns columns = new Columns(random, padding);
        int largest = Integer.getInteger("trefoil.rows", padding > 0 ? 600 : SIZES[(int) (seed % SIZES.length)]);
        RandomSlicedJob job = new RandomSlicedJob(random, columns, largest, engine instanceof BuiltinEngine);
        String record = columns.record("row", false);
        Twins twins = new Twins(folder, job.sketch, record, engine, form);
        Map<String, RandomEdits> sources = new LinkedHashMap<>();
        job.sketch.sources.forEach(
                url -> sources.put(url, new RandomEdits(random, columns, job.sizes.getOrDefault(url, 0))));
        int bypassed = seed % 7 == 0 ? 2 : -1;
        boolean hasState = false;
        String lastParameter = "0";
        for (int night = 0; night < nights; night++) {
            sources.forEach((url, edits) -> twins.write(url, edits.next()));
            twins.write("row.fmt", night == bypassed ? record.replace("scale='3'", "scale='1'") : record);
            String parameter = String.valueOf(night / 4 % 10);
            twins.parameters.put("P", parameter);
            try {
                twins.runOriginal();
            } catch (TrefoilException e) {
                assumeTrue(night > 0, () -> "The original fails: " + e.getMessage());
                continue;
            }
            String when = "in night " + night;
            String log = run(twins, when);
            twins.compare(job.unordered, when);
            if (parameter.equals(lastParameter)) {
                assertThat(log.contains("full load"))
                        .as("a full load %s in %s: %s", when, folder, log)
                        .isEqualTo(!hasState || night == bypassed);
            }
            lastParameter = parameter;
            hasState = night != bypassed;
        }
    }

    private String run(Twins twins, String when) {
        try {
            return twins.runDerived();
        } catch (TrefoilException e) {
            throw new AssertionError(
                    "Only the derived graph fails " + when + " in " + folder + ": " + e.getMessage(), e);
        }
    }
}
