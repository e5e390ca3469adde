package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.RandomJob.Kind;
import org.trefoil.runner.Engine;

/** Compares the graphs derived from one random job with it, over a random history. A job that fails itself is skipped. */
final class RandomTrial {
    private static final int ROUNDS = 4;

    private final Path folder;
    private final Kind kind;
    private final RandomRecord record;
    private final JobGraph job;
    private final RandomJob shape;
    private final Trial trial;
    private final RandomRows rows;

    RandomTrial(long seed, Kind kind, Engine engine, Path folder) {
        record = new RandomRecord(seed);
        this.folder = folder;
        this.kind = kind;
        job = new JobGraph(record);
        shape = new RandomJob(job, seed, kind, record.fields().get(4));
        trial = new Trial(job, folder, engine);
        rows = new RandomRows(seed, record);
    }

    void withState(List<Strategy> strategies, Form form) {
        strategies.forEach(strategy -> trial.derive(strategy.text(), strategy, form, false));
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, List<String>> expected = nextRound(true);
            for (Strategy strategy : strategies) {
                Map<String, List<String>> actual = trial.run(strategy.text());
                String what = strategy + " in round " + round + " in " + folder;
                assertThat(Trial.asBags(actual)).as(what).isEqualTo(Trial.asBags(expected));
                assertThat(inPromisedOrder(actual, strategy)).as(what).isEqualTo(inPromisedOrder(expected, strategy));
                assertThat(trial.log().contains("full load") && round > 0)
                        .as("%s loads in full: %s", what, trial.log())
                        .isFalse();
            }
        }
    }

    /** All rows where the strategy keeps every byte, and else the sort keys of sorted targets. */
    private List<String> inPromisedOrder(Map<String, List<String>> targets, Strategy strategy) {
        List<String> ordered = new ArrayList<>();
        new TreeMap<>(targets).forEach((target, lines) -> {
            List<Integer> key = shape.sortedBy().getOrDefault(target, List.of());
            lines.forEach(line -> key.forEach(column -> ordered.add(line.split("\\|", -1)[column])));
            if (!strategy.derivesEverywhere() && !shape.unordered().contains(target)) {
                ordered.addAll(lines);
            }
        });
        return ordered;
    }

    void withChangeFiles(List<Strategy> strategies, Form form) {
        Map<Strategy, Derived> running = new EnumMap<>(Strategy.class);
        strategies.forEach(strategy -> running.put(strategy, trial.derive(strategy.text(), strategy, form, true)));
        if (kind == Kind.ORDER_FREE && record.isNullable() && !record.hasBytes()) {
            Derived magic = Objects.requireNonNull(running.get(Strategy.MAGIC));
            assertThat(magic.stateDirectory())
                    .as("%s in %s", magic.decisions(), folder)
                    .isEmpty();
        }
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, List<String>> expected = Trial.asBags(nextRound(false));
            for (Strategy strategy : List.copyOf(running.keySet())) {
                try {
                    assertThat(Trial.asBags(trial.apply(strategy.text())))
                            .as("%s in round %d in %s", strategy, round, folder)
                            .isEqualTo(expected);
                } catch (TrefoilException e) {
                    assertThat(kind).as("%s in %s", e.getMessage(), folder).isNotEqualTo(Kind.ORDER_FREE);
                    assertThat(e).as("in %s", folder).hasMessageContaining("the result depends on their order");
                    running.remove(strategy);
                }
            }
        }
        if (running.isEmpty()) {
            abort("The change files do not tell the order of the rows.");
        }
    }

    /** Changes the sources, and gives what the original makes of them. */
    private Map<String, List<String>> nextRound(boolean reorder) {
        job.sources().forEach(source -> rows.change(trial, source, reorder));
        job.tables().forEach(table -> rows.change(trial, table, true));
        try {
            return trial.full();
        } catch (TrefoilException e) {
            return abort("The original fails: " + e.getMessage());
        }
    }
}
