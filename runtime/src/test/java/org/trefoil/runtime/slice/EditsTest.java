package org.trefoil.runtime.slice;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.runtime.Shelves;
import org.trefoil.runtime.layers.Numbers;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.slice.Edits.Edit;

class EditsTest {
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void theEditsTurnTheOldRecordsIntoTodays() throws Exception {
        Shelves.run(folder, shelf -> {
            for (int round = 0; round < 120; round++) {
                long values = round % 2 == 0 ? 1 + round : Long.MAX_VALUE;
                int longest = round % 3 == 0 ? 700 : 4;
                List<Long> old = digests(random.nextInt(3 * longest), values);
                List<Long> today = new ArrayList<>(old);
                for (int count = random.nextInt(5); count > 0; count--) {
                    int start = random.nextInt(today.size() + 1);
                    today.subList(start, Math.min(today.size(), start + random.nextInt(longest)))
                            .clear();
                    today.addAll(random.nextInt(today.size() + 1), digests(random.nextInt(longest), values));
                }
                List<Long> edited = new ArrayList<>();
                int passed = 0;
                for (Edit edit : between(shelf, old, today)) {
                    edited.addAll(old.subList(passed, edit.start()));
                    edited.addAll(today.subList(edited.size(), edited.size() + edit.inserted()));
                    passed = edit.start() + edit.deleted();
                }
                edited.addAll(old.subList(passed, old.size()));
                assertThat(edited).as("round %d", round).isEqualTo(today);
            }
        });
    }

    @Test
    void anEditTakesNoNeighbourWithIt() throws Exception {
        List<Long> old = digests(5000, Long.MAX_VALUE);
        List<Long> today = new ArrayList<>(old);
        today.add(1L);
        today.addAll(4000, digests(900, Long.MAX_VALUE));
        today.subList(1000, 2000).clear();
        today.set(10, 2L);
        today.remove(0);
        Shelves.run(
                folder,
                shelf -> assertThat(between(shelf, old, today))
                        .containsExactly(
                                new Edit(0, 1, 0),
                                new Edit(10, 1, 1),
                                new Edit(1000, 1000, 0),
                                new Edit(4000, 0, 900),
                                new Edit(5000, 0, 1)));
    }

    @Test
    void tooManyNewRecordsEndTheSearch() throws Exception {
        Shelves.run(folder, shelf -> {
            Numbers old = numbers(shelf, List.of(1L, 2L));
            Numbers today = numbers(shelf, List.of(1L, 3L, 4L, 2L));
            assertThat(Edits.between(old, today, 2)).containsExactly(new Edit(1, 0, 2));
            assertThat(Edits.between(old, today, 1)).isNull();
        });
    }

    private List<Long> digests(int count, long values) {
        return random.longs(count, 0, values).boxed().toList();
    }

    private static List<Edit> between(Shelf shelf, List<Long> old, List<Long> today) throws IOException {
        return requireNonNull(Edits.between(numbers(shelf, old), numbers(shelf, today), today.size()));
    }

    private static Numbers numbers(Shelf shelf, List<Long> values) throws IOException {
        Numbers numbers = new Numbers(shelf);
        for (long value : values) {
            numbers.add(value);
        }
        return numbers;
    }
}
