package org.trefoil.incremental.delta;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.component.Widening;
import org.trefoil.document.Node;
import org.trefoil.emit.Semijoins.KeySource;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.operator.CopyJoin;
import org.trefoil.incremental.operator.CopyJoinDelta;
import org.trefoil.incremental.region.Region;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;

/**
 * The delta and transition rules over bags. They are exact, and need no effectiveness test.
 *
 * <pre>
 * row-wise f      P° = f(Q°)            P± = f(Q±)
 * join            P° = (Q° ▷ K) ⋈ R°    P± = (Q± ⊎ Q° ⋉ K) ⋈ (R° ⊎ R±)    K: the keys of R's changes
 * keyed g         P° = g(Q° ▷ K)        P± = g(Q± ⊎ Q° ⋉ K)               K: the keys of all inputs' changes
 * </pre>
 *
 * One step computes all three parts, with the tag as one more key field.
 */
final class DeltaRules {
    private final Deltas deltas;
    private final Region region;
    private final List<Field> tag;
    private final Predicate<Flow> mayChange;

    DeltaRules(Deltas deltas, Region region, Predicate<Flow> mayChange) {
        this.mayChange = mayChange;
        this.deltas = deltas;
        this.region = region;
        this.tag = List.of(deltas.tag().field());
    }

    /** The tagged outputs of a step, from its tagged inputs. */
    List<Flow> apply(Step step, List<Flow> inputs) {
        if (step.isKeyed()) {
            return keyed(step, inputs);
        }
        return step.drivenJoin().isPresent() ? join(step, inputs) : rowWise(step, inputs);
    }

    private List<Flow> rowWise(Step step, List<Flow> inputs) {
        if (isNeedless(step)) {
            return step.outputs().stream().map(output -> inputs.get(0)).toList();
        }
        Steps steps = deltas.steps(step, "Row-wise delta", "Each row keeps its sign.");
        return steps.changed(repeatable(step), inputs, Widening.outlets(step, tag))
                .outputs();
    }

    /** Lowering forks by itself, and the other rules sort for themselves. */
    private boolean isNeedless(Step step) {
        boolean idleSort = step.operator() instanceof Operator.Sort
                && step.outputs().stream()
                        .allMatch(output -> region.need(output).within().isEmpty());
        return (idleSort || step.operator() instanceof Operator.Fork)
                && step.outputs().stream()
                        .allMatch(output -> output.schema()
                                .fields()
                                .equals(step.input(0).schema().fields()));
    }

    /** Deleted rows must come out as they did in the last run, so an order that is left to chance gets fixed. */
    private Node repeatable(Step step) {
        Node node = Widening.carrying(step, tag);
        if (step.operator() instanceof Operator.Union) {
            return node.withType("CONCATENATE").without("mergeKey");
        }
        return step.operator() instanceof Operator.Sort ? Widening.stable(step) : node;
    }

    private List<Flow> keyed(Step step, List<Flow> inputs) {
        Steps steps = deltas.steps(step, "Keyed delta", "A group with a change is computed as it was and as it is.");
        List<List<String>> keys = step.commonKey().orElseThrow();
        List<KeySource> changed = IntStream.range(0, inputs.size())
                .mapToObj(input -> deltas.changedKeys(inputs.get(input), keys.get(input)))
                .toList();
        List<Flow> states = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            String name = step.input(input).step().name();
            Flow promoted =
                    deltas.promote(steps, name, inputs.get(input), List.of(new Match(keys.get(input), true, changed)));
            states.add(Widening.inputOrder(step, input, tag.get(0), region.ordering())
                    .map(order -> steps.sort("Sort by key and sign: " + name, promoted, order))
                    .orElse(promoted));
        }
        return steps.changed(Widening.separating(step, tag.get(0)), states, Widening.outlets(step, tag))
                .outputs();
    }

    private List<Flow> join(Step step, List<Flow> inputs) {
        Set<Integer> changing = IntStream.range(0, inputs.size())
                .filter(input -> mayChange.test(step.input(input)))
                .boxed()
                .collect(Collectors.toSet());
        JoinRule rule = new JoinRule(deltas, step, changing);
        return CopyJoin.of(step)
                .map(join -> rule.steps()
                        .logical(
                                new CopyJoinDelta(step, join, changing),
                                step.name(),
                                inputs,
                                Widening.outlets(step, tag))
                        .outputs())
                .orElseGet(() -> rule.apply(inputs));
    }
}
