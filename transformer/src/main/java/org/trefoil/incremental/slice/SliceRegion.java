package org.trefoil.incremental.slice;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.trefoil.component.Dependencies;
import org.trefoil.component.Lifter;
import org.trefoil.document.Graph;
import org.trefoil.incremental.operator.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;

/** Steps that hang together, and through which slices can flow. */
public final class SliceRegion {
    private final Plan plan;
    private final Map<Step, List<Lookup>> lookups = new HashMap<>();
    private final Constants constants;
    private final SliceRules rules;
    private final List<Step> steps;
    private final Set<Step> members;

    SliceRegion(Plan plan, List<Step> steps, Constants constants, SliceRules rules, Lifter lifter) {
        this.rules = rules;
        steps.forEach(step -> lookups.put(step, Lookup.all(constants.steady(step), lifter)));
        this.constants = constants;
        this.plan = plan;
        this.steps = steps;
        members = Set.copyOf(steps);
    }

    /** Each after all that it reads from. */
    public List<Step> steps() {
        return steps;
    }

    Constants constants() {
        return constants;
    }

    String orderToCheck(Step step, int input) {
        return rules.orderToCheck(step, input);
    }

    List<Lookup> lookups(Step step) {
        return lookups.getOrDefault(step, List.of());
    }

    /** A parameter that only a constant column reads may change freely. */
    StateUnit unit(Graph graph) {
        Dependencies dependencies = Dependencies.of(steps, graph);
        List<Step> steady = steps.stream().map(constants::steady).toList();
        dependencies.valueParameters().retainAll(Dependencies.of(steady, graph).valueParameters());
        List<Lookup> all =
                steps.stream().flatMap(step -> lookups(step).stream()).toList();
        all.forEach(lookup -> dependencies.addTable(lookup.table(), graph));
        return StateUnit.of("slices " + steps.get(0).node().id(), steps, all.toString(), dependencies, graph);
    }

    boolean contains(Step step) {
        return members.contains(step);
    }

    /** The flows from other steps, whose rows must be compared. */
    public List<Flow> entries() {
        return steps.stream()
                .flatMap(step -> step.inputs().stream())
                .filter(flow -> !contains(flow.step()))
                .toList();
    }

    /** The error ports of its readers. They give all their rows in each run, to steps outside the region. */
    public List<Flow> errors() {
        return steps.stream()
                .flatMap(step -> step.outputs().stream())
                .filter(SliceRegion::isErrorPort)
                .toList();
    }

    /** For a flow whose step lies in a region. */
    static boolean isErrorPort(Flow flow) {
        return flow.step().operator() instanceof Operator.Source && flow.port() == 1;
    }

    /** The other flows to steps outside, which need all their rows. */
    public List<Flow> exits() {
        return steps.stream()
                .flatMap(step -> step.outputs().stream())
                .filter(flow -> !isErrorPort(flow))
                .filter(flow -> plan.readers(flow).stream().anyMatch(reader -> !contains(reader.step())))
                .toList();
    }
}
