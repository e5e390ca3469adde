package org.trefoil.ctl.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Cost;
import org.trefoil.ctl.facts.Entry;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.facts.Type;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/**
 * Finds the arguments of a transform's costly calls ahead of it, so that {@link Hoist} can take a call on a looked-up
 * value. A rehearsal runs the code with those calls left out, and notes their arguments in new fields. The performance
 * uses such a field only if it equals the real argument, so a wrong rehearsal costs time and no more.
 */
public final class Rehearse {
    /**
     * @param rehearsal code with one more output port, where each input row leaves with {@code fields} appended
     * @param performance the original code, for an input with {@code fields} appended
     */
    public record Rehearsed(Rewritten rehearsal, List<Field> fields, Rewritten performance) {}

    private Rehearse() {}

    /** For a REFORMAT with a call from text to text that costs {@code minMicros} and cannot be hoisted as it is. */
    public static Edit<Rehearsed> of(EditableCode code, Site site, double minMicros) {
        return code.edit(parsed -> {
            Symbols symbols = Symbols.of(parsed.script(), site);
            Stmt.Function entry =
                    symbols.function(Entry.TRANSFORM).orElseThrow(() -> new NotUnderstood("has no transform"));
            if (!parsed.factsIfWidenable(site).effectFree()
                    || symbols.handler(Entry.TRANSFORM).isPresent()
                    || !new Termination(symbols).isCertain(List.of(entry.body()))) {
                throw new NotUnderstood("cannot run twice");
            }
            List<Expr.Call> calls = costlyCalls(entry, symbols, minMicros);
            Set<Node> hoistable = Symbols.identitySet();
            new Pieces(parsed, symbols, new PreStep(parsed, symbols, 0), minMicros)
                    .find()
                    .forEach(piece -> hoistable.addAll(piece.expr().walk()));
            if (hoistable.containsAll(calls)) {
                throw new NotUnderstood("needs no rehearsal");
            }
            return rehearse(parsed, symbols, entry, calls);
        });
    }

    private static List<Expr.Call> costlyCalls(Stmt.Function entry, Symbols symbols, double minMicros) {
        Cost cost = new Cost(symbols);
        return entry.body().walk().stream()
                .filter(Expr.Call.class::isInstance)
                .map(Expr.Call.class::cast)
                .filter(call -> isFromTextToText(symbols.callees(call))
                        && cost.of(call) - cost.of(call.arguments().get(0)) >= minMicros)
                .toList();
    }

    private static boolean isFromTextToText(Symbols.Callees callees) {
        if (callees.declared().size() != 1 || callees.builtin().isPresent()) {
            return false;
        }
        Stmt.Function function = callees.declared().get(0);
        return function.parameters().size() == 1
                && Stream.of(function.returnType(), function.parameters().get(0).type())
                        .allMatch(type -> Type.of(type).name().equals("string"));
    }

    private static Rehearsed rehearse(Parsed parsed, Symbols symbols, Stmt.Function entry, List<Expr.Call> calls) {
        Rewriter rehearsal = PortNumbers.rewriter(parsed, symbols);
        Rewriter performance = PortNumbers.rewriter(parsed, symbols);
        FreshNames names = parsed.freshNames();
        FreshNames fieldNames = FreshNames.forFields(symbols.site());
        int port = symbols.site().outputs().size();
        String text = names.like("text");
        List<Field> fields = new ArrayList<>();
        for (Expr.Call call : calls) {
            String field = fieldNames.like("argument");
            String function = call.function().text();
            String standIn = names.like(function + "_noted");
            String head = "function string " + standIn + "(string " + text + ") {\n\t";
            fields.add(Field.of(field, FieldType.STRING));
            rehearsal.replace(call, call.function().span(), standIn);
            rehearsal.append(head + "$out." + port + "." + field + " = " + text + ";\n\treturn " + text + ";\n}\n");
            performance.replace(call, call.function().span(), standIn);
            performance.append(head + "if (" + text + " == $in.0." + field + ") {\n\t\treturn " + function + "($in.0."
                    + field + ");\n\t}\n\treturn " + function + "(" + text + ");\n}\n");
        }
        String body = names.like("transform_body");
        String pass = "\t$out." + port + ".* = $in.0.*;\n\treturn " + port + ";\n}\n";
        rehearsal.replace(entry, entry.name().span(), body);
        rehearsal.append("function integer transform() {\n\t" + body + "();\n" + pass);
        rehearsal.append("function integer transformOnError(string " + text + ", string " + names.like("stack")
                + ") {\n" + pass);
        return new Rehearsed(rehearsal.result(), fields, performance.result());
    }
}
