package org.trefoil.incremental.region;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.OrderRules;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.plan.Traits;
import org.trefoil.schema.Field;

/**
 * Finds the largest regions that delta rules can maintain. A stored result gets its new rows at its end, so a region
 * can only end where that order is good enough. No region reads from another.
 */
public final class Regions {
    private final Plan plan;
    private final Ordering ordering;
    private final OrderRules rules;
    private final Function<Step, OrderNeed> sinkNeeds;
    private final Set<Step> inside = new HashSet<>();
    private final Map<Step, String> leftOut = new LinkedHashMap<>();
    private final Map<Plan.Reader, OrderNeed> needs = new HashMap<>();
    private final boolean acrossPhases;

    /** @param acrossPhases whether the steps of a region may be moved into one phase */
    public Regions(Plan plan, Function<Step, OrderNeed> sinkNeeds, Field tag, boolean acrossPhases) {
        this.plan = plan;
        this.ordering = new Ordering(plan);
        this.rules = new OrderRules(ordering);
        this.sinkNeeds = sinkNeeds;
        this.acrossPhases = acrossPhases;
        for (Step step : plan.steps()) {
            if (!(step.operator() instanceof Operator.Source || step.operator() instanceof Operator.Sink)) {
                Traits.whyNotFunction(step)
                        .or(() -> Shapes.whyNotTagged(step, tag))
                        .ifPresentOrElse(reason -> leftOut.put(step, reason), () -> inside.add(step));
            }
        }
        do {
            dropUnmaintainable();
        } while (dropFollowers());
    }

    /** The steps that no region holds, each with the reason, causes before their consequences. Sources and sinks are not among them. */
    public Map<Step, String> leftOut() {
        return Collections.unmodifiableMap(leftOut);
    }

    public List<Region> all() {
        return plan.parts((flow, reader) -> together(flow.step(), reader)).stream()
                .filter(part -> inside.contains(part.get(0)))
                .map(this::region)
                .toList();
    }

    private Region region(List<Step> steps) {
        List<Region.Exit> exits = new ArrayList<>();
        steps.stream()
                .flatMap(step -> step.outputs().stream())
                .forEach(flow -> exitNeed(flow).ifPresent(need -> exits.add(new Region.Exit(flow, flow, need))));
        return new Region(Set.copyOf(steps), exits);
    }

    private boolean together(Step writer, Step reader) {
        return inside.contains(writer)
                && inside.contains(reader)
                && (acrossPhases || writer.node().phase() == reader.node().phase());
    }

    private void dropUnmaintainable() {
        for (Step step : plan.backwards()) {
            if (inside.contains(step)) {
                whyNot(step).ifPresent(reason -> drop(step, reason));
            }
            for (int input = 0; input < step.inputs().size(); input++) {
                OrderNeed need = step.operator() instanceof Operator.Sink
                        ? sinkNeeds.apply(step)
                        : rules.of(step, input, this::need, inside.contains(step));
                boolean sorted = need.asSorted() && ordering.followsSort(step.input(input));
                needs.put(new Plan.Reader(step, input), new OrderNeed(sorted, need.within(), need.crowded()));
            }
        }
    }

    private Optional<String> whyNot(Step step) {
        for (Flow output : step.outputs()) {
            OrderNeed need = exitNeed(output).orElse(OrderNeed.NONE);
            if (need.exact() || need.asSorted()) {
                return Optional.of(
                        need.exact()
                                ? "gives rows whose exact order later steps depend on"
                                : "gives rows in an order that a sort has fixed");
            }
        }
        boolean ordered =
                step.outputs().stream().anyMatch(output -> !need(output).equals(OrderNeed.NONE));
        return Shapes.whyNoRule(step, ordered, ordering);
    }

    private boolean dropFollowers() {
        int before = inside.size();
        Set<Step> afterRegion = new HashSet<>();
        for (Step step : plan.steps()) {
            boolean follows = step.inputs().stream()
                    .map(Flow::step)
                    .anyMatch(writer ->
                            afterRegion.contains(writer) || (inside.contains(writer) && !together(writer, step)));
            if (follows) {
                afterRegion.add(step);
                drop(step, "reads a result that is maintained already");
            }
        }
        return inside.size() < before;
    }

    private void drop(Step step, String reason) {
        if (inside.remove(step)) {
            leftOut.put(step, reason);
        }
    }

    private OrderNeed need(Flow flow) {
        return combined(plan.readers(flow).stream()).orElse(OrderNeed.NONE);
    }

    private Optional<OrderNeed> exitNeed(Flow flow) {
        return combined(plan.readers(flow).stream().filter(reader -> !together(flow.step(), reader.step())));
    }

    private Optional<OrderNeed> combined(Stream<Plan.Reader> readers) {
        return readers.map(reader -> needs.getOrDefault(reader, OrderNeed.EXACT))
                .reduce(OrderNeed::and);
    }
}
