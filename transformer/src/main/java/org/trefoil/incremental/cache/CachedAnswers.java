package org.trefoil.incremental.cache;

import java.util.List;
import org.trefoil.component.HttpStatus;
import org.trefoil.component.Widening;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/** Caches a declared stage that asks a service. An outage gives rows too, so the cache must see each answer's status. */
final class CachedAnswers {
    private CachedAnswers() {}

    /** Whether the step can hand on a failed call as a row. */
    static boolean asksService(Step step) {
        return step.node().type().matches("HTTP_CONNECTOR|REST_CONNECTOR")
                || step.node()
                        .raw("redirectErrorOutput")
                        .filter(raw -> !raw.equals("false"))
                        .isPresent();
    }

    static List<Flow> of(CachedStep cached) {
        Step step = cached.step();
        Steps steps = cached.steps();
        if (!step.node().type().equals("HTTP_CONNECTOR") || !step.outlets().containsKey(0)) {
            throw new NotUnderstood("can give a failed call as a row, which Trefoil cannot tell from an answer");
        }
        HttpStatus status =
                HttpStatus.of(step, cached.load().graph(), cached.load().names().of("status"));
        Flow output = step.output(0);
        if (output.schema().has(status.field().name())) {
            return cached.cache(step, "", cached.guards())
                    .watching(status.field())
                    .outputs(steps);
        }
        Step noting = new Step(
                step.operator(),
                status.node(),
                cached.guarded().inlets(),
                Widening.outlets(step, List.of(status.field())),
                step.provenance());
        Flow noted = cached.cache(noting, "", false)
                .watching(status.field())
                .outputs(steps)
                .get(0);
        Steps after = steps.because(Provenance.Role.DELTA, "Cache", "Only the cache needs the status.");
        return List.of(
                cached.rejoined(after, output, after.fitted("Without status: " + step.name(), noted, output.outlet())));
    }
}
