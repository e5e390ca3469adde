package org.trefoil.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaintainTest {
    @TempDir
    Path folder;

    @Test
    void givesSurvivorsThenInsertionsForAnyChanges() throws Exception {
        Random random = new Random(2);
        List<String> expected = new ArrayList<>();
        for (int round = 0; round < 150; round++) {
            List<String> changes = new ArrayList<>(List.of("=|ignored"));
            random.ints(random.nextInt(6), 0, 8).forEach(value -> changes.add("+|" + value));
            changes.subList(1, changes.size()).forEach(change -> expected.add(change.substring(2)));
            List<String> candidates = new ArrayList<>(expected);
            Collections.shuffle(candidates, random);
            for (String row : candidates.subList(0, Math.min(candidates.size(), random.nextInt(5)))) {
                expected.remove(row);
                changes.add(random.nextInt(changes.size() + 1), "-|" + row);
            }
            assertThat(maintain(changes)).isEqualTo(expected);
        }
    }

    @Test
    void aGroupReplacedWholeTakesTheOrderOfItsInsertions() throws Exception {
        maintain(List.of("+|a", "+|b", "+|c"));
        assertThat(maintain(List.of("+|b", "-|a", "+|a", "-|b"))).containsExactly("c", "b", "a");
    }

    @Test
    void aDeletionThatMatchesNothingFailsOnceAndThenLoadsInFull() throws Exception {
        maintain(List.of("+|a"));
        assertThatThrownBy(() -> maintain(List.of("-|a", "-|a"))).hasMessageContaining("run the graph again");
        assertThat(maintain(List.of("+|b"))).containsExactly("b");
    }

    @Test
    void refusesAnUnknownTag() {
        assertThatThrownBy(() -> maintain(List.of("u|a"))).hasMessageContaining("Attribute tag");
    }

    private List<String> maintain(List<String> changes) throws Exception {
        MemoryGraph graph = new MemoryGraph(folder);
        MemoryNode node = graph.node(Task.MAINTAIN, "unit", "u", "slot", "s", "tag", "t");
        List<String> result = node.in(0, "t v", changes).out(0, "v");
        graph.run(node);
        return result;
    }
}
