package org.trefoil.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Random changes to rows of the record {@code "g v"}. */
final class Histories {
    private Histories() {}

    /** The next day's rows. Few {@code values} make many duplicates. */
    static List<String> next(List<String> rows, Random random, int values) {
        List<String> next = new ArrayList<>(rows);
        for (int changes = rows.isEmpty() ? 40 : random.nextInt(12); changes > 0; changes--) {
            int kind = next.isEmpty() ? 0 : random.nextInt(3);
            String row = kind == 0
                    ? random.nextInt(3) + "|" + random.nextInt(values)
                    : next.remove(random.nextInt(next.size()));
            if (kind != 1) {
                next.add(random.nextInt(next.size() + 1), row);
            }
        }
        switch (random.nextInt(12)) {
            case 0 -> Collections.shuffle(next, random);
            case 1 -> next.clear();
            default -> {}
        }
        return next;
    }

    /** The rows that have one of {@code tags}, without it. */
    static List<String> tagged(List<String> rows, String tags) {
        return rows.stream()
                .filter(row -> tags.indexOf(row.charAt(row.length() - 1)) >= 0)
                .map(row -> row.substring(0, row.length() - 2))
                .toList();
    }
}
