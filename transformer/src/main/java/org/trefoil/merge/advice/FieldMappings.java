package org.trefoil.merge.advice;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.component.Lifter;
import org.trefoil.merge.net.Signatures;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.result.Suggestion;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** Suggests that fields of different names are one attribute, where that alone would make two stages equal. */
public final class FieldMappings {
    private FieldMappings() {}

    /** @param stages one vertex for each signature */
    public static List<Suggestion> among(List<Vertex> stages, Signatures signatures) {
        Map<Set<List<String>>, Suggestion> found = new LinkedHashMap<>();
        Map<List<Object>, List<Vertex>> alike = stages.stream()
                .filter(vertex -> vertex.whyApart().isEmpty()
                        && Lifter.knows(vertex.step().node())
                        && !(vertex.operator() instanceof Operator.Union))
                .collect(Collectors.groupingBy(FieldMappings::outline, LinkedHashMap::new, Collectors.toList()));
        for (List<Vertex> group : alike.values()) {
            if (group.stream()
                            .map(vertex -> Signatures.fieldNames(vertex.step()))
                            .distinct()
                            .count()
                    < 2) {
                continue;
            }
            Map<Integer, Vertex> firsts = new HashMap<>();
            for (Vertex vertex : group) {
                Vertex first = firsts.putIfAbsent(
                        signatures.under(vertex.step(), byPosition(vertex)).id(), vertex);
                if (first != null) {
                    suggest(first, vertex, found);
                }
            }
        }
        return List.copyOf(found.values());
    }

    /** What stays the same when fields are renamed. */
    private static List<Object> outline(Vertex vertex) {
        Step step = vertex.step();
        List<List<FieldType>> types = Stream.concat(
                        step.inputs().stream(), step.outputs().stream().limit(1))
                .flatMap(flow -> flow.outlet().schema().stream())
                .map(schema -> schema.fields().stream().map(Field::type).toList())
                .toList();
        return List.of(step.node().type(), step.cost(), types);
    }

    private static Map<String, String> byPosition(Vertex vertex) {
        Map<String, String> names = new HashMap<>();
        Signatures.fieldNames(vertex.step()).forEach(name -> names.put(name, "field_at_" + names.size()));
        return names;
    }

    /** Names that both stages use must already agree, since the same name means the same attribute. */
    private static void suggest(Vertex one, Vertex other, Map<Set<List<String>>, Suggestion> found) {
        List<String> own = Signatures.fieldNames(one.step());
        List<String> others = Signatures.fieldNames(other.step());
        List<List<String>> pairs = IntStream.range(0, Math.min(own.size(), others.size()))
                .filter(i -> !own.get(i).equals(others.get(i)))
                .mapToObj(i -> List.of(own.get(i), others.get(i)))
                .toList();
        if (!pairs.isEmpty()
                && pairs.stream().noneMatch(pair -> others.contains(pair.get(0)) || own.contains(pair.get(1)))) {
            found.putIfAbsent(
                    Set.copyOf(pairs),
                    new Suggestion(
                            List.of(one.origins().get(0), other.origins().get(0)),
                            pairs.stream()
                                            .map(pair -> pair.get(0) + " and " + pair.get(1))
                                            .collect(Collectors.joining(", "))
                                    + " have the same type and place, and the stages read and fill them alike.",
                            pairs.stream()
                                    .map(pair -> "<sameField names=\"" + XmlEscapes.attribute(String.join(" ", pair))
                                            + "\"/>")
                                    .collect(Collectors.joining(" "))));
        }
    }
}
