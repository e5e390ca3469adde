package org.trefoil.document.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.trefoil.document.Edge;
import org.trefoil.document.Node;
import org.trefoil.document.Wiring;
import org.trefoil.schema.Schema;

/**
 * Gives edges without metadata the record that the engine would. The highest priority wins, and the writer's side on
 * a tie. Where a record that Trefoil cannot see may win, the edge stays without one.
 *
 * <p>Edges that inherit from each other keep whichever record reaches them first, and the engine visits edges in no
 * defined order. So a first pass blanks every edge that two records can reach, and a second applies the engine's
 * preferences. What is still blank then depends on the order.
 */
final class MetadataPropagation {
    private static final int NOTHING = -1;
    private static final int FALLBACK = 0;
    private static final int TEMPLATE = 5;
    private static final int EXPLICIT = 10;
    private static final int MOST_SWEEPS = 200;
    private static final int MOST_DERIVED_FIELDS = 5_000;

    private record Offer(int priority, Optional<Schema> schema, Optional<String> id) {
        static final Offer NONE = unseen(NOTHING);

        static Offer unseen(int priority) {
            return new Offer(priority, Optional.empty(), Optional.empty());
        }

        Offer at(int newPriority) {
            return priority == NOTHING ? this : new Offer(newPriority, schema, id);
        }
    }

    private final Wiring wiring;
    private final Map<String, MetadataFlow> flows = new HashMap<>();
    private final Map<String, Offer> offers = new HashMap<>();
    private final Set<String> edgeIds = new HashSet<>();
    private boolean blankOnTie;

    private MetadataPropagation(Wiring wiring) {
        this.wiring = wiring;
    }

    /** Types the edges of {@code wiring}, whose nodes are in topological order. */
    static void run(List<Node> nodes, Wiring wiring) {
        new MetadataPropagation(wiring).run(nodes);
    }

    private void run(List<Node> nodes) {
        List<Edge> open = new ArrayList<>();
        for (Node node : nodes) {
            flows.put(node.id(), MetadataFlow.of(node.type()));
            for (Edge edge : wiring.outputs(node.id())) {
                edgeIds.add(edge.id());
                if (edge.metadataId().isPresent()) {
                    offers.put(edge.id(), new Offer(EXPLICIT, edge.schema(), edge.metadataId()));
                } else {
                    open.add(edge);
                }
            }
        }
        blankOnTie = true;
        boolean settled = settle(open, edge -> either(on(edge), find(edge)));
        blankOnTie = false;
        if (settled && settle(open, this::find)) {
            open.forEach(edge -> wiring.put(edge.withMetadata(on(edge).schema(), on(edge).id())));
        }
    }

    /** Sweeps forwards and backwards in turn. False if references chase each other for ever. */
    private boolean settle(List<Edge> open, Function<Edge, Offer> update) {
        List<Edge> order = new ArrayList<>(open);
        for (int sweep = 0; sweep <= MOST_SWEEPS; sweep++) {
            boolean changed = false;
            for (Edge edge : order) {
                Offer found = update.apply(edge);
                changed |= !found.equals(on(edge));
                offers.put(edge.id(), found);
            }
            if (!changed) {
                return true;
            }
            Collections.reverse(order);
        }
        return false;
    }

    private Offer either(Offer preferred, Offer other) {
        if (blankOnTie && preferred.priority() == other.priority() && !preferred.equals(other)) {
            return Offer.unseen(preferred.priority());
        }
        return other.priority() > preferred.priority() ? other : preferred;
    }

    private Offer on(Edge edge) {
        return offers.getOrDefault(edge.id(), Offer.NONE);
    }

    private Offer on(Optional<Edge> edge) {
        return edge.map(this::on).orElse(Offer.NONE);
    }

    private Offer best(List<Edge> edges) {
        Offer best = Offer.NONE;
        for (Edge edge : edges) {
            best = either(best, on(edge));
            if (edge.metadataId().isPresent()) {
                break;
            }
        }
        return best;
    }

    private Offer find(Edge edge) {
        if (edge.attributes()
                .getOrDefault("metadataRefState", "")
                .toLowerCase(Locale.ROOT)
                .contains("invalid")) {
            return Offer.NONE;
        }
        Optional<String> referenced = edge.metadataRef().filter(id -> edgeIds.contains(id) && !id.equals(edge.id()));
        if (referenced.isPresent()) {
            return offers.getOrDefault(referenced.get(), Offer.NONE).at(EXPLICIT);
        }
        return either(fromWriter(edge.from(), edge.fromPort()), fromReader(edge.to(), edge.toPort()));
    }

    private Offer fromWriter(String node, int port) {
        return switch (requireNonNull(flows.get(node))) {
            case THROUGH -> best(wiring.inputs(node));
            case JOIN -> port == 1 ? on(wiring.input(node, 0)) : Offer.NONE;
            case INTERSECTION -> port == 0 || port == 2 ? on(wiring.input(node, port / 2)) : Offer.NONE;
            case REFORMAT -> on(wiring.input(node, 0)).at(FALLBACK);
            case CROSS_JOIN -> port == 0 ? derived(wiring.inputs(node), DerivedSchemas::crossJoined) : Offer.NONE;
            case DB_OUTPUT_TABLE -> port == 0 ? derived(wiring.inputs(node), DerivedSchemas::rejected) : Offer.NONE;
            case FLAT_FILE_READER -> port == 1 ? Offer.unseen(TEMPLATE) : Offer.NONE;
            case BOUNDARY -> on(wiring.input(node, port));
            case SUBGRAPH -> Offer.unseen(EXPLICIT);
            case NONE -> Offer.NONE;
            case UNKNOWN ->
                Offer.unseen(Math.max(TEMPLATE, best(wiring.inputs(node)).priority()));
        };
    }

    private Offer fromReader(String node, int port) {
        return switch (requireNonNull(flows.get(node))) {
            case THROUGH -> best(wiring.outputs(node));
            case JOIN -> port == 0 ? on(wiring.output(node, 1)) : Offer.NONE;
            case INTERSECTION -> port <= 1 ? on(wiring.output(node, port * 2)) : Offer.NONE;
            case BOUNDARY -> on(wiring.output(node, port));
            case SUBGRAPH -> Offer.unseen(EXPLICIT);
            case REFORMAT, CROSS_JOIN, DB_OUTPUT_TABLE, FLAT_FILE_READER, NONE -> Offer.NONE;
            case UNKNOWN ->
                Offer.unseen(Math.max(TEMPLATE, best(wiring.outputs(node)).priority()));
        };
    }

    private Offer derived(List<Edge> inputs, Function<List<Schema>, Schema> derive) {
        if (inputs.isEmpty() || inputs.stream().anyMatch(edge -> on(edge).priority() == NOTHING)) {
            return Offer.NONE;
        }
        List<Schema> schemas =
                inputs.stream().flatMap(edge -> on(edge).schema().stream()).toList();
        return schemas.size() < inputs.size()
                        || schemas.stream()
                                        .mapToInt(schema -> schema.fields().size())
                                        .sum()
                                > MOST_DERIVED_FIELDS
                ? Offer.unseen(TEMPLATE)
                : new Offer(TEMPLATE, Optional.of(derive.apply(schemas)), Optional.empty());
    }
}
