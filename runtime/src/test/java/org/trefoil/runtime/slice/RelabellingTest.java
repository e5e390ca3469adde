package org.trefoil.runtime.slice;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.runtime.Shelves;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.layers.Numbers;
import org.trefoil.runtime.layers.Shelf;
import org.trefoil.runtime.slice.Edits.Edit;

class RelabellingTest {
    @TempDir
    Path folder;

    private record Labelled(int id, String position) {}

    /** A source of 20 records at first, whose labels are checked after each run. */
    private static final class Source {
        private final Shelf shelf;
        private Numbers runs;
        private int nextId = 20;

        Source(Shelf shelf) throws IOException {
            this.shelf = shelf;
            runs = new Numbers(shelf);
            new Run(0, nextId, new int[] {0}).addTo(runs);
        }

        List<Labelled> records() throws IOException {
            List<Labelled> records = new ArrayList<>();
            Run.Reader reader = new Run.Reader(runs);
            for (Run run = reader.next(); run != null; run = reader.next()) {
                for (int i = 0; i < run.count(); i++) {
                    Row position = run.position(i, new Row());
                    records.add(
                            new Labelled(run.id() + i, HexFormat.of().formatHex(position.data, 0, position.length)));
                }
            }
            return records;
        }

        boolean apply(List<Edit> edits) throws IOException {
            List<Labelled> untouched = records();
            Relabelling labels = new Relabelling(runs, nextId, new Numbers(shelf));
            if (!labels.apply(edits, Integer.MAX_VALUE)) {
                return false;
            }
            runs = labels.runs;
            nextId = labels.nextId;
            List<Labelled> today = records();
            for (int i = 1; i < today.size(); i++) {
                String previous = today.get(i - 1).position();
                assertThat(today.get(i).position()).isGreaterThan(previous).doesNotStartWith(previous);
            }
            assertThat(today.stream().map(Labelled::id).distinct().count()).isEqualTo(today.size());
            for (Edit edit :
                    edits.stream().sorted((a, b) -> b.start() - a.start()).toList()) {
                List<Labelled> deleted = untouched.subList(edit.start(), edit.start() + edit.deleted());
                assertThat(deleted).allMatch(record -> labels.staleIds.get(record.id()));
                deleted.clear();
            }
            assertThat(today)
                    .hasSize(untouched.size()
                            + edits.stream().mapToInt(Edit::inserted).sum());
            today.removeIf(record -> labels.staleIds.get(record.id()));
            assertThat(today).isEqualTo(untouched);
            return true;
        }
    }

    @Test
    void untouchedRecordsKeepTheirLabelsAndAllStayInOrder() throws Exception {
        Random random = new Random(1);
        Shelves.run(folder, shelf -> {
            Source source = new Source(shelf);
            for (int round = 0; round < 150; round++) {
                int size = source.records().size();
                List<Edit> edits = new ArrayList<>();
                for (int at = random.nextInt(3); at <= size; at += 1 + random.nextInt(20)) {
                    edits.add(new Edit(at, Math.min(size - at, random.nextInt(4)), random.nextInt(4)));
                    at += edits.get(edits.size() - 1).deleted();
                }
                assertThat(source.apply(edits)).isTrue();
            }
        });
    }

    @Test
    void insertsAtOneSpotKeepLabelsShort() throws Exception {
        List<IntUnaryOperator> spots = List.of(size -> 0, size -> size, size -> 10, size -> size - 10);
        Shelves.run(folder, shelf -> {
            for (IntUnaryOperator spot : spots) {
                Source source = new Source(shelf);
                for (int size = 20; size < 100; size += 2) {
                    assertThat(source.apply(List.of(new Edit(spot.applyAsInt(size), 0, 2))))
                            .isTrue();
                }
                assertThat(source.records())
                        .allMatch(record -> record.position().length() <= 4 * Integer.BYTES);
            }
        });
    }

    @Test
    void labelsRunOutWhereEachInsertSplitsTheLast() throws Exception {
        Shelves.run(folder, shelf -> {
            Source source = new Source(shelf);
            for (int depth = 1; depth < 16; depth++) {
                assertThat(source.apply(List.of(new Edit(depth, 0, 2)))).isTrue();
            }
            assertThat(source.apply(List.of(new Edit(16, 0, 2)))).isFalse();
        });
    }

    @Test
    void idsAndNumbersDoNotOverflow() throws Exception {
        assertThat(Run.between(new Run(0, 1, new int[] {Run.LARGEST - 1}), null, 1, 2))
                .isNull();
        assertThat(Run.between(null, new Run(0, 1, new int[] {1 - Run.LARGEST}), 1, 2))
                .isNull();
        Shelves.run(
                folder,
                shelf -> assertThat(new Relabelling(new Numbers(shelf), 8, new Numbers(shelf))
                                .apply(List.of(new Edit(0, 0, 3)), 10))
                        .isFalse());
    }
}
