package org.trefoil.ctl.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Slot;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.schema.Field;

/** Finds by which keys code asks its lookup tables. */
public final class LookupCalls {
    /** @param fields of the input row, or none if the key is computed */
    public record Asked(String table, List<String> fields) {}

    private LookupCalls() {}

    public static Edit<List<Asked>> of(EditableCode code, Site site) {
        return code.edit(parsed -> {
            Symbols symbols = parsed.filter()
                    .map(filter -> Symbols.of(filter, site))
                    .orElseGet(() -> Symbols.of(parsed.script(), site));
            boolean changesInput = parsed.filter().isEmpty()
                    && Analysis.written(symbols).stream().anyMatch(name -> name.startsWith("$in."));
            List<Asked> found = new ArrayList<>();
            for (Node node : parsed.filter().map(Node::walk).orElseGet(symbols::live)) {
                if (node instanceof Expr.Lookup lookup
                        && !lookup.operation().text().equals("next")) {
                    List<String> fields = lookup.arguments().stream()
                            .flatMap(argument -> inputField(argument, symbols).stream())
                            .toList();
                    boolean plain =
                            !changesInput && fields.size() == lookup.arguments().size();
                    found.add(new Asked(lookup.table().text(), plain ? fields : List.of()));
                }
            }
            return found.stream().distinct().toList();
        });
    }

    private static Optional<String> inputField(Expr argument, Symbols symbols) {
        return argument instanceof Expr.Port port
                ? Optional.of(symbols.slot(port))
                        .filter(slot -> !slot.output())
                        .map(Slot::field)
                        .map(Field::name)
                : Optional.empty();
    }
}
