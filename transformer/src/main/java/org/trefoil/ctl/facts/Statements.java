package org.trefoil.ctl.facts;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;

/** Runs statements and the bodies of functions on the {@link Machine}. */
final class Statements {
    private final Machine machine;
    private final Expressions expressions;
    private final Conditions conditions;
    private final Set<Stmt.Function> running = Symbols.identitySet();
    private final Deque<Frame> frames = new ArrayDeque<>();

    /** One way out of a function. */
    record Exit(State state, Operand result) {}

    private final class Frame {
        final List<Exit> exits = new ArrayList<>();
        final Machine.Target returns = machine.target();
        final Deque<Machine.Target> breaks = new ArrayDeque<>();
        final Deque<Machine.Target> continues = new ArrayDeque<>();
        final Set<Cell> locals = new HashSet<>();
    }

    Statements(Machine machine) {
        this.machine = machine;
        this.expressions = new Expressions(machine, this);
        this.conditions = expressions.conditions();
    }

    Expressions expressions() {
        return expressions;
    }

    boolean isRunning(Stmt.Function function) {
        return running.contains(function);
    }

    /** Runs the statements outside functions. */
    void initialise(List<Stmt> initialisers) {
        frames.push(new Frame());
        initialisers.forEach(this::execute);
        if (!frames.pop().exits.isEmpty()) {
            throw new NotUnderstood("returns outside a function");
        }
    }

    /** Runs a function and returns its ways out. The machine is left in none of them. */
    List<Exit> run(Stmt.Function function, List<Operand> arguments) {
        return run(function, arguments, () -> execute(function.body()));
    }

    /** Runs an entry function. If it wraps another, the ways out of that one stay apart, each with its return code. */
    List<Exit> runEntry(Stmt.Function function, List<Operand> arguments) {
        List<Stmt> body = function.body().statements();
        if (body.isEmpty()
                || !(body.get(0) instanceof Stmt.Declare code && code.value() instanceof Expr.Call call)
                || !Type.of(code.type()).equals(Type.INTEGER)) {
            return run(function, arguments);
        }
        Symbols.Callees callees = machine.symbols.callees(call);
        if (callees.builtin().isPresent() || callees.declared().size() != 1 || !isWrapper(body)) {
            return run(function, arguments);
        }
        Stmt.Function wrapped = callees.declared().get(0);
        return run(function, arguments, () -> {
            if (isRunning(wrapped)) {
                throw new NotUnderstood("calls " + wrapped.name().text() + "() without end");
            }
            machine.descend();
            State after = State.unreachable();
            for (Exit exit : runEntry(wrapped, expressions.evaluate(call.arguments()))) {
                machine.state = exit.state();
                machine.assign(declare(code), exit.result().value());
                body.subList(1, body.size()).forEach(this::execute);
                after = machine.join(after, machine.state);
            }
            machine.state = after;
            machine.ascend();
        });
    }

    private static boolean isWrapper(List<Stmt> body) {
        return body.get(body.size() - 1) instanceof Stmt.Return exit
                && exit.value() instanceof Expr.Variable result
                && body.get(0) instanceof Stmt.Declare code
                && mentions(result, code);
    }

    private List<Exit> run(Stmt.Function function, List<Operand> arguments, Runnable body) {
        Frame frame = new Frame();
        frames.push(frame);
        running.add(function);
        for (int i = 0; i < arguments.size(); i++) {
            bind(function.parameters().get(i), arguments.get(i));
        }
        body.run();
        leave(Operand.of(Value.constant(Value.Special.NULL)));
        running.remove(function);
        frames.pop().returns.close();
        List<Exit> exits = new ArrayList<>();
        for (Exit exit : frame.exits) {
            Set<Cell> roots = machine.sharing.around(exit.result().roots());
            roots.removeAll(frame.locals);
            frame.locals.forEach(local -> exit.state().set(local, null));
            Value result = Literals.heldBy(
                    Type.of(function.returnType()), exit.result().value());
            exits.add(new Exit(exit.state(), new Operand(result, roots)));
        }
        frame.locals.forEach(machine.sharing::forget);
        return exits;
    }

    /** Makes a parameter or loop variable stand for the very object that it is given. */
    private void bind(Stmt.Declare variable, Operand given) {
        Type type = Type.of(variable.type());
        Cell cell = declare(variable);
        machine.assign(cell, Literals.heldBy(type, given.value()));
        if (type.mutable()) {
            machine.share(Set.of(cell), given.roots());
        }
    }

    private Cell declare(Stmt.Declare variable) {
        Cell cell = machine.cells.variable(variable);
        frames.element().locals.add(cell);
        return cell;
    }

    private void leave(Operand result) {
        if (machine.state.reachable) {
            frames.element().exits.add(new Exit(machine.state.copy(), result));
            frames.element().returns.jump();
        }
    }

    private void execute(@Nullable Stmt statement) {
        if (statement == null || !machine.state.reachable) {
            return;
        }
        machine.descend();
        if (statement instanceof Stmt.Evaluate evaluate) {
            expressions.evaluate(evaluate.expression());
        } else if (statement instanceof Stmt.Block block) {
            for (Stmt each : block.statements()) {
                execute(each);
            }
        } else if (statement instanceof Stmt.Declare variable) {
            variable(variable);
        } else if (statement instanceof Stmt.Return exit) {
            Expr value = exit.value();
            leave(value == null ? Operand.of(Value.constant(Value.Special.NULL)) : expressions.evaluate(value));
        } else if (statement instanceof Stmt.Break || statement instanceof Stmt.Continue) {
            Frame frame = frames.element();
            Machine.Target target = (statement instanceof Stmt.Break ? frame.breaks : frame.continues).peek();
            if (target == null) {
                throw new NotUnderstood("has a break or continue outside a loop");
            }
            target.jump();
        } else {
            machine.structured(() -> compound(statement));
        }
        machine.ascend();
    }

