package org.trefoil.incremental.slice;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.trefoil.component.Lifter;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.endpoint.Target;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/**
 * Finds the largest sets of steps through which slices can flow, with the readers whose files can be scanned and the writers
 * whose files can be patched. Steps that come after a step outside a region are in another, so regions form no cycle.
 */
public final class SliceRegions {
    private final Plan plan;
    private final Lifter lifter;
    private final Constants constants;
    private final SliceRules rules;
    private final Set<Step> inside = new HashSet<>();
    private final Map<Step, Integer> exitsBefore = new HashMap<>();
    private final Map<Step, String> restless = new HashMap<>();
    private final Map<Step, String> leftOut = new LinkedHashMap<>();
    private boolean stoppedByConstant;

    private SliceRegions(FullLoad load, Endpoints endpoints, Constants constants) {
        this.constants = constants;
        plan = load.plan();
        lifter = load.lifter();
        rules = new SliceRules(new Ordering(plan), load.names().place());
        for (Step step : plan.steps()) {
            int level = step.inputs().stream().mapToInt(this::level).max().orElse(0);
            // A constant column gets its value where its region ends.
            Optional<String> cause = whyRestless(step, flow -> level(flow.step()) < level);
            if (takesSlices(step, endpoints, cause)) {
                inside.add(step);
                exitsBefore.put(step, level);
            } else {
                whyRestless(step, flow -> true)
                        .or(() -> Optional.of(step.name()).filter(name -> givesOtherRowsEachRun(step)))
                        .ifPresent(name -> restless.put(step, name));
                exitsBefore.put(
                        step,
                        step.inputs().stream()
                                .map(Flow::step)
                                .mapToInt(writer -> level(writer) + (inside.contains(writer) ? 1 : 0))
                                .max()
                                .orElse(0));
            }
        }
    }

    /** A parameter seldom changes. Its column is taken for a constant only where that keeps no step out. */
    public static SliceRegions of(FullLoad load, Endpoints endpoints) {
        SliceRegions regions = new SliceRegions(load, endpoints, new Constants(load.lifter(), true));
        return regions.stoppedByConstant
                ? new SliceRegions(load, endpoints, new Constants(load.lifter(), false))
                : regions;
    }

    /** The name of an earlier step that makes the step's rows differ in each run. */
    private Optional<String> whyRestless(Step step, Predicate<Flow> getsValues) {
        for (Flow flow : step.inputs()) {
            if (restless.containsKey(flow.step())) {
                return Optional.of(restless.get(flow.step()));
            }
            if (getsValues.test(flow) && !constants.of(flow).isEmpty()) {
                return Optional.of(flow.step().name());
            }
        }
        return Optional.empty();
    }

    /** The steps that no region holds, each with the reason. Sources and sinks are not among them. */
    public Map<Step, String> leftOut() {
        return Collections.unmodifiableMap(leftOut);
    }

    public List<SliceRegion> all() {
        return plan
                .parts((flow, reader) ->
                        inside.contains(flow.step()) && inside.contains(reader) && level(flow.step()) == level(reader))
                .stream()
                .filter(part -> inside.contains(part.get(0)))
                .map(part -> new SliceRegion(plan, part, constants, rules, lifter))
                .toList();
    }

    private int level(Step step) {
        return exitsBefore.getOrDefault(step, 0);
    }

    /** Error rows leave the region of their reader. */
    private int level(Flow flow) {
        return level(flow.step()) + (inside.contains(flow.step()) && SliceRegion.isErrorPort(flow) ? 1 : 0);
    }

    private boolean takesSlices(Step step, Endpoints endpoints, Optional<String> restlessWriter) {
        if (step.operator() instanceof Operator.Source) {
            return endpoints.source(step).fileFormat().isPresent();
        }
        if (step.operator() instanceof Operator.Sink) {
            Target target = endpoints.target(step);
            return step.inputs().size() == 1
                    && inside.contains(step.input(0).step())
                    && !SliceRegion.isErrorPort(step.input(0))
                    && (target.discards() || target.fileFormat().isPresent());
        }
        Optional<String> reason =
                Lookup.whyNotFunction(constants.steady(step), lifter).or(() -> rules.whyNot(constants.steady(step)));
        if (reason.isEmpty()) {
            reason = restlessWriter
                    .map(name -> "comes after " + name + ", whose rows differ in each run")
                    .or(() -> constants.pass(step).map(field -> "uses " + field + ", which differs in each run"));
            stoppedByConstant |= reason.isPresent();
        }
        reason.ifPresent(why -> leftOut.put(step, why));
        return reason.isEmpty();
    }

    private static boolean givesOtherRowsEachRun(Step step) {
        return step.node().type().equals("DATA_GENERATOR")
                || step.transform()
                        .map(Transform::facts)
                        .filter(facts -> facts.why(Finding.Kind.NON_DETERMINISM).isPresent()
                                || !facts.uses().sequences().isEmpty())
                        .isPresent();
    }
}
