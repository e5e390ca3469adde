package org.trefoil.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.trefoil.plan.Operator.Join;
import org.trefoil.schema.keys.JoinKey;

/** Where the fields of a key come from, and which keys meet in a step. Restrictions by key move along these. */
public final class KeyOrigins {
    private KeyOrigins() {}

    /** By input, the fields that a key is copied from. Empty if it is computed, or may be an outer join's padding. */
    public static Map<Integer, FlowKey> sources(FlowKey key) {
        Step step = key.flow().step();
        int inputs = step.inputs().size();
        if (step.operator() instanceof Join join && join.kind() != Join.Kind.INNER) {
            inputs = join.kind() == Join.Kind.LEFT ? 1 : 0;
        }
        Map<Integer, FlowKey> sources = new LinkedHashMap<>();
        for (int input = 0; input < inputs; input++) {
            Optional<List<String>> fields = step.copied(key.flow().port(), key.fields(), input);
            if (fields.isPresent()) {
                sources.put(input, new FlowKey(step.input(input), fields.get()));
            } else if (step.operator() instanceof Operator.Union) {
                return Map.of();
            }
        }
        return sources;
    }

    /** The keys by which a step's rows meet: one list for a keyed step, or a driver's and a slave's for each slave. */
    public static List<List<FlowKey>> links(Step step) {
        if (step.isKeyed()) {
            List<List<String>> keys = step.commonKey().orElseThrow();
            return List.of(IntStream.range(0, keys.size())
                    .mapToObj(input -> new FlowKey(step.input(input), keys.get(input)))
                    .toList());
        }
        return step.drivenJoin().stream()
                .flatMap(join -> IntStream.range(1, step.inputs().size()).mapToObj(slave -> link(step, join, slave)))
                .toList();
    }

    /** The driver's key and one slave's, which have no fields in a cross join. */
    public static List<FlowKey> link(Step step, Join join, int slave) {
        Optional<JoinKey> key = join.keys().stream().skip(slave - 1L).findFirst();
        return List.of(
                new FlowKey(step.input(0), key.map(JoinKey::driver).orElse(List.of())),
                new FlowKey(step.input(slave), key.map(JoinKey::slave).orElse(List.of())));
    }

    /**
     * By input, the field of the same type on which a selection can stand for one on {@code field} of the flow. Of a join
     * that is the driver's alone. Empty if the selection cannot move.
     */
    public static Map<Integer, String> selectable(Flow flow, String field) {
        Step step = flow.step();
        FlowKey key = new FlowKey(flow, List.of(field));
        Map<Integer, FlowKey> sources = new TreeMap<>(sources(key));
        sources.values().removeIf(source -> source.type(0) != key.type(0));
        if (step.operator() instanceof Join) {
            sources.keySet().retainAll(Set.of(0));
        } else if (step.isKeyed()) {
            return inEachKey(links(step).get(0), sources);
        } else if (sources.size() < step.inputs().size()) {
            return Map.of();
        }
        Map<Integer, String> fields = new TreeMap<>();
        sources.forEach((input, source) -> fields.put(input, source.fields().get(0)));
        return fields;
    }

    private static Map<Integer, String> inEachKey(List<FlowKey> link, Map<Integer, FlowKey> sources) {
        Map<Integer, String> fields = new TreeMap<>();
        sources.forEach((input, source) -> {
            int place = link.get(input).fields().indexOf(source.fields().get(0));
            if (fields.isEmpty() && place >= 0 && link.stream().allMatch(key -> key.type(place) == source.type(0))) {
                link.forEach(key -> fields.put(fields.size(), key.fields().get(place)));
            }
        });
        return fields;
    }
}