    private void variable(Stmt.Declare variable) {
        Type type = Type.of(variable.type());
        Expr value = variable.value();
        if (value != null && value.walk().stream().anyMatch(node -> mentions(node, variable))) {
            throw new NotUnderstood("uses `" + variable.name().text() + "` in its own declaration");
        }
        Operand initial = value == null ? Operand.of(Literals.initial(type)) : expressions.evaluate(value);
        expressions.assignments().initialise(declare(variable), type, initial);
    }

    private static boolean mentions(Node node, Stmt.Declare variable) {
        return node instanceof Expr.Variable use
                && use.name().text().equals(variable.name().text());
    }

    private void compound(Stmt statement) {
        if (statement instanceof Stmt.If choice) {
            Conditions.Ways ways = conditions.test(choice.condition());
            machine.state = ways.holds();
            execute(choice.then());
            State afterThen = machine.state;
            machine.state = ways.fails();
            execute(choice.otherwise());
            machine.state = machine.join(afterThen, machine.state);
        } else if (statement instanceof Stmt.While loop) {
            loop(end -> stayIf(loop.condition(), end), loop.body(), end -> {});
        } else if (statement instanceof Stmt.DoWhile loop) {
            loop(end -> {}, loop.body(), end -> stayIf(loop.condition(), end));
        } else if (statement instanceof Stmt.For loop) {
            execute(loop.init());
            loop(
                    end -> stayIf(loop.condition(), end),
                    loop.body(),
                    end -> Optional.ofNullable(loop.update()).ifPresent(expressions::evaluate));
        } else if (statement instanceof Stmt.Foreach loop) {
            foreach(loop);
        } else if (statement instanceof Stmt.Switch choice) {
            switchOn(choice);
        } else if (statement instanceof Stmt.Try attempt) {
            tryCatch(attempt);
        }
    }

    /** A loop of three parts. The first and last are given the loop's end, to jump to. */
    private void loop(Consumer<Machine.Target> head, Stmt body, Consumer<Machine.Target> tail) {
        Frame frame = frames.element();
        Machine.Target end = machine.target();
        frame.breaks.push(end);
        machine.repeat(() -> {
            head.accept(end);
            frame.continues.push(machine.target());
            execute(body);
            machine.state = machine.join(machine.state, frame.continues.pop().close());
            tail.accept(end);
        });
        machine.state = frame.breaks.pop().close();
    }

    private void stayIf(@Nullable Expr condition, Machine.Target end) {
        if (condition != null) {
            stay(conditions.test(condition), end);
        }
    }

    private void stay(Conditions.Ways ways, Machine.Target end) {
        end.jumpFrom(ways.fails());
        machine.state = ways.holds();
    }

    private void foreach(Stmt.Foreach loop) {
        Operand container = expressions.evaluate(loop.container());
        machine.failsOnNull(container);
        List<Value> before = container.roots().stream().map(machine.state::get).toList();
        Consumer<Machine.Target> next = end -> {
            Operand now = machine.refreshed(container);
            if (!before.equals(
                    container.roots().stream().map(machine.state::get).toList())) {
                // A container that changes under its loop can fail it.
                machine.mayFail(now.taint());
            }
            stay(conditions.fork(now.taint()), end);
            bind(loop.variable(), new Operand(Value.computed(now.taint(), true), now.roots()));
        };
        loop(next, loop.body(), end -> {});
    }

    private void switchOn(Stmt.Switch choice) {
        Taint cause = expressions.evaluate(choice.subject()).taint();
        boolean hasDefault = false;
        for (Stmt.Case branch : choice.cases()) {
            Expr label = branch.label();
            hasDefault |= label == null;
            if (label != null
                    && label.walk().stream()
                            .anyMatch(node -> node instanceof Expr.Call
                                    || node instanceof Expr.Increment
                                    || node instanceof Expr.Assign)) {
                throw new NotUnderstood("computes a case label");
            }
            cause = label == null
                    ? cause
                    : cause.plus(expressions.evaluate(label).taint());
            for (Stmt statement : branch.statements()) {
                if (statement instanceof Stmt.Declare skippable) {
                    machine.assign(declare(skippable), Value.constant(Value.Special.NULL));
                }
            }
        }
        State entered = machine.state.given(cause);
        frames.element().breaks.push(machine.target());
        machine.state = State.unreachable();
        for (Stmt.Case branch : choice.cases()) {
            machine.state = machine.join(machine.state, entered);
            branch.statements().forEach(this::execute);
        }
        State left = machine.join(machine.state, frames.element().breaks.pop().close());
        machine.state = hasDefault ? left : machine.join(left, entered);
    }

    private void tryCatch(Stmt.Try attempt) {
        State caught = machine.attempt(() -> execute(attempt.body()));
        State succeeded = machine.state;
        machine.state = caught;
        bind(attempt.exception(), Operand.computed(machine.errorText().taint, false));
        execute(attempt.handler());
        machine.state = machine.join(succeeded, machine.state);
    }
}
