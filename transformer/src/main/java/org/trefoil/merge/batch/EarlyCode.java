package org.trefoil.merge.batch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Builtin;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.ctl.syntax.Stmt;

/** CTL that the engine runs before the first phase: a parameter's dynamic value, or global variables and init(). */
final class EarlyCode {
    private static final Set<String> CLOCKS = Set.of("today", "currentTimeMillis");
    private static final Set<String> SAME_FOR_ALL_GRAPHS =
            Set.of("raiseError", "getEnvironmentVariables", "getJavaProperties", "toAbsolutePath", "toProjectUrl");
    private static final Set<Builtin.Kind> SELF_CONTAINED =
            Set.of(Builtin.Kind.PURE, Builtin.Kind.MUTATOR, Builtin.Kind.LOG, Builtin.Kind.PARAMETER);
    private static final Pattern DAY_FORMAT = Pattern.compile("[yMd\\W_&&[^$]]+");

    /** What a parameter's value depends on. */
    enum Value {
        /** Every graph computes the same. */
        COMMON,
        /** Each graph draws its own. */
        RANDOM,
        /** It may depend on when the graph starts. */
        TIMED
    }

    private final List<Node> syntax = new ArrayList<>();
    private final Set<String> ownFunctions = new HashSet<>();

    /** Collects the statements outside functions, the function {@code entry}, and all that these call. */
    private EarlyCode(Script script, String entry) {
        Map<String, List<Stmt.Function>> unreached = new HashMap<>(script.functions().stream()
                .collect(Collectors.groupingBy(function -> function.name().text())));
        ownFunctions.addAll(unreached.keySet());
        Consumer<String> reach = name -> Optional.ofNullable(unreached.remove(name))
                .ifPresent(functions -> functions.forEach(function -> syntax.addAll(function.walk())));
        script.units().stream()
                .flatMap(unit -> unit.program().statements().stream())
                .filter(statement -> !(statement instanceof Stmt.Function))
                .forEach(statement -> syntax.addAll(statement.walk()));
        reach.accept(entry);
        for (int i = 0; i < syntax.size(); i++) {
            if (syntax.get(i) instanceof Expr.Call call) {
                reach.accept(call.function().text());
            }
        }
    }

    static EarlyCode ofTransform(Script script) {
        return new EarlyCode(script, "init");
    }

    static Value ofParameter(String code) {
        try {
            return Ctl.parseProgram(code).imports().isEmpty()
                    ? new EarlyCode(Script.of(code), "getValue").value()
                    : Value.TIMED;
        } catch (CtlSyntaxException e) {
            return Value.TIMED;
        }
    }

    private Value value() {
        List<String> others = calls().filter(call -> !Symbols.isChoice(call))
                .filter(call -> !SELF_CONTAINED.contains(
                        Builtin.named(name(call), call.arguments().size()).kind()))
                .map(EarlyCode::name)
                .filter(name -> !ownFunctions.contains(name) && !SAME_FOR_ALL_GRAPHS.contains(name))
                .filter(name -> !CLOCKS.contains(name))
                .toList();
        boolean looksOutside = syntax.stream()
                .anyMatch(part -> part instanceof Expr.Lookup
                        || part instanceof Expr.Sequence
                        || part instanceof Expr.Dictionary);
        if (looksOutside || readsTimeOfDay() || !others.stream().allMatch(name -> name.startsWith("random"))) {
            return Value.TIMED;
        }
        return others.isEmpty() ? Value.COMMON : Value.RANDOM;
    }

    boolean drawsFromSequence() {
        return syntax.stream().anyMatch(Expr.Sequence.class::isInstance);
    }

    /** Whether it reads the clock for more than printing a day. */
    boolean readsTimeOfDay() {
        return calls().filter(call -> CLOCKS.contains(name(call))).count()
                > calls().filter(EarlyCode::printsDay).count();
    }

    private static boolean printsDay(Expr.Call call) {
        return name(call).equals("date2str")
                && call.arguments().size() > 1
                && call.arguments().get(1) instanceof Expr.Literal format
                && DAY_FORMAT.matcher(format.text()).matches()
                && isToday(call.arguments().get(0));
    }

    /** Or some time from it. */
    private static boolean isToday(Expr date) {
        return date instanceof Expr.Call call
                && (name(call).equals("today")
                        || (name(call).equals("dateAdd")
                                && !call.arguments().isEmpty()
                                && isToday(call.arguments().get(0))));
    }

    private Stream<Expr.Call> calls() {
        return syntax.stream().filter(Expr.Call.class::isInstance).map(Expr.Call.class::cast);
    }

    private static String name(Expr.Call call) {
        return call.function().text();
    }
}
