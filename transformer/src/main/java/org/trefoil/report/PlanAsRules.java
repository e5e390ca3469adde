package org.trefoil.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.document.Graph;
import org.trefoil.document.Resource;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.report.GraphView.Rule;

/** A plan as rules in normal form: one operator a rule, each after the rules that it uses. */
final class PlanAsRules {
    private final Function<Step, String> ids;
    private final Formulas formulas;
    private final UnaryOperator<String> clean;

    /** @param clean makes a text fit to be shown */
    PlanAsRules(Function<Step, String> ids, UnaryOperator<String> clean) {
        this.ids = ids;
        this.formulas = new Formulas(ids);
        this.clean = clean;
    }

    List<Rule> of(Plan plan, Graph graph) {
        Map<String, Resource> tables = new HashMap<>();
        for (Resource table : graph.resources(Resource.Kind.LOOKUP_TABLE)) {
            tables.putIfAbsent(table.name(), table);
            tables.put(table.id(), table);
        }
        List<Rule> rules = new ArrayList<>();
        Set<String> defined = new HashSet<>();
        for (Step step : plan.steps()) {
            tables(step).filter(defined::add).forEach(id -> {
                String formula = clean.apply(Formulas.ofTable(id, Optional.ofNullable(tables.get(id))));
                rules.add(new Rule(Optional.empty(), formula, false, 0, List.of(), List.of(), List.of(), List.of()));
            });
            rules.add(rule(step));
        }
        return rules;
    }

    private static Stream<String> tables(Step step) {
        return Stream.concat(
                step.operator() instanceof Operator.Join join ? join.table().stream() : Stream.empty(),
                step.transform().stream().flatMap(code -> code.facts().uses().lookups().stream()));
    }

    private Rule rule(Step step) {
        Set<String> generated = new LinkedHashSet<>();
        Set<String> dropped = new LinkedHashSet<>();
        if (step.transform().isPresent() && !(step.operator() instanceof Operator.Select)) {
            step.inputs().forEach(input -> dropped.addAll(input.schema().fieldNames()));
            step.transform().get().facts().origins().forEach((field, origin) -> {
                if (origin.copyOf().map(FieldRef::field).equals(Optional.of(field.field()))) {
                    dropped.remove(field.field());
                } else {
                    generated.add(field.field());
                }
            });
            dropped.removeAll(generated);
        }
        return new Rule(
                Optional.of(clean.apply(ids.apply(step))),
                clean.apply(formulas.of(step)),
                step.operator() instanceof Operator.Opaque,
                step.cost(),
                cleaned(reads(step).distinct()),
                cleaned(generated.stream()),
                cleaned(dropped.stream()),
                cleaned(notes(step).stream()));
    }

    private List<String> cleaned(Stream<String> texts) {
        return texts.map(clean).toList();
    }

    private static Stream<String> reads(Step step) {
        Stream<String> keys = step.commonKey().stream().flatMap(List::stream).flatMap(List::stream);
        if (step.operator() instanceof Operator.Join join) {
            keys = join.keys().stream().flatMap(key -> Stream.concat(key.driver().stream(), key.slave().stream()));
        }
        return Stream.concat(
                keys,
                step.transform().stream()
                        .flatMap(code -> code.facts().decidingReads().stream())
                        .map(FieldRef::field));
    }

    private List<String> notes(Step step) {
        List<String> notes = new ArrayList<>();
        step.obstacle().ifPresent(reason -> notes.add("It " + reason + "."));
        if (step.operator() instanceof Operator.Join join && !join.keys().isEmpty()) {
            notes.add(duplicates(join) + " Null keys "
                    + (join.method() == Operator.Join.Method.LOOKUP ? "match." : "never match."));
            step.outputs().stream()
                    .filter(flow -> flow.port() == 1)
                    .forEach(flow -> notes.add(formulas.name(flow) + " gets the rows without a partner."));
        } else if (step.operator() instanceof Operator.Intersection intersection && !intersection.duplicates()) {
            notes.add("Only the first row of each key takes part.");
        } else if (step.operator() instanceof Operator.Grouping grouping
                && grouping.arrival() == Operator.Arrival.RUNS) {
            notes.add("Only adjacent rows form a group.");
        }
        return notes;
    }

    private static String duplicates(Operator.Join join) {
        return switch (join.matches()) {
            case FIRST -> "Of slave rows with one key, only the first joins.";
            case LAST -> "Of slave rows with one key, only the last joins.";
            case ALL -> "All slave rows with a key join.";
        };
    }

    /** The cost and the fields of a rule in one line, which may be empty. */
    static String facts(Rule rule) {
        List<String> parts = new ArrayList<>();
        if (rule.costMicros() > 0) {
            parts.add("costs " + English.number(rule.costMicros()) + " microseconds a row");
        }
        addFields(parts, "reads", rule.reads());
        addFields(parts, "generates", rule.generates());
        addFields(parts, "projects out", rule.projectsOut());
        return String.join("; ", parts);
    }

    private static void addFields(List<String> parts, String verb, List<String> fields) {
        if (!fields.isEmpty()) {
            parts.add(verb + " " + English.some(fields));
        }
    }
}
