package org.trefoil.merge.net;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.component.Place;
import org.trefoil.component.Writers;
import org.trefoil.document.Node;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.OrderRules;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Plan;
import org.trefoil.schema.keys.KeyField;

/** {@link Ordering} and {@link OrderRules} for the vertices of a net as it is now. */
public final class RowOrders {
    private final Assembly assembly;
    private final Ordering ordering;
    private final Set<Vertex> observed = new HashSet<>();
    private final List<Place> read;

    public RowOrders(Net net) {
        assembly = Assembly.draft(net);
        Plan plan = assembly.plan();
        ordering = new Ordering(plan);
        read = net.vertices().stream()
                .filter(vertex -> !vertex.after().isEmpty())
                .flatMap(vertex -> Stream.concat(
                        vertex.effects().reads().stream(),
                        vertex.effects().unknown().map(why -> Place.EVERYTHING).stream()))
                .distinct()
                .toList();
        Set<Flow> blind = net.vertices().stream()
                .filter(vertex -> vertex.operator() instanceof Operator.Sink && isBlindTarget(vertex))
                .flatMap(sink -> IntStream.range(0, sink.inputs().size()).mapToObj(index -> assembly.flow(sink, index)))
                .collect(Collectors.toSet());
        Set<Flow> flows = new OrderRules(ordering).observed(plan, blind);
        for (Vertex reader : net.vertices()) {
            IntStream.range(0, reader.inputs().size())
                    .filter(index -> flows.contains(assembly.flow(reader, index)))
                    .forEach(index -> observed.add(reader.input(index).vertex()));
        }
    }

    /** Whether a later step, or a target that a sort has ordered, can tell in which order its rows leave. */
    public boolean matters(Vertex vertex) {
        return observed.contains(vertex);
    }

    /** The fields by which an input is certain to be sorted. */
    public List<KeyField> sortedBy(Vertex vertex, int index) {
        return ordering.sortedBy(assembly.flow(vertex, index));
    }

    private boolean isBlindTarget(Vertex sink) {
        Node node = sink.step().node();
        boolean readLater = !sink.before().isEmpty()
                && sink.effects().writes().stream()
                        .anyMatch(place -> read.stream().anyMatch(place::mayOverlap));
        return (node.type().equals("TRASH") && node.settings().isEmpty())
                || (Writers.isPlain(node) && !readLater && !ordering.followsSort(assembly.flow(sink, 0)));
    }
}
