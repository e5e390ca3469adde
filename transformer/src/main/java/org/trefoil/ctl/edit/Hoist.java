package org.trefoil.ctl.edit;

import java.util.List;
import java.util.Optional;
import org.trefoil.ctl.facts.Cost;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;

/**
 * Moves the costly pure expressions out of code that cannot be cached whole, into a step before it that can.
 *
 * <pre>
 * $out.0.street = clean($in.0.street);   becomes
 * $out.0.street = ($in.0.ahead_known == true ? $in.0.ahead : (clean($in.0.street)));
 * </pre>
 *
 * Where the pre-step failed, or an outer join has no row, the original expression runs, and fails if it did before.
 */
public final class Hoist {
    private Hoist() {}

    /** Hoists the expressions that depend on input {@code port} alone and cost at least {@code minMicros} each. */
    public static Edit<Hoisted> of(EditableCode code, Site site, int port, double minMicros) {
        return code.edit(parsed -> {
            parsed.factsIfWidenable(site);
            Symbols symbols = Symbols.of(parsed.script(), site);
            PreStep preStep = new PreStep(parsed, symbols, port);
            List<Piece> pieces = new Pieces(parsed, symbols, preStep, minMicros).find();
            Rewritten ahead = (pieces.isEmpty() ? Optional.<Rewritten>empty() : preStep.of(pieces))
                    .orElseThrow(
                            () -> new NotUnderstood("has no costly part that depends on input " + port + " alone"));
            List<Field> fields = preStep.fields(pieces);
            Rewriter residual = PortNumbers.rewriter(parsed, symbols);
            Cost cost = new Cost(symbols);
            double moved = 0;
            for (int i = 0; i < pieces.size(); i++) {
                String value = "$in." + port + "." + fields.get(2 * i).name();
                String known = "$in." + port + "." + fields.get(2 * i + 1).name();
                residual.surround(pieces.get(i).expr(), "(" + known + " == true ? " + value + " : (", "))");
                moved += cost.of(pieces.get(i).expr());
            }
            return new Hoisted(ahead, fields, residual.result(), moved);
        });
    }
}
