package org.trefoil.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.runtime.Histories.tagged;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureTest {
    private static final String UNORDERED = "unordered";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {UNORDERED, ";", "g"})
    void splitsAnyHistoryIntoTheOldAndTheNewRows(String order) throws Exception {
        Random random = new Random(1);
        List<String> old = List.of();
        for (int round = 0; round < 150; round++) {
            List<String> today = Histories.next(old, random, round % 60 < 30 ? 30 : 1);
            List<String> all = capture(order, today);
            assertThat(tagged(all, "=+")).isEqualTo(today);
            assertThat(tagged(all, "=-")).containsExactlyInAnyOrderElementsOf(old);
            if (order.equals(UNORDERED)) {
                assertThat(Collections.disjoint(tagged(all, "+"), tagged(all, "-")))
                        .isTrue();
            } else {
                for (String group : order.equals("g") ? List.of("0", "1", "2") : List.of("")) {
                    checkOrder(of(group, old), of(group, today), of(group, all));
                }
            }
            old = today;
        }
    }

    private static void checkOrder(List<String> old, List<String> today, List<String> all) {
        assertThat(tagged(all, "=-")).isEqualTo(old);
        if (old.stream().allMatch(row -> Collections.frequency(old, row) <= 8)) {
            assertThat(tagged(all, "=")).hasSize(longestCommon(old, today));
        }
    }

    @Test
    void frequentRowsAmongRareOnesStayPreserved() throws Exception {
        List<String> old = IntStream.range(0, 20_000)
                .mapToObj(i -> i % 3 == 0 ? "0|" + i : "0|same")
                .toList();
        capture(";", old);
        List<String> today = new ArrayList<>(old);
        today.subList(15_000, 15_030).clear();
        today.addAll(9000, Collections.nCopies(7, "0|same"));
        today.subList(100, 160).clear();
        List<String> all = capture(";", today);
        assertThat(tagged(all, "=-")).isEqualTo(old);
        assertThat(tagged(all, "+")).hasSize(7);
    }

    @Test
    void aFeedMayDeleteOnlyWhatWasThere() throws Exception {
        feed(List.of("0|a"), List.of(), List.of("0|first load"));
        feed(List.of("0|a"), List.of(), List.of("0|applied already"));
        feed(List.of("0|b"), List.of("0|b", "0|brief"), List.of("0|a", "0|brief"));
        assertThatThrownBy(() -> feed(List.of("0|c"), List.of("0|c"), List.of("0|b", "0|never")))
                .hasMessageContaining("deleted row 2");
    }

    private void feed(List<String> today, List<String> inserts, List<String> deletes) throws Exception {
        MemoryGraph graph = new MemoryGraph(folder);
        graph.run(graph.node(Task.CAPTURE, "unit", "u", "slot", "s", "tag", "t")
                .in(0, "g v", today)
                .in(1, "g v", inserts)
                .in(2, "g v", deletes));
    }

    /** Output 0. Output 1 is checked against it. */
    private List<String> capture(String order, List<String> today) throws Exception {
        MemoryGraph graph = new MemoryGraph(folder);
        // Which outputs are connected is part of the stamp, so the other wiring keeps a state of its own.
        MemoryNode alone = graph.node(Task.CAPTURE, "unit", "alone", "slot", "s", "tag", "t");
        MemoryNode both = graph.node(Task.CAPTURE, "unit", "both", "slot", "s", "tag", "t");
        if (!order.equals(UNORDERED)) {
            alone.attributes.put("orderWithin", order);
            both.attributes.put("orderWithin", order);
        }
        List<String> all = alone.in(0, "g v", today).out(0, "g v t");
        List<String> changes = both.in(0, "g v", today).out(1, "g v t");
        List<String> afterChanges = new ArrayList<>();
        both.out(0, "g v t", row -> afterChanges.add(both.closed.contains(1) ? row : "too early"));
        graph.run(alone, both);
        assertThat(afterChanges).isEqualTo(all);
        assertThat(changes)
                .isEqualTo(all.stream().filter(row -> !row.endsWith("=")).toList());
        return all;
    }

    private static List<String> of(String group, List<String> rows) {
        return rows.stream().filter(row -> row.startsWith(group)).toList();
    }

    private static int longestCommon(List<String> left, List<String> right) {
        int[][] best = new int[left.size() + 1][right.size() + 1];
        for (int i = 0; i < left.size(); i++) {
            for (int j = 0; j < right.size(); j++) {
                best[i + 1][j + 1] =
                        left.get(i).equals(right.get(j)) ? best[i][j] + 1 : Math.max(best[i][j + 1], best[i + 1][j]);
            }
        }
        return best[left.size()][right.size()];
    }
}
