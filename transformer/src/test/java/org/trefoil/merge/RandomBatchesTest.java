package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.MergeResult;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.merge.MergeOptions.Mode;
import org.trefoil.merge.RandomSurroundings.Feature;
import org.trefoil.testing.Clover;

/**
 * Merged equals batch, also after an edit of a linked file and when a graph fails. {@code -Dtrefoil.batches=N},
 * {@code -Dtrefoil.engineBatches=N} and {@code -Dtrefoil.firstBatch=SEED} choose other batches.
 */
class RandomBatchesTest {
    private static final int FIRST = Integer.getInteger("trefoil.firstBatch", 0);

    @TempDir
    Path folder;

    @Test
    void onTheBuiltInRunner() {
        check(Integer.getInteger("trefoil.batches", 20), false);
    }

    @Test
    @Tag("slow")
    void onTheRealEngine() {
        Clover.home();
        check(Integer.getInteger("trefoil.engineBatches", 30), true);
    }

    private void check(int batches, boolean onEngine) {
        Map<String, Integer> seen = new TreeMap<>();
        List<String> faults = new ArrayList<>();
        for (int seed = FIRST; seed < FIRST + batches; seed++) {
            try {
                new Trial(seed, onEngine).run().forEach(feature -> seen.merge(feature, 1, Integer::sum));
            } catch (AssertionError | RuntimeException e) {
                faults.add("batch " + seed + ": " + e + " at "
                        + Arrays.stream(e.getStackTrace())
                                .filter(frame -> frame.getClassName().startsWith("org.trefoil"))
                                .limit(3)
                                .toList());
                System.out.println(faults.get(faults.size() - 1));
            }
        }
        System.out.println("Random batches: " + seen);
        assertThat(faults).isEmpty();
        assertThat(seen.getOrDefault("equal", 0)).isGreaterThan(batches / 2);
        assertThat(seen)
                .containsKeys("BEGINNING FORK", "MIDDLE LINEAGE", "failed safely", "edit followed", "edit stopped");
    }

    private final class Trial {
        private final int seed;
        private final boolean onEngine;
        private final Batch batch;
        private final RandomBatch random;
        private final Map<String, String> parameters;
        private final Set<String> features = new HashSet<>();

        Trial(int seed, boolean onEngine) {
            this.seed = seed;
            this.onEngine = onEngine;
            batch = new Batch(folder.resolve("batch" + seed));
            if (onEngine) {
                batch.useEngine();
            }
            random = new RandomBatch(batch, seed, 4, seed % 5 == 0);
            parameters = seed % 3 == 0 ? Map.of("LIMIT", "5") : Map.of();
        }

        /** Returns what the batch had, what the merge made use of, and how it went. */
        Set<String> run() {
            MergeResult result = Batch.merge(request());
            features.addAll(Batch.rules(result));
            result.matches().forEach(match -> features.add(match.kind() + " " + match.form()));
            random.surroundings().features().forEach(feature -> features.add(feature.name()));
            features.add(result.toRun().size() == 1 ? "one output" : "several outputs");

            String outcome = compare(result, false);
            features.add(outcome);
            if (outcome.equals("equal") && random.surroundings().edit()) {
                features.add("edit " + compare(result, true).replace("equal", "followed"));
            }
            return features;
        }

        private MergeRequest request() {
            Set<Mode> modes = seed % 7 == 0 ? Set.of(Mode.SUBGRAPHS) : seed % 7 == 1 ? Set.of(Mode.SEPARATE) : Set.of();
            return onEngine
                    ? batch.request()
                    : batch.request()
                            .withComponents(seed % 2 == 0 ? Form.STOCK : Form.PLUGIN)
                            .withModes(random.surroundings().has(Feature.FAILING_GRAPH) ? Set.of() : modes);
        }

        /** @param states the targets before the first graph, and after each that succeeds */
        private Optional<TrefoilException> runAll(List<Path> graphs, List<Map<String, String>> states) {
            random.reset();
            states.add(random.targets());
            try {
                for (Path graph : graphs) {
                    batch.run(graph, parameters);
                    states.add(random.targets());
                }
                return Optional.empty();
            } catch (TrefoilException e) {
                assertThat(e.kind()).as(e.getMessage()).isEqualTo(TrefoilException.Kind.RUN_FAILED);
                return Optional.of(e);
            }
        }

        private String compare(MergeResult result, boolean edited) {
            List<Map<String, String>> states = new ArrayList<>();
            boolean batchFails = runAll(batch.files(), states).isPresent();
            Optional<TrefoilException> failure = runAll(result.toRun(), new ArrayList<>());
            Map<String, String> actual = random.targets();
            if (edited
                    && failure.filter(e -> e.toString().contains("Merge its batch again"))
                            .isPresent()) {
                assertWholeOrAsTheyWere(result, actual, states, Set.of());
                return "stopped";
            }
            if (!batchFails) {
                assertThat(failure).isEmpty();
                assertEqual(result, actual, states.get(states.size() - 1));
                return "equal";
            }
            if (failure.isEmpty()) {
                assertThat(Batch.rules(result))
                        .as("the rules that keep bad rows from a stage")
                        .isNotEmpty();
                return "failure avoided";
            }
            assertWholeOrAsTheyWere(result, actual, states, random.targetsOf(states.size() - 1));
            return "failed safely";
        }

        /** Separate outputs do not keep the order of the batch. */
        private void assertWholeOrAsTheyWere(
                MergeResult result, Map<String, String> actual, List<Map<String, String>> states, Set<String> broken) {
            if (!result.request().modes().contains(Mode.SEPARATE)) {
                assertThat(bags(actual, broken))
                        .isIn(states.stream().map(state -> bags(state, broken)).toList());
            }
        }

        private void assertEqual(MergeResult result, Map<String, String> actual, Map<String, String> expected) {
            boolean mayReorder = Batch.rules(result).contains("Reorder joins")
                    || result.merged().originals().stream()
                            .flatMap(graph -> graph.nodes().stream())
                            .anyMatch(node -> node.raw("joinType").equals(Optional.of("fullOuter"))
                                    && node.type().contains("HASH"));
            assertThat(bags(actual, Set.of())).isEqualTo(bags(expected, Set.of()));
            expected.forEach((target, rows) -> {
                if (!mayReorder || random.isOrdered(target)) {
                    assertThat(actual.get(target)).as("the order of " + target).isEqualTo(rows);
                }
            });
        }
    }

    private static Map<String, List<String>> bags(Map<String, String> targets, Set<String> leftOut) {
        return targets.entrySet().stream()
                .filter(target -> !leftOut.contains(target.getKey()))
                .collect(Collectors.toMap(Map.Entry::getKey, target -> Batch.bag(target.getValue())));
    }
}
