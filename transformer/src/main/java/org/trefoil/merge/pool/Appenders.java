package org.trefoil.merge.pool;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.component.Place;
import org.trefoil.document.Node;
import org.trefoil.merge.net.Gate;
import org.trefoil.merge.net.Signatures;
import org.trefoil.merge.net.Turns;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.pool.Region.Port;
import org.trefoil.plan.Operator;

/** Writers that append the lineages of one exit to one file in turn, so that one writer can do it. */
final class Appenders {
    private static final Set<String> PLAIN =
            Set.of("fileURL", "append", "charset", "outputFieldNames", "makeDirs", "quotedStrings", "quoteCharacter");

    private Appenders() {}

    static Optional<List<Vertex>> of(RegionBorder border, Port exit, Signatures signatures, Turns turns) {
        List<Vertex> writers = border.region().stages().get(exit.stage()).stream()
                .filter(vertex -> vertex.readers(exit.number()).size() == 1)
                .map(vertex -> vertex.readers(exit.number()).iterator().next().vertex())
                .filter(Appenders::appends)
                .toList();
        boolean inBlocks = border.region().steps().stream()
                .noneMatch(step ->
                        step.operator() instanceof Operator.Join join && join.kind() == Operator.Join.Kind.FULL);
        boolean inTurn = writers.size() == border.region().lineages()
                && IntStream.range(1, writers.size())
                        .allMatch(i -> signatures.of(writers.get(i)).equals(signatures.of(writers.get(0)))
                                && follows(writers.get(i), writers.get(i - 1)));
        return Optional.of(writers).filter(all -> inBlocks && inTurn && turns.canFuse(all));
    }

    private static boolean appends(Vertex vertex) {
        Node node = vertex.step().node();
        return node.type().equals("FLAT_FILE_WRITER")
                && vertex.operator() instanceof Operator.Sink
                && node.raw("append").equals(Optional.of("true"))
                && node.settings().keySet().stream().allMatch(key -> PLAIN.contains(key) || key.startsWith("gui"))
                && !node.resolved("fileURL").orElse("").contains(":(")
                && vertex.effects().writes().stream().allMatch(place -> place.kind() == Place.Kind.FILE);
    }

    /** Whether one gate lies between them, and they are alike to all others. */
    private static boolean follows(Vertex later, Vertex earlier) {
        Set<Gate> closing = without(earlier.before(), later.before());
        return closing.size() == 1 && closing.equals(without(later.after(), earlier.after()));
    }

    private static Set<Gate> without(Set<Gate> gates, Set<Gate> others) {
        return gates.stream().filter(gate -> !others.contains(gate)).collect(Collectors.toSet());
    }

    /** Lets the first writer stand for all. */
    static Vertex fuse(List<Vertex> writers) {
        Vertex first = writers.get(0);
        for (Vertex later : writers.subList(1, writers.size())) {
            first.inherit(later);
            later.remove();
        }
        Set<Gate> between =
                first.before().stream().filter(first.after()::contains).collect(Collectors.toSet());
        first.before().removeAll(between);
        first.after().removeAll(between);
        return first;
    }
}
