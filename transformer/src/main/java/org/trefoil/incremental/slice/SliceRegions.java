package org.trefoil.incremental.slice;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
    private final Set<Step> inside = new HashSet<>();
    private final Map<Step, Integer> exitsBefore = new HashMap<>();
    private final Map<Step, String> restless = new HashMap<>();
    private final Map<Step, String> leftOut = new LinkedHashMap<>();

    public SliceRegions(FullLoad load, Endpoints endpoints) {
        plan = load.plan();
        SliceRules rules = new SliceRules(new Ordering(plan), load.names().place());
        for (Step step : plan.steps()) {
            List<Step> writers = step.inputs().stream().map(Flow::step).toList();
            Optional<String> cause =
                    writers.stream().map(restless::get).filter(Objects::nonNull).findFirst();
            cause.or(() -> givesOtherRowsEachRun(step) ? Optional.of(step.name()) : Optional.empty())
                    .ifPresent(name -> restless.put(step, name));
            if (takesSlices(step, endpoints, rules, cause)) {
                inside.add(step);
            }
            exitsBefore.put(
                    step,
                    writers.stream()
                            .mapToInt(writer ->
                                    level(writer) + (inside.contains(writer) && !inside.contains(step) ? 1 : 0))
                            .max()
                            .orElse(0));
        }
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
                .map(part -> new SliceRegion(plan, part))
                .toList();
    }

    private int level(Step step) {
        return exitsBefore.getOrDefault(step, 0);
    }

    private boolean takesSlices(Step step, Endpoints endpoints, SliceRules rules, Optional<String> restlessWriter) {
        if (step.operator() instanceof Operator.Source) {
            return endpoints.source(step).fileFormat().isPresent();
        }
        if (step.operator() instanceof Operator.Sink) {
            Target target = endpoints.target(step);
            return step.inputs().size() == 1
                    && inside.contains(step.input(0).step())
                    && (target.discards() || target.fileFormat().isPresent());
        }
        Optional<String> reason = rules.whyNot(step)
                .or(() -> restlessWriter.map(name -> "comes after " + name + ", whose rows differ in each run"));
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
