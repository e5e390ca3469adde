package org.trefoil.incremental.slice;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The history of one source. */
final class RandomEdits {
    private final Random random;
    private final Columns columns;
    private final int size;
    private final List<String> rows = new ArrayList<>();

    RandomEdits(Random random, Columns columns, int size) {
        this.random = random;
        this.columns = columns;
        this.size = size;
    }

    List<String> next() {
        if (rows.isEmpty()) {
            rows.addAll(fresh(size));
            return rows;
        }
        switch (random.nextInt(24)) {
            case 0 -> rows.clear();
            case 1 -> rows.replaceAll(row -> random.nextInt(4) > 0 ? row() : row);
            case 2 -> rows.replaceAll(row -> random.nextInt(4) == 0 ? row() : row);
            case 3 -> Collections.rotate(rows, random.nextInt(rows.size()));
            case 4 -> rows.removeIf(row -> random.nextInt(3) == 0);
            case 5 -> rows.addAll(random.nextInt(rows.size()), fresh(size / 3));
            case 6, 7, 8, 9, 10, 11 -> {}
            default -> {
                for (int count = 1 + random.nextInt(5); count > 0 && !rows.isEmpty(); count--) {
                    edit(random.nextInt(3) == 0 ? 0 : random.nextInt(rows.size()));
                }
            }
        }
        return rows;
    }

    private void edit(int at) {
        switch (random.nextInt(8)) {
            case 0 -> rows.addAll(at, fresh(1 + random.nextInt(3)));
            case 1 -> rows.add(row());
            case 2 -> rows.remove(at);
            case 3 -> rows.remove(rows.size() - 1);
            case 4 -> rows.add(at, rows.get(random.nextBoolean() ? at : random.nextInt(rows.size())));
            case 5 -> rows.add(random.nextInt(rows.size()), rows.remove(at));
            default -> {
                String[] fields = rows.get(at).split("\\|", -1);
                int field = random.nextInt(fields.length);
                fields[field] = row().split("\\|", -1)[field];
                rows.set(at, String.join("|", fields));
            }
        }
    }

    private List<String> fresh(int count) {
        return Stream.generate(this::row).limit(count).toList();
    }

    private String row() {
        return columns.row(1 + size / 8);
    }
}
