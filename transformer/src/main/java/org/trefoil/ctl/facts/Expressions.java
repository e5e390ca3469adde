package org.trefoil.ctl.facts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Operator;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;

/** Evaluates expressions on the {@link Machine}. */
final class Expressions {
    private final Machine machine;
    private final Symbols symbols;
    private final Conditions conditions;
    private final Assignments assignments;
    private final Calls calls;

    /** How many evaluated operands wait for later ones, in this function and its callers. */
    private int waiting;

    Expressions(Machine machine, Statements statements) {
        this.machine = machine;
        this.symbols = machine.symbols;
        Records records = new Records(machine);
        this.conditions = new Conditions(machine, this);
        this.assignments = new Assignments(machine, this, records);
        this.calls = new Calls(machine, this, statements, records);
    }

    Conditions conditions() {
        return conditions;
    }

    Assignments assignments() {
        return assignments;
    }

    Operand evaluate(Expr expr) {
        machine.descend();
        Operand result = dispatch(expr);
        machine.ascend();
        return result.roots().isEmpty() || symbols.typeOf(expr).mutable() ? result : Operand.of(result.value());
    }

    /** Evaluates from left to right. A later operand may change an earlier one in place. */
    List<Operand> evaluate(List<Expr> exprs) {
        int changes = machine.changesInPlace();
        List<Operand> operands = new ArrayList<>();
        for (Expr expr : exprs) {
            operands.add(evaluate(expr));
            waiting++;
        }
        waiting -= exprs.size();
        if (changes != machine.changesInPlace()) {
            operands.replaceAll(machine::refreshed);
        }
        return operands;
    }

    private Operand dispatch(Expr expr) {
        if (expr instanceof Expr.Port port) {
            return port(port);
        } else if (expr instanceof Expr.Variable variable) {
            return read(assignments.cellOf(variable));
        } else if (expr instanceof Expr.Assign assign) {
            return assignments.assign(assign);
        } else if (expr instanceof Expr.Increment increment) {
            return assignments.increment(increment);
        } else if (expr instanceof Expr.Call call) {
            return Symbols.isChoice(call) ? conditions.choice(call) : calls.call(call);
        } else if (expr instanceof Expr.Binary binary) {
            return binary(binary);
        } else if (expr instanceof Expr.Unary unary) {
            return unary(unary);
        } else if (expr instanceof Expr.Conditional choice) {
            return conditions.choice(choice.condition(), choice.then(), choice.otherwise());
        } else if (expr instanceof Expr.Fallback fallback) {
            return machine.structured(() -> fallback(fallback));
        } else if (expr instanceof Expr.Index || expr instanceof Expr.Member || expr instanceof Expr.AllFields) {
            return part(expr);
        } else if (expr instanceof Expr.ListLiteral list) {
            return container(list.elements());
        } else if (expr instanceof Expr.MapLiteral map) {
            return container(map.keysAndValues());
        } else if (expr instanceof Expr.TypeTest test) {
            return Operand.computed(evaluate(test.value()).taint(), false);
        } else if (expr instanceof Expr.Lookup lookup) {
            return lookup(lookup);
        }
        return leaf(expr);
    }

