package org.trefoil.incremental.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.trefoil.component.Writers;
import org.trefoil.emit.Steps;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.Names;
import org.trefoil.incremental.operator.Sliced;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;

/**
 * Once its costly steps are spared, a job spends its time in joins and writers. In a part that has tasks anyway, this
 * gives that work to tasks which copy raw bytes.
 */
public record UseRawBytes(TaskSteps tasks, Names names, Consumer<Decision> decisions) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        Set<Step> candidates = plan.parts((flow, reader) -> true).stream()
                .filter(part -> part.stream().anyMatch(UseRawBytes::isNewTask))
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        Map<Step, RawJoin> joins = joins(plan, candidates);
        return plan.rewritten((step, current) -> {
            RawJoin join = joins.get(step);
            if (join != null) {
                return Splice.of(join.outputs(
                        tasks, steps(join.originals(), "only copies fields, so it decodes no row."), current));
            }
            Step same = step.rewired(current);
            return Splice.of(
                    candidates.contains(step) && Writers.isPrintable(step)
                            ? RawWriter.of(
                                    tasks,
                                    steps(List.of(step), "gets its rows formatted, in blocks."),
                                    same,
                                    names.of("block"))
                            : same);
        });
    }

    /** A task of the user's own says nothing about where the derived graph will run. */
    private static boolean isNewTask(Step step) {
        return TaskNodes.isTask(step.node()) && step.provenance().role() != Provenance.Role.UNTOUCHED;
    }

    /** Each chain of the user's joins, by its last one. */
    private Map<Step, RawJoin> joins(Plan plan, Set<Step> candidates) {
        Map<Step, RawJoin> joins = new HashMap<>();
        for (Step step : plan.steps()) {
            if (candidates.contains(step) && getsManyRows(step)) {
                RawJoin.of(step).ifPresent(join -> {
                    Flow driver = step.input(0);
                    Optional<RawJoin> longer = Optional.ofNullable(joins.get(driver.step()))
                            .filter(earlier -> plan.readers(driver).size() == 1)
                            .flatMap(earlier -> earlier.followedBy(join));
                    longer.ifPresent(chain -> joins.remove(driver.step()));
                    joins.put(step, longer.orElse(join));
                });
            }
        }
        return joins;
    }

    /** A join on slices does so in a first run, which would not repay a stock node's price in all the others. */
    private boolean getsManyRows(Step step) {
        return step.provenance().equals(Provenance.untouched(step.node().id()))
                || (tasks.isPlugin() && step.provenance().rule().equals(Sliced.RULE));
    }

    private Steps steps(List<Step> originals, String reason) {
        Step last = originals.get(originals.size() - 1);
        if (last.provenance().role() == Provenance.Role.UNTOUCHED) {
            decisions.accept(Decision.of(originals, "raw bytes", "It " + reason));
        }
        List<String> nodes = originals.stream()
                .flatMap(step -> step.provenance().nodes().stream())
                .toList();
        return tasks.beside(last.from(new Provenance(Provenance.Role.DELTA, nodes, "Raw bytes", "It " + reason)));
    }
}
