package org.trefoil.ctl.facts;

import java.util.List;
import java.util.Set;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.schema.DatePatterns;

/** The functions that parse dates are pure only for a pattern that is known to have no two-digit year. */
public final class Century {
    private static final Set<String> PARSING = Set.of("str2date", "isDate");

    private Century() {}

    /** By the call's own text, where only a literal shows its pattern. */
    public static boolean mayMove(Expr.Call call) {
        return parses(call)
                && !(call.arguments().get(1) instanceof Expr.Literal pattern
                        && isSteady(pattern.text())
                        && pattern.kind() == Expr.Literal.Kind.STRING);
    }

    static boolean mayMove(Expr.Call call, List<Operand> arguments) {
        if (!parses(call)) {
            return false;
        }
        Set<Object> patterns = arguments.get(1).value().options;
        return patterns.isEmpty() || !patterns.stream().allMatch(Century::isSteady);
    }

    public static String reason(Expr.Call call) {
        return "calls " + call.function().text()
                + "() with a pattern that may have a two-digit year, whose century moves with the time";
    }

    private static boolean parses(Expr.Call call) {
        return PARSING.contains(call.function().text()) && call.arguments().size() > 1;
    }

    private static boolean isSteady(Object pattern) {
        return pattern instanceof String text && !text.contains("${") && !DatePatterns.hasTwoDigitYear(text);
    }
}
