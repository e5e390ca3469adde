package org.trefoil.incremental;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.trefoil.emit.Steps;
import org.trefoil.emit.TaskNodes;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/**
 * Once its costly steps are spared, a job spends its time in joins and writers. In a part that has tasks anyway, this
 * last pass gives that work to tasks which copy raw bytes.
 */
final class RawSteps {
    private static final String CHOICE = "raw bytes";

    private final Workshop shop;
    private final Plan plan;
    private final Set<Step> candidates = new HashSet<>();

    /** By their last original. The earlier ones have no entry. */
    private final Map<Step, RawJoin> joins = new HashMap<>();

    private final Set<Step> absorbed = new HashSet<>();
    private final Map<Flow, Flow> current = new HashMap<>();

    private RawSteps(Workshop shop, Plan plan) {
        this.shop = shop;
        this.plan = plan;
        plan.parts((flow, reader) -> true).stream()
                .filter(part -> part.stream().anyMatch(RawSteps::isNewTask))
                .flatMap(List::stream)
                .filter(step -> !shop.stages().isAppended(step))
                .forEach(candidates::add);
    }

    /** A task of the user's own says nothing about where the derived graph will run. */
    private static boolean isNewTask(Step step) {
        return TaskNodes.isTask(step.node()) && step.provenance().role() != Provenance.Role.UNTOUCHED;
    }

    static Plan of(Workshop shop, Plan plan) {
        RawSteps pass = new RawSteps(shop, plan);
        plan.steps().forEach(pass::findJoin);
        List<Step> kept = new ArrayList<>();
        plan.steps().stream().filter(step -> !pass.absorbed.contains(step)).forEach(step -> pass.rewrite(step, kept));
        return Plan.of(kept);
    }

    private void findJoin(Step step) {
        if (!candidates.contains(step)
                || !step.provenance().equals(Provenance.untouched(step.node().id()))) {
            return;
        }
        RawJoin.of(step).ifPresent(join -> {
            Flow driver = step.input(0);
            Optional<RawJoin> longer = Optional.ofNullable(joins.get(driver.step()))
                    .filter(earlier -> plan.readers(driver).size() == 1)
                    .flatMap(earlier -> earlier.followedBy(join));
            if (longer.isPresent()) {
                joins.remove(driver.step());
                absorbed.add(driver.step());
            }
            joins.put(step, longer.orElse(join));
        });
    }

    private void rewrite(Step step, List<Step> kept) {
        RawJoin join = joins.get(step);
        List<Flow> outputs;
        if (join != null) {
            outputs = join.outputs(steps(join.originals(), "only copies fields, so it decodes no row."), this::current);
            outputs.forEach(flow -> kept.add(flow.step()));
        } else {
            Step same = step.reading(step.inputs().stream().map(this::current).toList());
            shop.stages().follow(step, same);
            kept.add(
                    candidates.contains(step) && RawWriter.fits(step)
                            ? RawWriter.of(
                                    steps(List.of(step), "gets its rows formatted, in blocks."),
                                    same,
                                    shop.name("block"))
                            : same);
            outputs = same.outputs();
        }
        for (int i = 0; i < outputs.size(); i++) {
            current.put(step.outputs().get(i), outputs.get(i));
        }
    }

    private Flow current(Flow flow) {
        return current.getOrDefault(flow, flow);
    }

    private Steps steps(List<Step> originals, String reason) {
        Step last = originals.get(originals.size() - 1);
        if (last.provenance().role() == Provenance.Role.UNTOUCHED) {
            shop.decide(Decision.of(originals, CHOICE, "It " + reason));
        }
        List<String> nodes = originals.stream()
                .flatMap(step -> step.provenance().nodes().stream())
                .toList();
        return shop.steps(last.from(new Provenance(Provenance.Role.DELTA, nodes, "Raw bytes", "It " + reason)));
    }
}