    private Operand leaf(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return literal(Literals.of(literal));
        } else if (expr instanceof Expr.ReturnCode code) {
            return Operand.of(Value.constant((long) code.value()));
        } else if (expr instanceof Expr.Parameter parameter) {
            // The length tells ${X} from ${X}D.
            int length = parameter.span().end() - parameter.span().start();
            return literal(Value.constant(List.of(parameter.name().text(), length)));
        } else if (expr instanceof Expr.Sequence sequence) {
            machine.seen.effect("uses the sequence `" + sequence.sequence().text() + "`", machine.state.path);
            machine.mayFail(Taint.NONE);
        } else if (expr instanceof Expr.Dictionary entry) {
            String name = entry.entry().text();
            machine.seen.find(Finding.Kind.OUTSIDE_READ, "reads the dictionary entry `" + name + "`");
            return read(machine.cells.named(Cell.Kind.DICTIONARY, name));
        }
        return Operand.computed(Taint.NONE, false);
    }

    private Operand literal(Value value) {
        return new Operand(value, Set.of(machine.cells.named(Cell.Kind.LITERAL, "")));
    }

    private Operand read(Cell cell) {
        return new Operand(machine.state.get(cell), Set.of(cell));
    }

    private Operand port(Expr.Port port) {
        Slot slot = assignments.slotOf(port);
        List<Cell> cells = machine.cells.of(slot);
        Operand result = slot.field() == null
                ? new Operand(
                        Value.computed(machine.taintOf(cells), false),
                        Stream.concat(cells.stream(), Stream.of(machine.cells.record(slot)))
                                .collect(Collectors.toSet()))
                : read(cells.get(0));
        machine.seen.read = machine.seen.read.plus(result.taint());
        // A reset field is not one constant: its value depends on the field.
        return result.value().options.contains(Value.Special.RESET_FIELD)
                ? new Operand(result.value().changed(Taint.NONE), result.roots())
                : result;
    }

    private Operand unary(Expr.Unary unary) {
        Operand operand = evaluate(unary.operand());
        machine.failsOnNull(operand);
        Optional<List<Long>> numbers = operand.value().numbers();
        if (numbers.isPresent() && numbers.get().size() == 1 && numbers.get().get(0) != 0) {
            return Operand.of(Value.constant(-numbers.get().get(0)));
        }
        return Operand.computed(operand.taint(), false);
    }

    private Operand binary(Expr.Binary binary) {
        if (binary.operator() == Operator.AND || binary.operator() == Operator.OR) {
            return conditions.value(binary);
        }
        List<Operand> operands = evaluate(List.of(binary.left(), binary.right()));
        return apply(binary.operator(), symbols.typeOf(binary.left()), operands.get(0), operands.get(1));
    }

    /** An operator that evaluates both operands, the left of which has the given type. */
    Operand apply(Operator operator, Type type, Operand left, Operand right) {
        Taint both = left.taint().plus(right.taint());
        boolean neverFails = operator == Operator.EQUAL
                || operator == Operator.NOT_EQUAL
                || (operator == Operator.ADD && type.equals(Type.STRING));
        if (!neverFails) {
            machine.failsOnNull(left);
            machine.failsOnNull(right);
        }
        boolean failsOtherwise = switch (operator) {
            case DIVIDE, REMAINDER ->
                right.value().numbers().map(n -> n.contains(0L)).orElse(true);
            case MATCHES, CONTAINS -> true;
            default -> !neverFails && type.equals(Type.VARIANT);
        };
        if (failsOtherwise) {
            machine.mayFail(both);
        }
        return new Operand(Value.computed(both, false), Operand.rootsOf(List.of(left, right)));
    }

    private Operand fallback(Expr.Fallback fallback) {
        List<Operand> attempted = new ArrayList<>();
        State caught = machine.attempt(() -> attempted.add(evaluate(fallback.attempt())));
        if (!caught.reachable) {
            return attempted.get(0);
        }
        if (leavesScopes(fallback.attempt()) || (waiting > 0 && mayLeaveOperands(fallback.attempt()))) {
            throw new NotUnderstood("recovers with `:` where the engine then mixes up values");
        }
        State succeeded = machine.state;
        machine.state = caught;
        Operand alternative = evaluate(fallback.alternative());
        machine.state = machine.join(succeeded, machine.state);
        return attempted.get(0).or(alternative, machine.state.path);
    }

    /** The engine does not unwind after a failure. Blocks left open make it look for variables in the wrong place. */
    private boolean leavesScopes(Expr attempt) {
        List<Node> nodes = symbols.reachable(List.of(attempt));
        machine.spend(nodes.size());
        return nodes.stream()
                .filter(node -> node instanceof Stmt && !(node instanceof Stmt.Function || node instanceof Stmt.Block))
                .anyMatch(node -> !(node instanceof Stmt.Evaluate
                        || node instanceof Stmt.Declare
                        || node instanceof Stmt.Return));
    }

    /** Operands left on the engine's stack take the place of those that wait. A chain of built-in calls leaves none. */
    private boolean mayLeaveOperands(Expr attempt) {
        if (attempt instanceof Expr.Call call
                && symbols.callees(call).declared().isEmpty()) {
            return call.arguments().stream().limit(1).anyMatch(this::mayLeaveOperands)
                    || call.arguments().stream().skip(1).anyMatch(argument -> !(argument instanceof Expr.Literal));
        }
        return !attempt.children().isEmpty() || attempt instanceof Expr.Call;
    }

    /** An element of a container, or a field or all fields of a record. */
    private Operand part(Expr expr) {
        List<Expr> parts = expr.children().stream().map(Expr.class::cast).toList();
        List<Operand> operands = evaluate(parts);
        Operand whole = operands.get(0);
        machine.failsOnNull(whole);
        if (expr instanceof Expr.Index && !symbols.typeOf(parts.get(0)).name().equals("map")) {
            machine.mayFail(Operand.taintOf(operands));
        }
        return new Operand(Value.computed(Operand.taintOf(operands), true), whole.roots());
    }

    private Operand container(List<Expr> parts) {
        if (parts.isEmpty()) {
            return Operand.of(Value.constant(Value.Special.EMPTY_CONTAINER));
        }
        List<Operand> operands = evaluate(parts);
        return new Operand(Value.computed(Operand.taintOf(operands), false), Operand.rootsOf(operands));
    }

    private Operand lookup(Expr.Lookup lookup) {
        String name = lookup.table().text();
        String operation = lookup.operation().text();
        Cell table = machine.cells.named(Cell.Kind.TABLE, name);
        Cell cursor = machine.cells.cursor(lookup);
        Taint taint = Operand.taintOf(evaluate(lookup.arguments())).plus(machine.state.get(table).taint);
        machine.seen.find(Finding.Kind.OUTSIDE_READ, "uses the lookup table `" + name + "`");
        if (operation.equals("next")) {
            taint = taint.plus(machine.state.get(cursor).taint);
        }
        machine.mayFail(taint);
        switch (operation) {
            case "get", "count", "next" -> machine.assign(cursor, Value.computed(taint, false));
            default -> machine.mutate(Set.of(table), taint);
        }
        return new Operand(Value.computed(taint, !operation.equals("count")), Set.of(table));
    }
}
