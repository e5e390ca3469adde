package org.trefoil.incremental.region;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.trefoil.plan.Flow;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.OrderRules;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;

/** Steps that are derived together: changes come in at its entries, and the changes of its exits go out. */
public final class Region {
    private final List<Exit> exits;
    private final Set<Step> members;
    private final List<Step> steps;
    private final Ordering ordering;
    private final Map<Flow, OrderNeed> needs = new HashMap<>();
    private final Map<Flow, OrderNeed> entries = new LinkedHashMap<>();
    private final Map<Step, Integer> readerCounts = new HashMap<>();

    /**
     * A flow that steps outside read.
     *
     * @param original the flow of the user's plan that it stands for
     */
    public record Exit(Flow original, Flow flow, OrderNeed need) {}

    public Region(Set<Step> members, List<Exit> exits) {
        this.exits = List.copyOf(exits);
        this.members = new HashSet<>(members);
        Plan plan = Plan.of(exits.stream().map(exit -> exit.flow().step()).toList());
        this.steps = plan.steps().stream().filter(members::contains).toList();
        this.ordering = new Ordering(plan);
        exits.forEach(exit -> read(exit.flow(), exit.need()));
        OrderRules rules = new OrderRules(ordering);
        for (Step step : backwards()) {
            for (int input = 0; input < step.inputs().size(); input++) {
                read(step.input(input), rules.of(step, input, this::need, true));
            }
        }
    }

    private void read(Flow flow, OrderNeed need) {
        readerCounts.merge(flow.step(), 1, Integer::sum);
        needs.merge(flow, need, OrderNeed::and);
        if (!contains(flow.step())) {
            entries.merge(flow, need, OrderNeed::and);
        }
    }

    public List<Step> steps() {
        return steps;
    }

    public List<Step> backwards() {
        List<Step> reversed = new ArrayList<>(steps);
        Collections.reverse(reversed);
        return reversed;
    }

    public boolean contains(Step step) {
        return members.contains(step);
    }

    /** The flows that come in, with the order that matters in each. */
    public Map<Flow, OrderNeed> entries() {
        return Collections.unmodifiableMap(entries);
    }

    public List<Exit> exits() {
        return exits;
    }

    public OrderNeed need(Flow flow) {
        return needs.getOrDefault(flow, OrderNeed.NONE);
    }

    /** Whether more than one step or exit reads from the step. */
    public boolean isShared(Step step) {
        return readerCounts.getOrDefault(step, 0) > 1;
    }

    public Ordering ordering() {
        return ordering;
    }

    /** A rewrite of single steps. */
    public interface Rewrite {
        /** The flows that replace the outputs of {@code step}, whose inputs are replaced already. */
        List<Flow> apply(Step step);
    }

    /** The region with each step rewritten. New steps belong to it, but for sources. */
    public Region rewritten(Rewrite rewrite) {
        Map<Flow, Flow> replaced = new HashMap<>();
        for (Step step : steps) {
            List<Flow> outputs = rewrite.apply(step.reading(step.inputs().stream()
                    .map(flow -> replaced.getOrDefault(flow, flow))
                    .toList()));
            for (int i = 0; i < outputs.size(); i++) {
                replaced.put(step.outputs().get(i), outputs.get(i));
            }
        }
        List<Exit> moved = exits.stream()
                .map(exit -> new Exit(exit.original(), replaced.getOrDefault(exit.flow(), exit.flow()), exit.need()))
                .toList();
        Set<Step> inside = new HashSet<>(
                Plan.of(moved.stream().map(exit -> exit.flow().step()).toList()).steps());
        Plan.of(entries.keySet().stream().map(Flow::step).toList()).steps().forEach(inside::remove);
        inside.removeIf(step -> step.inputs().isEmpty());
        return new Region(inside, moved);
    }
}
