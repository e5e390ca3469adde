package org.trefoil.benchmarks;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Random;
import java.util.function.Consumer;

/** A generated file that changes night after night. Its rows are in the order of their ids, with gaps for inserts. */
final class SourceFile {
    private static final int ROWS_A_GAP = 50;
    private static final int ROWS_A_WRITE = 1024;

    private final String name;
    private final Format format;
    private final long firstId;
    private final int[] versions;
    private final BitSet present = new BitSet();
    private int changes;
    private boolean written;

    /** @param header the first line with its end, or empty */
    record Format(Row.Layout layout, String header, Consumer<Row> fields) {}

    SourceFile(String name, int rows, Format format) {
        this(name, rows, format, 1);
    }

    SourceFile(String name, int rows, Format format, long firstId) {
        this.name = name;
        this.format = format;
        this.firstId = firstId;
        versions = new int[ids(rows)];
        for (int row = 0; row < rows; row++) {
            present.set(id(row) - 1);
        }
    }

    /** The id of a row of the first night, in a file whose ids start at 1. */
    static int id(int row) {
        return row + row / ROWS_A_GAP + 1;
    }

    /** How many ids a file takes up. */
    static int ids(int rows) {
        return id(rows);
    }

    int rows() {
        return present.cardinality();
    }

    /** Updates, inserts and deletes in turn, at random places. */
    void change(int count, Random random) {
        for (int i = 0; i < count; i++) {
            int kind = changes++ % 3;
            boolean insert = kind == 1;
            int place;
            do {
                place = random.nextInt(versions.length);
            } while (present.get(place) == insert);
            versions[place]++;
            present.set(place, kind != 2);
            written = false;
        }
    }

    void updateAll() {
        for (int place = 0; place < versions.length; place++) {
            versions[place]++;
        }
        written = false;
    }

    /** Does nothing if no row has changed. Waits for the disk, so that a timed run does not. */
    void write(Path folder, long seed) throws IOException {
        if (written) {
            return;
        }
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Row row = new Row(format.layout(), seed * 31 + name.hashCode());
        try (FileOutputStream out = new FileOutputStream(file.toFile())) {
            out.write(format.header().getBytes(StandardCharsets.UTF_8));
            for (int place = 0; place < versions.length; place++) {
                if (present.get(place)) {
                    row.begin(firstId + place, versions[place]);
                    format.fields().accept(row);
                    row.end();
                }
                if (place % ROWS_A_WRITE == 0 || place == versions.length - 1) {
                    out.write(row.take().getBytes(StandardCharsets.UTF_8));
                }
            }
            out.getFD().sync();
        }
        written = true;
    }
}
