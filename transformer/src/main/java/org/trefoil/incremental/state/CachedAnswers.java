package org.trefoil.incremental.state;

import java.util.List;
import org.trefoil.component.HttpStatus;
import org.trefoil.component.Widening;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.schema.Field;

/** Caches a declared stage that asks a service. An outage gives rows too, so the cache must see each answer's status. */
public final class CachedAnswers {
    private CachedAnswers() {}

    /** Whether the step can hand on a failed call as a row. */
    public static boolean asksService(Step step) {
        return step.node().type().matches("HTTP_CONNECTOR|REST_CONNECTOR")
                || step.node()
                        .raw("redirectErrorOutput")
                        .filter(raw -> !raw.equals("false"))
                        .isPresent();
    }

    /**
     * As {@link Caches#around}.
     *
     * @param unused a name that no field has
     */
    public static List<Flow> around(
            Steps steps, Step step, StateUnit unit, String slot, Field number, String unused, boolean bypass) {
        if (!step.node().type().equals("HTTP_CONNECTOR") || !step.outlets().containsKey(0)) {
            throw new NotUnderstood("can give a failed call as a row, which Trefoil cannot tell from an answer");
        }
        HttpStatus status = HttpStatus.of(step, steps.lifter().graph(), unused);
        Flow output = step.output(0);
        if (output.schema().has(status.field().name())) {
            return watching(Caches.around(steps, step, unit, slot, number, bypass), status.field())
                    .outputs();
        }
        List<Flow> gate = bypass ? StateSteps.gate(steps, unit, step.input(0)).outputs() : step.inputs();
        Step noting = new Step(
                step.operator(),
                status.node(),
                Step.ports(List.of(gate.get(0))),
                Widening.outlets(step, List.of(status.field())),
                step.provenance());
        Flow noted = watching(Caches.around(steps, noting, unit, slot, number, false), status.field())
                .output(0);
        Steps after = steps.because(Provenance.Role.DELTA, "Cache", "Only the cache needs the status.");
        Flow rows = after.fitted("Without status: " + step.name(), noted, output.outlet());
        return List.of(
                bypass
                        ? after.concatenate(
                                "Result: " + step.name(),
                                List.of(
                                        rows,
                                        StateSteps.standby(step, List.of(gate.get(1)))
                                                .output(0)))
                        : rows);
    }

    private static Step watching(List<Flow> cached, Field status) {
        Step fill = cached.get(0).step();
        return fill.as(fill.node().with(Attributes.STATUS, status.name()));
    }
}
