package org.trefoil.incremental.slice;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.trefoil.component.Lifter;
import org.trefoil.component.Widening;
import org.trefoil.ctl.edit.RunConstants;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Field;
import org.trefoil.schema.keys.Keys;

/**
 * The columns that have one value for a whole run, such as a load date. While steps only copy them, they hold a stand-in, so
 * that stored rows stay valid. They get their values where the slices end.
 */
final class Constants {
    private final Lifter lifter;
    private final boolean parameters;
    private final Map<Step, Optional<Steady>> steady = new HashMap<>();
    private final Map<Flow, SortedMap<String, String>> columns = new HashMap<>();

    /** A step with stand-ins, and by output field the CTL that they stand for. */
    private record Steady(Step step, Map<FieldRef, String> expressions) {}

    /** @param parameters whether those of parameters count, beside those of the clock */
    Constants(Lifter lifter, boolean parameters) {
        this.lifter = lifter;
        this.parameters = parameters;
    }

    /** The step with stand-ins for the columns that it makes. */
    Step steady(Step step) {
        return edited(step).map(Steady::step).orElse(step);
    }

    /** By field, the CTL of its value. */
    SortedMap<String, String> of(Flow flow) {
        return columns.getOrDefault(flow, Collections.emptySortedMap());
    }

    /** Follows the columns through a step, after those before it. Returns a column that it does more with than copy. */
    Optional<String> pass(Step step) {
        Map<Flow, SortedMap<String, String>> passed = new HashMap<>();
        step.outputs().forEach(flow -> passed.put(flow, made(flow)));
        for (int input = 0; input < step.inputs().size(); input++) {
            for (Map.Entry<String, String> column : of(step.input(input)).entrySet()) {
                if (!copies(step, input, column, passed)) {
                    return Optional.of(column.getKey());
                }
            }
        }
        columns.putAll(passed);
        return Optional.empty();
    }

    private SortedMap<String, String> made(Flow flow) {
        Step step = flow.step();
        SortedMap<String, String> made = new TreeMap<>();
        int written = step.operator() instanceof Operator.Intersection ? 0 : flow.port();
        edited(step)
                .filter(found -> step.passedInputs(flow.port()).isEmpty())
                .ifPresent(found -> found.expressions().forEach((output, expression) -> {
                    if (output.port() == written) {
                        made.put(output.field(), expression);
                    }
                }));
        return made;
    }

    private boolean copies(
            Step original, int input, Map.Entry<String, String> column, Map<Flow, SortedMap<String, String>> passed) {
        Step step = steady(original);
        String field = column.getKey();
        boolean inEveryRow = step.operator() instanceof Operator.Join join
                ? join.kind() == Operator.Join.Kind.INNER || (join.kind() == Operator.Join.Kind.LEFT && input == 0)
                : !(step.operator() instanceof Operator.Union);
        boolean decides = step.transform()
                .filter(code -> code.facts().decidingReads().contains(new FieldRef(input, field)))
                .isPresent();
        if (decides || key(step, input).contains(field)) {
            return false;
        }
        for (Flow output : original.outputs()) {
            for (Field copy : output.schema().fields()) {
                if (step.copied(output.port(), copy.name(), input).equals(Optional.of(field))) {
                    if (!inEveryRow
                            || !RunConstants.isAlike(
                                    copy, step.input(input).schema().field(field))) {
                        return false;
                    }
                    requireNonNull(passed.get(output)).put(copy.name(), column.getValue());
                }
            }
        }
        return true;
    }

    private static List<String> key(Step step, int input) {
        if (step.operator() instanceof Operator.Sort sort) {
            return Keys.namesOf(sort.key());
        }
        if (step.operator() instanceof Operator.Join join && !join.keys().isEmpty()) {
            return input > 0
                    ? join.keys().get(input - 1).slave()
                    : join.keys().stream().flatMap(key -> key.driver().stream()).toList();
        }
        return step.commonKey().map(keys -> keys.get(input)).orElse(List.of());
    }

    private Optional<Steady> edited(Step step) {
        return steady.computeIfAbsent(
                step,
                key -> step.transform()
                        .flatMap(Transform::program)
                        .filter(program -> program.code().rawTexts().stream()
                                .anyMatch(text -> text.contains("today")
                                        || (parameters && text.matches("(?s).*(\\$\\{|ParamValue).*"))))
                        .flatMap(program -> RunConstants.of(
                                        program.editable(step.node().parameters()), program.site(), parameters)
                                .result()
                                .map(taken -> new Steady(
                                        lifter.step(
                                                Widening.withCode(
                                                        step,
                                                        program,
                                                        taken.rest().text()),
                                                step.inputs(),
                                                step.outlets(),
                                                step.provenance()),
                                        taken.expressions())))
                        .filter(found ->
                                Lookup.whyNotFunction(found.step(), lifter).isEmpty()));
    }
}
