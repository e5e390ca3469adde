package org.trefoil.merge.batch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.emit.Lowering;
import org.trefoil.schema.keys.Keys;
import org.trefoil.settings.Settings;

/** Consecutive graphs of a batch that can stand in one file, or one graph that must be left as it is. */
public final class Segment {
    private final List<Graph> graphs = new ArrayList<>();
    private final List<BatchMember> members = new ArrayList<>();
    private final ReservedNames claims = new ReservedNames();
    private final BetweenGraphs handover = new BetweenGraphs();
    private final Optional<String> whyApart;

    /** Why its one graph must keep all its nodes and phases. */
    private Optional<String> whyUnsettled = Optional.empty();

    private Segment(Optional<String> whyApart) {
        this.whyApart = whyApart;
    }

    /** Cuts a batch of expanded graphs as seldom as its order allows. */
    public static List<Segment> of(List<Graph> batch, Settings settings, Runnable checkpoint) {
        Map<String, Integer> variants = new HashMap<>();
        FixedNames pins = new FixedNames();
        Map<Graph, BatchMember> members = new HashMap<>();
        WrittenFiles writes = new WrittenFiles();
        for (Graph graph : batch) {
            checkpoint.run();
            if (whyLeftAlone(graph).isEmpty()) {
                BatchMember member = new BatchMember(graph, settings, variants, pins);
                members.put(graph, member);
                writes.add(member);
            }
        }
        List<Segment> segments = new ArrayList<>();
        for (Graph graph : batch) {
            checkpoint.run();
            BatchMember member = members.get(graph);
            if (member == null) {
                segments.add(new Segment(whyLeftAlone(graph)));
            } else {
                place(member, member.links().whyUnsettled(writes), segments);
            }
            segments.get(segments.size() - 1).graphs.add(graph);
        }
        return segments;
    }

    private static void place(BatchMember member, Optional<String> whyUnsettled, List<Segment> segments) {
        Optional<String> obstacle = segments.isEmpty()
                ? Optional.empty()
                : whyUnsettled.or(() -> segments.get(segments.size() - 1).obstacle(member));
        if (segments.isEmpty() || obstacle.isPresent()) {
            segments.add(new Segment(obstacle));
        }
        Segment last = segments.get(segments.size() - 1);
        last.members.add(member);
        last.claims.add(member);
        last.handover.add(member);
        last.whyUnsettled = whyUnsettled;
    }

    private Optional<String> obstacle(BatchMember member) {
        if (isLeftAlone()) {
            return Optional.of("It runs after a graph that is left as it is.");
        }
        BatchMember first = members.get(0);
        return whyUnsettled
                .or(() -> first.runSettings()
                        .difference(member.runSettings())
                        .map(name -> first.url() + " and " + member.url() + " differ in " + name
                                + ", which holds for a whole run."))
                .or(() -> handover.obstacle(member))
                .or(() -> claims.clash(member));
    }

    private static Optional<String> whyLeftAlone(Graph graph) {
        boolean takesAnySequence = graph.writtenNodes().stream()
                .flatMap(node -> node.resolved("sequenceFields").stream())
                .flatMap(fields -> Keys.split(fields).stream())
                .anyMatch(field -> !field.contains("="));
        if (takesAnySequence) {
            return Optional.of("A generator in it names no sequence, and would take any of a merged graph.");
        }
        try {
            Lowering.requireRewritable(graph);
            return Optional.empty();
        } catch (TrefoilException e) {
            return Optional.of(e.diagnostic().cause() + ".");
        }
    }

    public boolean isLeftAlone() {
        return members.isEmpty();
    }

    public List<Graph> graphs() {
        return Collections.unmodifiableList(graphs);
    }

    /** Why it does not go on with the segment before it, or why it is left alone. */
    public Optional<String> whyApart() {
        return whyApart;
    }

    /** The files that its graphs link. */
    public List<Path> linkedFiles() {
        return members.stream()
                .flatMap(member -> member.linkedFiles().stream())
                .distinct()
                .toList();
    }

    /** Its graphs, one after the other in the phases of one. */
    public Combination combine(Path file, Settings settings) {
        return new Combiner(members, handover.lateLookups(), settings)
                .combine(
                        file,
                        whyUnsettled.map(sentence -> "is in a graph whose code or records may be others in each run"));
    }
}
