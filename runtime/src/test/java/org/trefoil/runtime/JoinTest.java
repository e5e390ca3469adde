package org.trefoil.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.runtime.dispatch.Tasks;

class JoinTest {
    @TempDir
    Path folder;

    private MemoryNode node(String... attributes) {
        return new MemoryGraph(folder).node(Task.JOIN, attributes);
    }

    @Test
    void theLastSlaveVariesFastestAndNullKeysNeverMatch() throws Exception {
        assertThat(twoSlaves("false", "true"))
                .containsExactly(List.of("1|a||x", "1|a||y", "1|b||x", "1|b||y"), List.of("2", "", "3"));
        assertThat(twoSlaves("false", "false")).containsExactly(List.of("1|a||x"), List.of("2", "", "3"));
        assertThat(twoSlaves("true", "false")).containsExactly(List.of("1|a||x", "2|c||", "|||", "3|||z"), List.of());
    }

    private List<List<String>> twoSlaves(String outer, String duplicates) throws Exception {
        MemoryNode node = node("key", "k#k", "leftOuterJoin", outer, "slaveDuplicates", duplicates)
                .in(0, "k", List.of("1", "2", "", "3"))
                .in(1, "k v", List.of("1|a", "2|c", "|n", "1|b"))
                .in(2, "v k", List.of("x|1", "n|", "y|1", "z|3"));
        node.attributes.put("copies", "k=0.k;first=1.v;second=2.v");
        List<List<String>> outputs = List.of(node.out(0, "k first unset second"), node.out(1, "k"));
        Tasks.run(node, folder);
        return outputs;
    }

    @Test
    void aPreservedDriverMeetsTheOldAndTheNewWinner() throws Exception {
        MemoryNode node = node("key", "k", "copies", "k=0.k;v=1.v", "tag", "t")
                .in(0, "k t", List.of("1|=", "2|=", "2|+", "3|="))
                .in(1, "k v t", List.of("1|new|+", "1|old|=", "2|same|=", "3|gone|-"));
        List<List<String>> outputs = List.of(node.out(0, "k v t"), node.out(1, "k t"));
        Tasks.run(node, folder);
        assertThat(outputs)
                .containsExactly(List.of("1|old|-", "1|new|+", "2|same|=", "2|same|+", "3|gone|-"), List.of("3|+"));
    }

    @Test
    void slavesThatSpillAreFoundInAnyOrder() throws Exception {
        int keys = 40_000;
        List<Integer> drivers =
                IntStream.range(0, keys).mapToObj(i -> i * 7919 % keys).toList();
        MemoryNode node = node("key", "k", "copies", "v=1.v", "slaveDuplicates", "true")
                .in(0, "k", drivers.stream().map(String::valueOf).toList())
                .in(
                        1,
                        "k v",
                        IntStream.range(0, 2 * keys)
                                .mapToObj(i -> i % keys + "|" + i)
                                .toList());
        List<String> joined = node.out(0, "v");
        Tasks.run(node, folder);
        assertThat(joined)
                .isEqualTo(drivers.stream()
                        .flatMap(key -> List.of("" + key, "" + (key + keys)).stream())
                        .toList());
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aCopyFromNoInputIsRefusedByName() {
        MemoryNode node =
                node("key", "k", "copies", "k=2.k").in(0, "k", List.of()).in(1, "k", List.of());
        node.out(0, "k");
        assertThatThrownBy(() -> Tasks.check(node)).hasMessageContaining("Attribute copies: write k=2.k as");
    }
}
