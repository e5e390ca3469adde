package org.trefoil.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An immutable graph of steps. Each step applies one operator, so a plan is in the paper's normal form. */
public final class Plan {
    private final List<Step> steps;
    private final Map<Flow, List<Reader>> readers = new HashMap<>();

    /** A step that reads a flow, as its input number {@code index}. */
    public record Reader(Step step, int index) {}

    private Plan(List<Step> steps) {
        this.steps = List.copyOf(steps);
        for (Step step : steps) {
            for (int index = 0; index < step.inputs().size(); index++) {
                readers.computeIfAbsent(step.input(index), flow -> new ArrayList<>())
                        .add(new Reader(step, index));
            }
        }
    }

    /** The given steps and all that they read from. */
    public static Plan of(Collection<Step> wanted) {
        Set<Step> ordered = new LinkedHashSet<>();
        Deque<Step> open = new ArrayDeque<>(wanted);
        Set<Step> expanded = new HashSet<>();
        while (!open.isEmpty()) {
            Step step = open.peek();
            if (expanded.add(step)) {
                for (int index = step.inputs().size() - 1; index >= 0; index--) {
                    open.push(step.input(index).step());
                }
            } else {
                ordered.add(open.pop());
            }
        }
        return new Plan(new ArrayList<>(ordered));
    }

    /** Each step after all that it reads from. */
    public List<Step> steps() {
        return steps;
    }

    /** Each step before all that it reads from. */
    public List<Step> backwards() {
        List<Step> reversed = new ArrayList<>(steps);
        Collections.reverse(reversed);
        return reversed;
    }

    public List<Reader> readers(Flow flow) {
        return readers.getOrDefault(flow, List.of());
    }

    /** The sets of steps that hang together by the flows that {@code joins} accepts, each in plan order. */
    public List<List<Step>> parts(BiPredicate<Flow, Step> joins) {
        Map<Step, Step> firstOfPart = new HashMap<>();
        Map<Step, List<Step>> parts = new LinkedHashMap<>();
        for (Step first : steps) {
            Deque<Step> open = new ArrayDeque<>(List.of(first));
            while (!open.isEmpty()) {
                Step step = open.pop();
                if (firstOfPart.putIfAbsent(step, first) == null) {
                    step.inputs().stream()
                            .filter(flow -> joins.test(flow, step))
                            .forEach(flow -> open.push(flow.step()));
                    for (Flow flow : step.outputs()) {
                        readers(flow).stream()
                                .map(Reader::step)
                                .filter(next -> joins.test(flow, next))
                                .forEach(open::push);
                    }
                }
            }
            parts.computeIfAbsent(firstOfPart.getOrDefault(first, first), part -> new ArrayList<>())
                    .add(first);
        }
        return List.copyOf(parts.values());
    }

    /** The plan with each step of one kind replaced. */
    public <T extends Operator> Plan expanding(Class<T> kind, BiFunction<Step, T, Splice> rule) {
        return steps.stream().noneMatch(step -> kind.isInstance(step.operator()))
                ? this
                : rewritten(step -> kind.isInstance(step.operator())
                        ? rule.apply(step, kind.cast(step.operator()))
                        : Splice.of(step));
    }

    /** The plan with each step replaced by what the rule makes of it, once its inputs are replaced. */
    public Plan rewritten(Function<Step, Splice> rule) {
        return rewritten((step, current) -> rule.apply(step.rewired(current)));
    }

    /** Likewise, for a rule that rewires by itself. A step that has lost all its readers is dropped. */
    public Plan rewritten(BiFunction<Step, UnaryOperator<Flow>, Splice> rule) {
        Map<Flow, Flow> current = new HashMap<>();
        List<Step> made = new ArrayList<>();
        List<Step> ends = new ArrayList<>();
        for (Step step : steps) {
            Splice splice = rule.apply(step, flow -> current.getOrDefault(flow, flow));
            List<Flow> outputs = step.outputs();
            for (int i = 0; i < outputs.size(); i++) {
                current.put(outputs.get(i), splice.outputs().get(i));
            }
            made.addAll(splice.steps());
            ends.addAll(outputs.stream().anyMatch(readers::containsKey) ? splice.ends() : splice.steps());
        }
        made.retainAll(new HashSet<>(of(ends).steps));
        return of(made);
    }
}
