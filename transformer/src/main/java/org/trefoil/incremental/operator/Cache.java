package org.trefoil.incremental.operator;

import java.util.List;
import java.util.Optional;
import org.trefoil.component.Widening;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Field;

/**
 * A projection that is answered from the last run. Rows keep their order, so this is safe anywhere in a graph.
 *
 * @param numbered the body's node with a field that tells which row a result belongs to, unless each row gives just one
 * @param guards whether it is its unit's guard too
 * @param status the field with the HTTP status of an answer
 * @param carried present if a run may give it only some rows: the last field of those that have a place
 */
public record Cache(
        StateUnit unit,
        String slot,
        Step body,
        Optional<Numbered> numbered,
        boolean guards,
        Optional<String> status,
        Optional<String> carried)
        implements Operator.Own {
    /** A node that copies {@code number} from each row to its results. */
    public record Numbered(Node node, Field number) {}

    /**
     * @param body a function of its input
     * @throws NotUnderstood if its results cannot be told apart by row
     */
    public static Cache of(StateUnit unit, String slot, Step body, Field number, boolean guards) {
        Transform transform = body.transform().orElseThrow();
        boolean paired = transform.facts().routing().oneToOne();
        if (!paired && transform.program().isEmpty()) {
            throw new NotUnderstood("is declared with mayFilter, so that its results cannot be paired with its rows");
        }
        Optional<Numbered> numbered =
                paired ? Optional.empty() : Optional.of(new Numbered(Widening.carrying(body, List.of(number)), number));
        return new Cache(unit, slot, body, numbered, guards, Optional.empty(), Optional.empty());
    }

    public Cache watching(Field answerStatus) {
        return new Cache(unit, slot, body, numbered, guards, Optional.of(answerStatus.name()), carried);
    }

    public Cache carrying(String field) {
        return new Cache(unit, slot, body, numbered, guards, status, Optional.of(field));
    }

    /** What stands for the outputs of the body. */
    public List<Flow> outputs(Steps steps) {
        return steps.because(Provenance.Role.STATE, "fill", "It keeps the results of " + body.name() + ".")
                .logical(this, "Cache: " + body.name(), body.inputs(), body.outlets())
                .outputs();
    }

    @Override
    public String text() {
        return "cache[" + body.name() + "]";
    }
}
