package org.trefoil.incremental;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Random histories of a source. */
final class RandomRows {
    private final Random random;
    private final RandomRecord record;

    RandomRows(long seed, RandomRecord record) {
        this.record = record;
        this.random = new Random(seed);
    }

    /** Gives a source its next rows. Its change files may report a row that came and went. */
    void change(Trial trial, String source, boolean reorder) {
        List<String> rows = new ArrayList<>(trial.rows(source));
        List<String> inserts = new ArrayList<>();
        List<String> deletes = new ArrayList<>();
        for (int i = 0, count = rows.isEmpty() ? random.nextInt(14) : random.nextInt(4); i < count; i++) {
            int choice = trial.rows(source).isEmpty() || rows.isEmpty() ? 0 : random.nextInt(4);
            int place = random.nextInt(rows.size() + (choice == 0 ? 1 : 0));
            if (choice >= 2) {
                deletes.add(rows.remove(place));
            }
            if (choice <= 2) {
                String row = choice == 1 ? rows.get(random.nextInt(rows.size())) : record.row(random);
                inserts.add(row);
                rows.add(place, row);
            }
        }
        if (reorder && rows.size() > 1 && random.nextInt(3) == 0) {
            Collections.swap(rows, random.nextInt(rows.size()), random.nextInt(rows.size()));
        }
        if (!reorder && inserts.stream().anyMatch(row -> deletes.contains(row) && rows.contains(row))) {
            // Deleting a row and inserting it elsewhere is a move, which change files cannot report.
            trial.set(source, trial.rows(source));
            return;
        }
        trial.set(source, rows, inserts, deletes);
    }
}
