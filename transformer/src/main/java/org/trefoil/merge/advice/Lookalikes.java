package org.trefoil.merge.advice;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.trefoil.merge.net.Signature;
import org.trefoil.merge.net.Signatures;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.result.Lookalike;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** Finds the row-wise stages of one type and on equal records, whose different code may compute the same. */
public final class Lookalikes {
    private static final int MOST_STAGES = 100;

    private Lookalikes() {}

    /** @param stages one vertex for each signature */
    public static List<List<Lookalike>> among(List<Vertex> stages, Signatures signatures) {
        Map<List<String>, List<Lookalike>> groups = new LinkedHashMap<>();
        stages.stream()
                .filter(vertex ->
                        canSample(vertex) && signatures.whyFrozen(vertex.step()).isEmpty())
                .limit(MOST_STAGES)
                .forEach(vertex -> groups.computeIfAbsent(
                                List.of(
                                        vertex.step().node().type(),
                                        signatures.of(vertex).parts().getOrDefault(Signature.RECORDS, "")),
                                unseen -> new ArrayList<>())
                        .add(new Lookalike(vertex.step(), List.copyOf(vertex.origins()))));
        return groups.values().stream().filter(group -> group.size() > 1).toList();
    }

    /** Code with parameters could agree for today's values only. */
    private static boolean canSample(Vertex vertex) {
        Step step = vertex.step();
        return step.inputs().size() == 1
                && step.outlets().keySet().equals(Set.of(0))
                && (step.operator() instanceof Operator.Project || step.operator() instanceof Operator.Select)
                && step.transform()
                        .filter(transform -> transform.facts().selfContained()
                                && transform.facts().uses().parameters().isEmpty())
                        .flatMap(Transform::program)
                        .filter(program -> program.code().parameters().isEmpty())
                        .isPresent()
                && Stream.of(step.input(0), step.output(0))
                        .flatMap(flow -> flow.schema().fields().stream())
                        .allMatch(field ->
                                field.container() == Field.Container.SINGLE && field.type() != FieldType.VARIANT);
    }
}
