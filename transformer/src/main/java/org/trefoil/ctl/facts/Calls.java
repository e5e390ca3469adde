package org.trefoil.ctl.facts;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;

/** Runs calls on the {@link Machine}. A declared function is analysed anew at each call. */
final class Calls {
    private static final Set<Builtin.Kind> SAFE_IN_RECURSION =
            Set.of(Builtin.Kind.PURE, Builtin.Kind.MUTATOR, Builtin.Kind.LOG);

    private static final Set<String> KEEP_ARGUMENTS = Set.of("push", "append", "insert");

    private final Machine machine;
    private final Symbols symbols;
    private final Expressions expressions;
    private final Statements statements;
    private final Records records;

    Calls(Machine machine, Expressions expressions, Statements statements, Records records) {
        this.machine = machine;
        this.symbols = machine.symbols;
        this.expressions = expressions;
        this.statements = statements;
        this.records = records;
    }

    Operand call(Expr.Call call) {
        Symbols.Callees callees = symbols.callees(call);
        String name = call.function().text();
        if (callees.declared().isEmpty()
                && name.equals("copyByName")
                && records.copyByName(call.arguments(), expressions)) {
            List<Cell> target =
                    machine.cells.of(symbols.slot((Expr.Port) call.arguments().get(0)));
            return new Operand(Value.computed(machine.taintOf(target), false), Set.copyOf(target));
        }
        // The other arguments of a cast are types.
        boolean cast = name.equals("cast") && callees.declared().isEmpty();
        List<Operand> arguments = expressions.evaluate(
                call.arguments().stream().limit(cast ? 1 : Integer.MAX_VALUE).toList());
        List<Supplier<Operand>> meanings = new ArrayList<>();
        callees.declared().forEach(function -> meanings.add(() -> declared(function, arguments)));
        callees.builtin().ifPresent(builtin -> meanings.add(() -> builtin(call, builtin, arguments)));
        State before = meanings.size() > 1 ? machine.state.copy() : machine.state;
        Operand result = meanings.get(0).get();
        for (Supplier<Operand> other : meanings.subList(1, meanings.size())) {
            State afterEarlier = machine.state;
            machine.state = before.copy();
            result = result.or(other.get(), Taint.NONE);
            machine.state = machine.join(afterEarlier, machine.state);
        }
        return result;
    }

    private Operand declared(Stmt.Function function, List<Operand> arguments) {
        if (statements.isRunning(function)) {
            return recursive(function, arguments);
        }
        return machine.structured(() -> {
            List<Statements.Exit> exits = statements.run(function, arguments);
            State after = State.unreachable();
            Operand result = exits.isEmpty()
                    ? Operand.computed(Taint.NONE, true)
                    : exits.get(0).result();
            for (Statements.Exit exit : exits) {
                after = machine.join(after, exit.state());
            }
            for (Statements.Exit exit : exits) {
                result = result.or(exit.result(), after.path);
            }
            machine.state = after;
            return result;
        });
    }

    /** Recursion is followed only through functions that touch nothing but their arguments. */
    private Operand recursive(Stmt.Function function, List<Operand> arguments) {
        List<Node> nodes = symbols.reachable(List.of(function));
        machine.spend(nodes.size());
        if (nodes.stream().anyMatch(this::reachesOutside)) {
            throw new NotUnderstood(
                    "has the recursive function " + function.name().text() + "(), which uses more than its arguments");
        }
        return opaque(arguments);
    }

    private boolean reachesOutside(Node node) {
        if (node instanceof Expr.Variable variable) {
            return symbols.declaration(variable).map(symbols::isGlobal).orElse(true);
        }
        if (node instanceof Expr.Call call
                && !Symbols.isChoice(call)
                && !call.function().text().equals("raiseError")) {
            return symbols.callees(call)
                    .builtin()
                    .filter(builtin -> !SAFE_IN_RECURSION.contains(builtin.kind()) || Century.mayMove(call))
                    .isPresent();
        }
        return node instanceof Expr.Port
                || node instanceof Expr.Lookup
                || node instanceof Expr.Sequence
                || node instanceof Expr.Dictionary
                || node instanceof Stmt.Try;
    }

    /** A call that may do anything with its arguments. */
    private Operand opaque(List<Operand> arguments) {
        Taint taint = Operand.taintOf(arguments);
        Set<Cell> roots = Operand.rootsOf(arguments);
        machine.share(roots, roots);
        machine.mutate(roots, taint);
        machine.mayFail(taint);
        return new Operand(Value.computed(taint, true), roots);
    }

