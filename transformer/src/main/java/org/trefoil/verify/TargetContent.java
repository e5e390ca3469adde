package org.trefoil.verify;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.runner.file.FlatText;
import org.trefoil.verify.Verdict.Difference;

/**
 * What a target holds.
 *
 * @param rows one of another width than {@code columns} could not be cut into fields
 * @param separator what stands between fields when a row is shown
 * @param bytes of a file, one for each character, as long as the rows are just those that it holds
 */
record TargetContent(List<String> columns, List<List<String>> rows, String separator, Optional<String> bytes) {
    private static final int SHOWN_ROWS = 10;
    private static final int SHOWN_CHARACTERS = 300;

    static TargetContent of(byte[] file, Optional<FlatText> cut) {
        String text = new String(file, StandardCharsets.ISO_8859_1);
        if (cut.isEmpty()) {
            return new TargetContent(
                    List.of(), Stream.of(text.split("(?<=\n)", 0)).map(List::of).toList(), "", Optional.of(text));
        }
        List<List<String>> rows = new ArrayList<>(cut.get().rows());
        if (!cut.get().tail().isEmpty()) {
            rows.add(List.of(cut.get().tail()));
        }
        return new TargetContent(cut.get().fields(), rows, "", Optional.of(text));
    }

    TargetContent with(List<List<String>> otherRows) {
        return new TargetContent(columns, otherRows, separator, Optional.empty());
    }

    /** With some columns blanked. */
    TargetContent without(Set<String> ignored) {
        if (ignored.isEmpty()) {
            return this;
        }
        return with(rows.stream()
                .map(row -> row.size() != columns.size()
                        ? row
                        : IntStream.range(0, row.size())
                                .mapToObj(i -> ignored.contains(columns.get(i)) ? "<ignored>" : row.get(i))
                                .toList())
                .toList());
    }

    /** The values of some columns, row by row. */
    List<List<String>> values(List<String> wanted) {
        List<Integer> positions = wanted.stream().map(columns::indexOf).toList();
        return rows.stream()
                .filter(row -> row.size() == columns.size())
                .map(row -> positions.stream().map(row::get).toList())
                .toList();
    }

    /** How the rows of another differ from these, order aside. */
    Optional<Difference> differenceAsBags(String target, TargetContent actual) {
        List<List<String>> missing = Bags.minus(rows, actual.rows);
        List<List<String>> extra = Bags.minus(actual.rows, rows);
        if (missing.isEmpty() && extra.isEmpty()) {
            return Optional.empty();
        }
        String problem = "has other rows: " + missing.size() + " missing, " + extra.size() + " extra";
        return Optional.of(new Difference(target, problem, shown(missing), shown(extra)));
    }

    /** @param key the columns that must agree row by row; all if there are none */
    Optional<Difference> differenceInOrder(String target, TargetContent actual, List<String> key) {
        List<List<String>> mine = key.isEmpty() ? rows : values(key);
        List<List<String>> theirs = key.isEmpty() ? actual.rows : actual.values(key);
        return IntStream.range(0, mine.size())
                .filter(i -> !mine.get(i).equals(theirs.get(i)))
                .mapToObj(i -> new Difference(
                        target,
                        "has the right rows in another order, from row " + (i + 1),
                        shown(List.of(mine.get(i))),
                        shown(List.of(theirs.get(i)))))
                .findFirst();
    }

    /** What rows do not show, such as a missing last delimiter. */
    Optional<Difference> differenceInBytes(String target, TargetContent actual) {
        return bytes.flatMap(mine -> actual.bytes.map(theirs -> StringUtils.indexOfDifference(mine, theirs)))
                .filter(index -> index >= 0)
                .map(index -> new Difference(target, "differs at byte " + (index + 1), List.of(), List.of()));
    }

    /** Control characters are not passed on to the terminal. */
    private List<String> shown(List<List<String>> some) {
        return some.stream()
                .limit(SHOWN_ROWS)
                .map(row -> StringUtils.chomp(String.join(separator, row)).replaceAll("[\\p{Cc}&&[^\\t]]", "?"))
                .map(text -> StringUtils.abbreviate(text, SHOWN_CHARACTERS))
                .toList();
    }
}
