package org.trefoil.verify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Changes the rows of one source at random. New values come from the same column of the user's rows, so they are of the
 * right type and still meet their join partners.
 */
final class RowEditor {
    private static final int ROWS_PER_CHANGE = 10;
    private static final int FEWEST_CHANGES = 3;
    private static final int MOST_CHANGES = 1000;
    private static final int TRIES_FOR_NEW_VALUE = 20;

    private final List<List<String>> samples;
    private final List<String> blank;
    private final List<Integer> unique;
    private final List<List<Integer>> keys;
    private final boolean onlyAppends;
    private final Random random;

    /**
     * @param blank a row of empty fields; rows of another width are malformed
     * @param declaredKeys the columns of each key that must stay one
     * @param keepUnique whether each column without repeats must stay so too
     */
    RowEditor(
            List<List<String>> rows,
            List<String> blank,
            List<List<Integer>> declaredKeys,
            boolean keepUnique,
            boolean onlyAppends,
            Random random) {
        this.samples = rows.stream().filter(row -> row.size() == blank.size()).toList();
        this.blank = blank;
        this.onlyAppends = onlyAppends;
        this.random = random;
        unique = IntStream.range(0, blank.size())
                .filter(column -> values(samples, column).size() == samples.size())
                .boxed()
                .toList();
        keys = new ArrayList<>(declaredKeys);
        if (keepUnique) {
            unique.stream().limit(1).map(List::of).forEach(keys::add);
        }
    }

    List<List<String>> apply(Edit edit, List<List<String>> before) {
        if (samples.isEmpty()) {
            return before;
        }
        List<List<String>> rows = new ArrayList<>(before);
        int most = Math.min(MOST_CHANGES, Math.max(FEWEST_CHANGES, before.size() / ROWS_PER_CHANGE));
        for (Edit part : edit.parts()) {
            if (onlyAppends && part != Edit.INSERTS && part != Edit.DUPLICATES) {
                continue;
            }
            List<Set<String>> taken =
                    unique.stream().map(column -> values(rows, column)).toList();
            for (int left = 1 + random.nextInt(most); left > 0; left--) {
                change(part, rows, taken);
            }
        }
        for (List<Integer> key : keys) {
            Set<List<String>> seen = new HashSet<>();
            rows.removeIf(row -> row.size() == blank.size()
                    && !seen.add(key.stream().map(row::get).toList()));
        }
        return rows;
    }

    private void change(Edit edit, List<List<String>> rows, List<Set<String>> taken) {
        if (edit == Edit.INSERTS) {
            insert(rows, newRow(taken));
        } else if (!rows.isEmpty()) {
            int index = random.nextInt(rows.size());
            int column = random.nextInt(blank.size());
            switch (edit) {
                case DELETES -> rows.remove(index);
                case UPDATES -> rows.set(index, with(rows.get(index), column, value(column, taken)));
                case EMPTY_FIELDS -> rows.set(index, with(rows.get(index), column, blank.get(column)));
                case REORDERINGS -> Collections.swap(rows, index, random.nextInt(rows.size()));
                case DUPLICATES -> {
                    // Half are near copies, which tell the first row of a key from the last.
                    List<String> row = rows.get(index);
                    insert(rows, random.nextBoolean() ? row : with(row, column, sample().get(column)));
                }
                default -> {}
            }
        }
    }

    private void insert(List<List<String>> rows, List<String> row) {
        rows.add(onlyAppends ? rows.size() : random.nextInt(rows.size() + 1), row);
    }

    private List<String> newRow(List<Set<String>> taken) {
        List<String> row = new ArrayList<>();
        IntStream.range(0, blank.size()).forEach(column -> row.add(value(column, taken)));
        return row;
    }

    /** In a column without repeats: a deleted value, or one with other digits, where there is such. */
    private String value(int column, List<Set<String>> taken) {
        int index = unique.indexOf(column);
        String value = sample().get(column);
        for (int tries = 0; index >= 0 && value != null && tries < TRIES_FOR_NEW_VALUE; tries++) {
            if (taken.get(index).add(value)) {
                return value;
            }
            value = sample().get(column);
            value = value != null && tries > TRIES_FOR_NEW_VALUE / 2 ? withOtherDigits(value) : value;
        }
        return value;
    }

    /** Changes only a text with one number in it, which is no date. */
    private String withOtherDigits(String value) {
        if (!value.matches("\\D*\\d{1,9}\\D*")) {
            return value;
        }
        StringBuilder other = new StringBuilder();
        value.chars().forEach(c -> other.append(c >= '0' && c <= '9' ? (char) ('1' + random.nextInt(9)) : (char) c));
        return other.toString();
    }

    private List<String> with(List<String> row, int column, String value) {
        List<String> changed = new ArrayList<>(row);
        if (row.size() == blank.size()) {
            changed.set(column, value);
        }
        return changed;
    }

    private List<String> sample() {
        return samples.get(random.nextInt(samples.size()));
    }

    private Set<String> values(List<List<String>> rows, int column) {
        Set<String> values = new HashSet<>();
        rows.stream().filter(row -> row.size() == blank.size()).forEach(row -> values.add(row.get(column)));
        return values;
    }
}
