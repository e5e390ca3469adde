package org.trefoil.incremental.lower;

import java.util.Optional;
import org.trefoil.component.Widening;
import org.trefoil.ctl.edit.Remember;
import org.trefoil.incremental.CostModel;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/** Gives a row-wise step code that calls its costly functions once for each distinct text. */
final class Remembering {
    private Remembering() {}

    /** Empty if it has no such function. The new code stands inline, and so does not follow linked files. */
    static Optional<Step> of(Step step) {
        return step.transform()
                .flatMap(Transform::program)
                .flatMap(program -> Remember.of(
                                program.editable(step.node().parameters()), program.site(), CostModel.SPARING)
                        .result()
                        .map(code -> step.as(Widening.withCode(step, program, code.text()))));
    }
}
