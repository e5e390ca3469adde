package org.trefoil.incremental;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.RandomJob.Kind;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.testing.EmbeddedClover;

/**
 * Derived equals original, for random graphs over random histories. The properties {@code trefoil.seeds} and {@code
 * trefoil.engineSeeds} ask for more graphs, and {@code trefoil.firstSeed} for others. With the plugin installed, {@code
 * trefoil.engineForm} may be PLUGIN.
 */
class RandomGraphsTest {
    private static final Form ENGINE_FORM = Form.valueOf(System.getProperty("trefoil.engineForm", "STOCK"));
    private static final long FIRST = Long.getLong("trefoil.firstSeed", 0);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    static LongStream seeds() {
        return LongStream.range(FIRST, FIRST + Long.getLong("trefoil.seeds", 8));
    }

    static LongStream engineSeeds() {
        return LongStream.range(FIRST, FIRST + Long.getLong("trefoil.engineSeeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyStrategyMaintainsTheTargets(long seed) {
        new RandomTrial(seed, seed % 5 < 2 ? Kind.ANY : Kind.RELATIONAL, new BuiltinEngine(), folder)
                .withState(List.of(Strategy.values()), seed % 3 == 0 ? Form.PLUGIN : Form.STOCK);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void changeFilesAddUpToTheTargets(long seed) {
        new RandomTrial(seed, inTurn(Kind.values(), seed), new BuiltinEngine(), folder)
                .withChangeFiles(
                        List.of(Strategy.MAGIC, inTurn(Strategy.values(), seed / 3)),
                        seed % 5 < 2 ? Form.PLUGIN : Form.STOCK);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("engineSeeds")
    void theRealEngineAgrees(long seed) {
        if (seed % 3 == 2) {
            new RandomTrial(seed, seed % 5 == 0 ? Kind.RELATIONAL : Kind.ORDER_FREE, new EmbeddedClover(), folder)
                    .withChangeFiles(List.of(Strategy.MAGIC), ENGINE_FORM);
        } else {
            new RandomTrial(seed, seed % 3 == 0 ? Kind.ANY : Kind.RELATIONAL, new EmbeddedClover(), folder)
                    .withState(
                            List.of(seed % 7 < 3 ? Strategy.MAGIC : inTurn(Strategy.values(), seed / 7)), ENGINE_FORM);
        }
    }

    private static <T> T inTurn(T[] choices, long turn) {
        return choices[(int) (turn % choices.length)];
    }
}