    private Operand builtin(Expr.Call call, Builtin builtin, List<Operand> arguments) {
        String name = call.function().text();
        Taint taint = Operand.taintOf(arguments);
        switch (builtin.kind()) {
            case UNKNOWN -> {
                return unlisted(name, arguments);
            }
            case EFFECT -> machine.seen.effect("calls " + name + "()", taint.plus(machine.state.path));
            case NON_DETERMINISTIC ->
                taint = taint.plus(machine.influences.of(Finding.Kind.NON_DETERMINISM, "calls " + name + "()"));
            case METADATA -> machine.seen.find(Finding.Kind.RECORD_SHAPE, "calls " + name + "()");
            case LOG -> {
                machine.seen.logs = true;
                machine.seen.logged = machine.seen.logged.plus(taint).plus(machine.state.path);
            }
            default -> {}
        }
        if (Century.mayMove(call, arguments)) {
            taint = taint.plus(machine.influences.of(Finding.Kind.NON_DETERMINISM, Century.reason(call)));
        }
        checkArguments(call, builtin, arguments, taint);
        if (builtin.kind() == Builtin.Kind.MUTATOR && !arguments.isEmpty()) {
            mutateFirst(call, builtin, arguments);
        }
        Value result = Value.computed(taint, builtin.mayReturnNull());
        return new Operand(result, builtin.result().isPresent() ? Set.of() : Operand.rootsOf(arguments));
    }

    private Operand unlisted(String name, List<Operand> arguments) {
        Taint taint = Operand.taintOf(arguments);
        if (name.equals("raiseError")) {
            machine.mayFail(taint);
            machine.state.reachable = false;
            return Operand.computed(taint, true);
        }
        if (name.startsWith("eval")) {
            throw new NotUnderstood("runs computed code with " + name + "()");
        }
        String reason = "calls the unknown function " + name + "()";
        machine.seen.effect(reason, taint.plus(machine.state.path));
        machine.seen.find(Finding.Kind.NON_DETERMINISM, reason);
        machine.seen.find(Finding.Kind.STATE, reason);
        return opaque(arguments);
    }

    private void checkArguments(Expr.Call call, Builtin builtin, List<Operand> arguments, Taint taint) {
        boolean untyped = builtin.kind() != Builtin.Kind.LOG
                && call.arguments().stream()
                        .anyMatch(argument -> symbols.typeOf(argument).equals(Type.VARIANT));
        switch (untyped ? Builtin.Fails.MAY : builtin.fails()) {
            case NEVER -> {}
            case ON_NULL -> arguments.forEach(machine::failsOnNull);
            case ON_NULL_FIRST -> arguments.stream().limit(1).forEach(machine::failsOnNull);
            case ON_NULL_LAST -> arguments.stream().skip(1).forEach(machine::failsOnNull);
            case MAY -> machine.mayFail(taint);
        }
    }

    private void mutateFirst(Expr.Call call, Builtin builtin, List<Operand> arguments) {
        Set<Cell> changed = arguments.get(0).roots();
        Taint taint = Operand.taintOf(arguments);
        machine.mutate(changed, taint, symbols.typeOf(call.arguments().get(0)));
        Set<Cell> added = Operand.rootsOf(arguments.subList(1, arguments.size()));
        machine.share(changed, added);
        if (machine.sharing.around(added).stream().anyMatch(Calls::isField)
                && KEEP_ARGUMENTS.contains(call.function().text())) {
            machine.seen.find(Finding.Kind.STATE, "may keep a port's record or list, which later rows overwrite");
        }
        // A list field converts what is put into it, and any change can fail half-way.
        if (builtin.fails() == Builtin.Fails.MAY
                || machine.sharing.around(changed).stream().anyMatch(Calls::isField)) {
            machine.mayFail(taint);
        }
        if (call.function().text().equals("clear") && call.arguments().get(0) instanceof Expr.Variable variable) {
            Value empty = Literals.heldBy(symbols.typeOf(variable), Value.constant(Value.Special.EMPTY_CONTAINER));
            machine.assign(expressions.assignments().cellOf(variable), empty);
        }
    }

    private static boolean isField(Cell cell) {
        return !cell.atomic() && (cell.kind() == Cell.Kind.INPUT || cell.kind() == Cell.Kind.OUTPUT);
    }
}
