package org.trefoil.verify;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.trefoil.verify.Verdict.Difference;

/** Compares one target round after round. It leaves out what it has seen differ between two runs of the original. */
final class Comparison {
    private final Target target;
    private final Consumer<String> notes;
    private final Map<String, Set<String>> unstableColumns = new HashMap<>();
    private final Set<String> unstableOrder = new HashSet<>();
    private final Set<String> unstableRows = new HashSet<>();
    private Optional<Map<String, TargetContent>> previous = Optional.empty();
    private Map<String, TargetContent> expected = Map.of();
    private Map<String, TargetContent> actual = Map.of();

    Comparison(Target target, Consumer<String> notes) {
        this.target = target;
        this.notes = notes;
    }

    Target target() {
        return target;
    }

    /** Reads this round's results. */
    void read(Sandbox original, Sandbox rewritten) throws IOException {
        expected = target.expected(original);
        actual = target.actual(rewritten, expected, previous);
        previous = Optional.of(expected);
    }

    /** The files or tables that count in this round. */
    long compared() {
        return expected.keySet().stream()
                .filter(name -> !unstableRows.contains(name))
                .count();
    }

    List<Difference> differences() {
        List<Difference> found = new ArrayList<>();
        Set<String> names = new TreeSet<>(expected.keySet());
        names.addAll(actual.keySet());
        names.removeAll(unstableRows);
        for (String name : names) {
            TargetContent wanted = expected.get(name);
            TargetContent got = actual.get(name);
            if (wanted == null || got == null) {
                String problem = got == null ? "is missing" : "is not written by the original";
                found.add(new Difference(name, problem, List.of(), List.of()));
            } else {
                difference(name, stable(name, wanted), stable(name, got)).ifPresent(found::add);
            }
        }
        return found;
    }

    /** Learns from another run of the original, from the same start as this round's. */
    void learnFrom(Sandbox again) throws IOException {
        Map<String, TargetContent> second = target.expected(again);
        expected.forEach((name, first) -> {
            TargetContent other = second.getOrDefault(name, first.with(List.of()));
            if (first.rows().size() == other.rows().size() && !Bags.equal(first.rows(), other.rows())) {
                first.columns().stream()
                        .filter(column -> !first.values(List.of(column)).equals(other.values(List.of(column))))
                        .filter(column -> target.order().exact()
                                || !Bags.equal(first.values(List.of(column)), other.values(List.of(column))))
                        .forEach(column -> ignoreColumn(name, column));
            }
            if (!Bags.equal(stable(name, first).rows(), stable(name, other).rows())
                    || (!first.columns().isEmpty() && ignored(name).containsAll(first.columns()))) {
                unstableRows.add(name);
                notes.accept(name + " is not compared: its rows differ between two runs of the original.");
            } else if (difference(name, stable(name, first), stable(name, other))
                    .isPresent()) {
                unstableOrder.add(name);
                notes.accept("The order of " + name + " is not compared: it differs between two runs of the original.");
            }
        });
    }

    private void ignoreColumn(String name, String column) {
        unstableColumns.computeIfAbsent(name, none -> new HashSet<>()).add(column);
        notes.accept("The column " + column + " of " + name
                + " is not compared: it differs between two runs of the original.");
    }

    private Set<String> ignored(String name) {
        return unstableColumns.getOrDefault(name, Set.of());
    }

    private TargetContent stable(String name, TargetContent content) {
        return content.without(ignored(name));
    }

    private Optional<Difference> difference(String name, TargetContent wanted, TargetContent got) {
        Target.Order order = unstableOrder.contains(name) ? Target.Order.NONE : target.order();
        List<String> key =
                order.sortKey().stream().takeWhile(wanted.columns()::contains).toList();
        return wanted.differenceAsBags(name, got)
                .or(() -> order.exact() || !key.isEmpty() ? wanted.differenceInOrder(name, got, key) : Optional.empty())
                .or(() -> wanted.differenceInBytes(name, got).filter(found -> order.exact()));
    }
}
