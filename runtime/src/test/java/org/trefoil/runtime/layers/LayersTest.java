package org.trefoil.runtime.layers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.runtime.Shelves;
import org.trefoil.runtime.host.Row;

/** Layers behave like a sorted list. */
class LayersTest {
    private static final Comparator<Entry> IN_ORDER = Comparator.comparingInt(Entry::position);

    private final Random random = new Random(1);
    private final List<Entry> model = new ArrayList<>();

    @TempDir
    Path folder;

    private record Entry(int slice, int key, int position, String content) {}

    @Test
    void manySmallRunsLeaveFewFiles() throws Exception {
        run(slices(600, 600), false);
        for (int night = 0; night < 40; night++) {
            run(slices(night % 10 == 9 ? 200 : random.nextInt(6), 700), night == 30);
            try (Stream<Path> files = Files.list(folder.resolve("state"))) {
                assertThat(files.count()).isLessThan(12);
            }
        }
    }

    @Test
    void layersOfSeveralChunksTakeTurns() throws Exception {
        BitSet all = new BitSet();
        all.set(0, 50_000);
        run(all, false);
        assertThat(model.size()).isGreaterThan(ChunkBuilder.MOST_ENTRIES);
        run(slices(300, 50_000), false);
        run(slices(8000, 50_000), false);
        run(new BitSet(), false);
    }

    private BitSet slices(int count, int among) {
        BitSet slices = new BitSet();
        random.ints(count, 0, among).forEach(slices::set);
        return slices;
    }

    /** Replaces the entries of some slices. Those of one slice share a position. */
    private void run(BitSet stale, boolean clear) throws IOException, InterruptedException {
        List<Entry> fresh = new ArrayList<>();
        stale.stream().forEach(slice -> {
            int position = random.nextInt(1 << 14) << 16 | slice;
            for (int count = random.nextInt(4); count > 0; count--) {
                fresh.add(new Entry(slice, random.nextInt(20), position, "x".repeat(random.nextInt(3) * count)));
            }
        });
        fresh.sort(IN_ORDER);
        List<Entry> gone =
                model.stream().filter(entry -> stale.get(entry.slice())).toList();
        model.removeIf(entry -> clear || stale.get(entry.slice()));
        model.addAll(fresh);
        model.sort(IN_ORDER);
        BitSet keys = slices(3, 20);
        Shelves.run(folder, shelf -> {
            Layers layers = new Layers(shelf, "rows");
            for (Entry entry : fresh) {
                byte[] content = entry.content().getBytes(UTF_8);
                Row position = new Row().addInt(entry.position());
                layers.add(entry.slice(), entry.key(), position, new Row().add(content, 0, content.length));
            }
            List<Entry> shown = new ArrayList<>();
            if (clear) {
                layers.clear();
            } else {
                layers.remove(stale, into(shown));
                shown.sort(IN_ORDER);
                assertThat(shown).isEqualTo(gone);
                assertThat(layers.isChanged()).isEqualTo(!gone.isEmpty() || !fresh.isEmpty());
            }
            layers.added(into(shown));
            assertThat(shown).isEqualTo(fresh);
            layers.each(null, into(shown));
            assertThat(shown).isEqualTo(model);
            layers.each(keys, into(shown));
            assertThat(shown)
                    .isEqualTo(model.stream()
                            .filter(entry -> keys.get(entry.key()))
                            .toList());
            layers.keep();
        });
    }

    /** Empties the list first. */
    private static Layers.Entries into(List<Entry> entries) {
        entries.clear();
        Row row = new Row();
        return (chunk, entry) -> {
            int position = chunk.position(entry, row).intAt(0);
            chunk.content(entry, row);
            entries.add(new Entry(
                    chunk.slice(entry), chunk.key(entry), position, new String(row.data, 0, row.length, UTF_8)));
        };
    }
}
