package org.trefoil.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The step reads v and copies g. It has two outputs, and when numbered gives 0 to 2 rows on each. */
class CacheTest {
    private static final List<String> RESULTS = List.of("upper copy twice", "copy");

    @TempDir
    Path folder;

    private final List<String> computed = new ArrayList<>();
    private final List<List<String>> lastSent = new ArrayList<>();
    private boolean standby;

    @ParameterizedTest
    @CsvSource({"false,1", "true,1", "false,3", "true,3"})
    void answersAsTheStepWouldAndComputesOnlyNewKeys(boolean numbered, int lanes) throws Exception {
        Random random = new Random(3);
        List<String> rows = new ArrayList<>();
        random.ints(600, 0, 500).forEach(value -> rows.add(value % 3 + "|" + value));
        Set<String> cached = new HashSet<>();
        List<String> today = rows;
        for (int round = 0; round < 40; round++) {
            computed.clear();
            List<List<String>> results = run(today, numbered, lanes, false, Function.identity());
            List<String> keys =
                    today.stream().map(row -> row.substring(2)).distinct().toList();
            assertThat(computed)
                    .containsExactlyInAnyOrderElementsOf(
                            keys.stream().filter(key -> !cached.contains(key)).toList());
            assertThat(results).containsExactly(step(today, 0, numbered), step(today, 1, numbered));
            cached.clear();
            cached.addAll(keys);
            today = Histories.next(today, random, 50);
        }
    }

    @ParameterizedTest
    @CsvSource({"false,1", "true,1", "false,2", "true,2"})
    void aBypassedCachePassesEveryRow(boolean numbered, int lanes) throws Exception {
        List<String> rows = List.of("0|1", "1|1", "2|5");
        assertThat(run(rows, numbered, lanes, true, Function.identity()))
                .containsExactly(step(rows, 0, numbered), step(rows, 1, numbered));
        assertThat(computed).containsExactly("1", "1", "5");
    }

    @Test
    void bypassPortsNeitherCostTheStateNorLetRowsIntoTheLanes() throws Exception {
        List<String> rows = List.of("0|1", "1|1", "2|5");
        run(rows, false, 2, false, Function.identity());
        computed.clear();
        standby = true;

        run(rows, false, 2, false, Function.identity());
        assertThat(computed).isEmpty();
        assertThat(run(rows, false, 2, true, Function.identity()))
                .containsExactly(step(rows, 0, false), step(rows, 1, false));
        assertThat(lastSent).containsExactly(List.of(), List.of(), rows);
    }

    @Test
    void aStepThatDropsARowOrSpoilsItsNumberIsAnError() {
        List<String> rows = List.of("0|1", "0|2");
        assertThatThrownBy(() -> run(rows, false, 1, false, given -> given.subList(1, 2)))
                .hasMessageContaining("got 2 row(s) but gave 1");
        assertThatThrownBy(() -> run(rows, true, 1, false, given -> List.of(given.get(1), given.get(0))))
                .hasMessageContaining("Attribute number");
    }

    private List<List<String>> run(
            List<String> rows, boolean numbered, int lanes, boolean stale, Function<List<String>, List<String>> fault)
            throws Exception {
        MemoryGraph graph = new MemoryGraph(folder);
        String[] shared = {"unit", "u", "slot", "s", "lanes", "" + lanes, "number", numbered ? "n" : ""};
        MemoryNode probe = graph.node(Task.PROBE, shared).in(0, "g v", rows);
        MemoryNode fill = graph.node(Task.FILL, shared);
        probe.attributes.put("key", "v");
        fill.attributes.put("copies", "copy=g#copy=g");
        if (stale) {
            probe.attributes.put("pinDigest1", Digest.ofText("gone"));
        }
        lastSent.clear();
        for (int lane = 0; lane < lanes + (numbered || standby ? 1 : 0); lane++) {
            String number = numbered && lane < lanes ? " n:long" : "";
            List<String> misses = probe.out(lane, "g v" + number);
            lastSent.add(misses);
            for (int i = 0; i < 2; i++) {
                int port = i;
                fill.in(
                        lane * 2 + port,
                        RESULTS.get(port) + number,
                        () -> step(misses.isEmpty() ? misses : fault.apply(misses), port, numbered)
                                .iterator());
            }
        }
        List<List<String>> results = List.of(fill.out(0, RESULTS.get(0)), fill.out(1, RESULTS.get(1)));
        graph.run(probe, fill);
        lastSent.forEach(misses -> misses.forEach(row -> computed.add(row.split("\\|", -1)[1])));
        return results;
    }

    private static List<String> step(List<String> rows, int port, boolean anyCount) {
        List<String> results = new ArrayList<>();
        for (String row : rows) {
            String[] in = row.split("\\|", -1);
            int value = Integer.parseInt(in[1]);
            String result = port == 0 ? "V" + value + "|" + in[0] + "|" + 2 * value : in[0];
            results.addAll(Collections.nCopies(
                    anyCount ? (value + port) % 3 : 1, in.length > 2 ? result + "|" + in[2] : result));
        }
        return results;
    }
}
