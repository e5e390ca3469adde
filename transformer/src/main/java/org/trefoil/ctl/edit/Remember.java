package org.trefoil.ctl.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Builtin;
import org.trefoil.ctl.facts.Cost;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;

/**
 * Makes a costly pure function of one text run once for each distinct value, as for a column of towns or the words of
 * a street. Its other arguments must be constants.
 *
 * <pre>
 * spell(word, TOWNS)   becomes   spell_once(word, TOWNS)
 * </pre>
 */
public final class Remember {
    // Together they keep a table within a few megabytes.
    private static final int MOST_VALUES = 10_000;
    private static final int MOST_CHARACTERS = 200;

    private static final Set<String> IMMUTABLE = Set.of("string", "integer", "long", "number", "boolean");
    private static final Set<Builtin.Kind> HARMLESS = Set.of(Builtin.Kind.PURE, Builtin.Kind.MUTATOR, Builtin.Kind.LOG);
    private static final String FUNCTION = """
            map[string, %1$s] %2$s;

            function %1$s %3$s(%4$s) {
            \tif (containsKey(%2$s, %5$s)) {
            \t\treturn %2$s[%5$s];
            \t}
            \t%1$s %6$s = %7$s;
            \tif (length(%2$s) < %8$d && %9$s <= %10$d) {
            \t\t%2$s[%5$s] = %6$s;
            \t}
            \treturn %6$s;
            }
            """;

    private final Symbols symbols;
    private final Rewriter rewriter;
    private final FreshNames names;
    private final Set<String> written;
    private final IdentityHashMap<Stmt.Function, Boolean> pure = new IdentityHashMap<>();
    private final Map<List<Object>, String> remembering = new HashMap<>();

    private Remember(Parsed parsed, Site site) {
        symbols = Symbols.of(parsed.script(), site);
        rewriter = new Rewriter(parsed.script());
        names = parsed.freshNames();
        written = Analysis.written(symbols);
    }

    /** Edits the calls that cost at least {@code minMicros}, in code that is a function of its input. */
    public static Edit<Rewritten> of(EditableCode code, Site site, double minMicros) {
        return code.edit(parsed -> {
            // The text of an error would show the new functions.
            parsed.factsIfWidenable(site);
            return new Remember(parsed, site).edit(minMicros);
        });
    }

    private Rewritten edit(double minMicros) {
        // Globals are not yet constant during the set-up, and `:` cannot recover from a failure inside a block.
        List<Node> live = symbols.live();
        List<Node> spared = new ArrayList<>(symbols.setUp());
        live.stream().filter(Expr.Fallback.class::isInstance).forEach(spared::add);
        Set<Node> untouched = Symbols.identitySet();
        untouched.addAll(symbols.reachable(spared));
        Cost cost = new Cost(symbols);
        for (Node node : live) {
            if (node instanceof Expr.Call call && !untouched.contains(call) && !Symbols.isChoice(call)) {
                Symbols.Callees callees = symbols.callees(call);
                if (callees.builtin().isEmpty() && callees.declared().size() == 1) {
                    Stmt.Function function = callees.declared().get(0);
                    if (cost.of(function.body()) >= minMicros && pure.computeIfAbsent(function, this::isPure)) {
                        redirect(call, function);
                    }
                }
            }
        }
        if (remembering.isEmpty()) {
            throw new NotUnderstood("has no costly function of one text");
        }
        return rewriter.result();
    }

    /** A recursive function is left alone, as it would need twice the stack. */
    private boolean isPure(Stmt.Function function) {
        return IMMUTABLE.contains(function.returnType().name().text())
                && symbols.reachable(List.of(function)).stream().allMatch(node -> isHarmless(node, function));
    }

    private boolean isHarmless(Node node, Stmt.Function within) {
        if (node instanceof Expr.Variable variable) {
            return symbols.declaration(variable)
                    .filter(declared -> !symbols.isGlobal(declared) || isConstant(variable))
                    .isPresent();
        }
        if (node instanceof Expr.Call call && !Symbols.isChoice(call)) {
            String name = call.function().text();
            return !name.equals(within.name().text())
                    && (name.equals("raiseError")
                            || symbols.callees(call).builtin().stream()
                                    .allMatch(builtin -> HARMLESS.contains(builtin.kind())));
        }
        return !(node instanceof Expr.Port
                || node instanceof Expr.Lookup
                || node instanceof Expr.Sequence
                || node instanceof Expr.Dictionary
                || node instanceof Expr.Fallback);
    }

    private boolean isConstant(Expr expr) {
        return expr instanceof Expr.Literal
                || (expr instanceof Expr.Variable variable
                        && symbols.declaration(variable)
                                .filter(symbols::isGlobal)
                                .isPresent()
                        && !written.contains(variable.name().text()));
    }

    private void redirect(Expr.Call call, Stmt.Function function) {
        List<Expr> arguments = call.arguments();
        int[] varying = IntStream.range(0, arguments.size())
                .filter(i -> !isConstant(arguments.get(i)))
                .toArray();
        if (varying.length != 1
                || !function.parameters().get(varying[0]).type().name().text().equals("string")) {
            return;
        }
        List<String> constants = IntStream.range(0, arguments.size())
                .mapToObj(i -> i == varying[0] ? "" : rewriter.textOf(arguments.get(i)))
                .toList();
        String name = remembering.computeIfAbsent(List.of(function, constants), key -> declare(function, varying[0]));
        rewriter.replace(call, call.function().span(), name);
    }

    private String declare(Stmt.Function function, int varying) {
        String original = function.name().text();
        String type = function.returnType().name().text();
        List<String> arguments = new ArrayList<>();
        List<String> parameters = new ArrayList<>();
        for (Stmt.Declare parameter : function.parameters()) {
            String name = names.like(parameter.name().text());
            arguments.add(name);
            parameters.add(rewriter.textOf(parameter.type()) + " " + name);
        }
        String once = names.like(original + "_once");
        String text = arguments.get(varying);
        String result = names.like("result");
        rewriter.append(FUNCTION.formatted(
                type,
                names.like(original + "_results"),
                once,
                String.join(", ", parameters),
                text,
                result,
                original + "(" + String.join(", ", arguments) + ")",
                MOST_VALUES,
                "length(" + text + ")" + (type.equals("string") ? " + length(" + result + ")" : ""),
                MOST_CHARACTERS));
        return once;
    }
}
