package org.trefoil.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.runtime.dispatch.Tasks;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TasksTest {
    @TempDir
    Path folder;

    private MemoryNode node(Task task, String... attributes) {
        return new MemoryGraph(folder).node(task, attributes);
    }

    @Test
    void forkGivesEachOutputItsFields() throws Exception {
        MemoryNode fork = node(Task.FORK).in(0, "a b", List.of("1|2"));
        List<List<String>> outputs = List.of(fork.out(0, "a b"), fork.out(1, "b"));
        Tasks.run(fork, folder);
        assertThat(outputs).containsExactly(List.of("1|2"), List.of("2"));
    }

    @Test
    void semijoinPassesARowOnceIfItMeetsAnySet() throws Exception {
        assertThat(semijoin()).containsExactly("x|1.50|=", "y|1.5|=", "x|2|=");
        assertThat(semijoin("nullsMatch", "true")).containsExactly("x|1.50|=", "y|1.5|=", "|2|=", "x|2|=");
        assertThat(semijoin("tag", "t")).containsExactly("x|1.50|=", "y|1.5|=", "z|3|-", "x|2|=");
    }

    private List<String> semijoin(String... attributes) throws Exception {
        List<String> rows = List.of("x|1.50|=", "y|1.5|=", "|2|=", "z|3|-", "x|2|=");
        MemoryNode node = node(Task.SEMIJOIN, attributes)
                .in(0, "a d:decimal(30,2) t", rows)
                .in(1, "other k", List.of("1|x", "2|x", "3|"))
                .in(2, "d:decimal(30,2)", List.of("1.500"));
        node.attributes.put("key", "$a=$1.k;#d");
        List<String> passed = node.out(0, "a d:decimal(30,2) t");
        List<String> others = node.out(1, "a d:decimal(30,2) t");
        Tasks.run(node, folder);
        assertThat(others)
                .isEqualTo(rows.stream().filter(row -> !passed.contains(row)).toList());
        return passed;
    }

    @Test
    void keysComeOnceFromAllInputs() throws Exception {
        MemoryNode node = node(Task.KEYS, "key", "a#c")
                .in(0, "a b", List.of("1|x", "2|x", "1|y"))
                .in(1, "b c", List.of("x|2", "x|3"));
        List<String> keys = node.out(0, "key");
        Tasks.run(node, folder);
        assertThat(keys).containsExactly("1", "2", "3");
    }

    @Test
    void netCountsDuplicatesAndComparesDecimalsByValue() throws Exception {
        MemoryNode node = node(Task.NET, "tag", "t")
                .in(0, "d:decimal(30,2)", List.of("1.50", "2", "2", "2", "3"))
                .in(1, "d:decimal(30,2)", List.of("1.5", "2", "4", "4"));
        List<String> tagged = node.out(0, "d:decimal(30,2) t");
        Tasks.run(node, folder);
        assertThat(tagged).containsExactly("2|+", "2|+", "3|+", "4|-", "4|-");

        MemoryNode split = node(Task.NET, "tag", "t").in(0, "v t", List.of("a|=", "a|-", "b|+", "c|-", "c|+"));
        List<List<String>> outputs = List.of(split.out(0, "v"), split.out(1, "v"));
        Tasks.run(split, folder);
        assertThat(outputs).containsExactly(List.of("b"), List.of("a"));
    }

    @Test
    void markTakesEachInsertedRowOutOnce() throws Exception {
        MemoryNode node = node(Task.MARK, "tag", "t")
                .in(0, "v", List.of("a", "a", "b", "c"))
                .in(1, "v t", List.of("a|+", "b|-", "z|+"));
        List<String> marked = node.out(0, "v t");
        Tasks.run(node, folder);
        assertThat(marked).containsExactly("a|+", "b|-", "z|+", "a|=", "b|=", "c|=");
    }

    @Test
    void lineageDoesNotWaitForASilentInput() throws Exception {
        CompletableFuture<List<String>> late = new CompletableFuture<>();
        List<String> pooled = new ArrayList<>();
        MemoryNode node = node(Task.LINEAGE, "field", "from")
                .in(0, "v", () -> late.join().iterator())
                .in(1, "v", List.of("early"))
                .out(0, "v from:integer", row -> {
                    pooled.add(row);
                    late.complete(List.of("late"));
                });
        Tasks.run(node, folder);
        assertThat(pooled).containsExactly("early|1", "late|0");
    }

    @Test
    void mergeSpillsForABlockedConsumerAndServesTheOthers() throws Exception {
        List<String> values =
                IntStream.range(0, 100_000).mapToObj(i -> "value number " + i).toList();
        List<String> pooled = new ArrayList<>();
        values.forEach(value -> pooled.add(value + "|0"));
        pooled.add("last|1");
        CompletableFuture<String> served = new CompletableFuture<>();
        List<String> delayed = new ArrayList<>();
        MemoryNode node = node(Task.MERGE, "field", "from")
                .in(0, "v from:integer", pooled)
                .out(0, "v", row -> delayed.add(served.join().equals("last") ? row : "wrong"))
                .out(1, "v", served::complete);
        Tasks.run(node, folder);
        assertThat(delayed).isEqualTo(values);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void mergeRefusesALineageWithoutAnOutput() {
        MemoryNode node = node(Task.MERGE, "field", "from").in(0, "v from:integer", List.of("a|1"));
        node.out(0, "v");
        assertThatThrownBy(() -> Tasks.run(node, folder)).hasMessageContaining("lineage 1");
    }

    @Test
    void theCheckNamesTheAttribute() {
        assertThat(List.of(
                        blamed(Task.MERGE, "field", "v"),
                        blamed(Task.LINEAGE, "field", "missing"),
                        blamed(Task.MAINTAIN, "slot", "s", "tag", "v"),
                        blamed(Task.MAINTAIN, "unit", "u", "slot", "s"),
                        blamed(Task.CAPTURE, "unit", "u", "slot", "s", "orderWithin", "missing"),
                        blamed(Task.PROBE, "unit", "u", "slot", "s", "key", "v", "lanes", "many"),
                        blamed(Task.FILL, "unit", "u", "slot", "s", "copies", "v"),
                        blamed(Task.FILL, "unit", "u", "slot", "s")))
                .containsExactly("field", "field", "unit", "tag", "orderWithin", "lanes", "copies", "slot");
    }

    private String blamed(Task task, String... attributes) {
        MemoryGraph graph = new MemoryGraph(folder);
        graph.node(Task.OPEN);
        MemoryNode node = graph.node(task, attributes).in(0, "v", List.of());
        node.out(0, "v");
        try {
            Tasks.check(node);
            return "nothing";
        } catch (TaskException e) {
            return String.valueOf(e.attribute());
        }
    }
}
