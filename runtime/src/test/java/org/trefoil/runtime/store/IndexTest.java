package org.trefoil.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.runtime.host.Row;

class IndexTest {
    @TempDir
    Path folder;

    @Test
    void rowsWithOneHashStayApart() throws Exception {
        Random random = new Random(5);
        Map<Long, Long> positionOfHash = new HashMap<>();
        int collisions = 0;
        try (Scratch scratch = new Scratch(folder)) {
            Index index = new Index(scratch, new Rows(scratch, Scratch.TEMPORARY));
            for (long position = 0; collisions < 2; position++) {
                Row row = new Row().addInt(random.nextInt()).addInt((int) position);
                CRC32C crc = new CRC32C();
                crc.update(row.data, 0, row.length);
                collisions += positionOfHash.put(crc.getValue(), position) == null ? 0 : 1;
                assertThat(new long[] {index.intern(row), index.find(row)}).containsOnly(position);
            }
        }
    }

    @Test
    void rowsAreReadBackAcrossMappedSegmentsWhileWrittenAndLater() throws Exception {
        try (Scratch scratch = new Scratch(folder)) {
            Rows rows = new Rows(scratch, Scratch.KEPT);
            for (int i = 0; i < 400; i++) {
                rows.add(row(i));
                assertThat(rows.get(i / 2, new Row()).sameAs(row(i / 2))).isTrue();
            }
            StoredFile file = rows.seal();
            assertThat(file.size()).isGreaterThan(1 << 25);
            assertThat(file.isIntactIn(folder, FileTime.fromMillis(0))).isTrue();
            Rows stored = Rows.stored(scratch, folder, file);
            assertThat(stored.size()).isEqualTo(400);
            for (int i = 0; i < 400; i++) {
                assertThat(stored.get(i, new Row()).sameAs(row(i))).isTrue();
            }
        }
    }

    private static Row row(int seed) {
        Row row = new Row();
        row.extend(seed * 499);
        new Random(seed).nextBytes(row.data);
        return row;
    }
}
