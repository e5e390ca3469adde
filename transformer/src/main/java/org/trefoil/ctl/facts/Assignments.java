package org.trefoil.ctl.facts;

import java.util.List;
import java.util.Set;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Operator;
import org.trefoil.diagnostic.NotUnderstood;

/** Runs assignments on the {@link Machine}. */
final class Assignments {
    private final Machine machine;
    private final Expressions expressions;
    private final Records records;

    Assignments(Machine machine, Expressions expressions, Records records) {
        this.machine = machine;
        this.expressions = expressions;
        this.records = records;
    }

    Cell cellOf(Expr.Variable variable) {
        return machine.cells.variable(machine.symbols
                .declaration(variable)
                .orElseThrow(() -> new NotUnderstood("uses `" + variable.name().text() + "`, which is not declared")));
    }

    /** What a port expression refers to. Using it fails in an entry function that is not given such records. */
    Slot slotOf(Expr.Port port) {
        Slot slot = machine.symbols.slot(port);
        if (!(slot.output() ? machine.hasOutputs : machine.hasInputs)) {
            machine.mayFail(Taint.NONE);
        }
        return slot;
    }

    Operand assign(Expr.Assign assign) {
        Expr target = assign.target();
        Operator operator = assign.operator();
        if (operator != null) {
            List<Operand> operands = expressions.evaluate(List.of(target, assign.value()));
            // A compound assignment reads a null target as zero, and may read it after the right side has run.
            Operand old = operands.get(0);
            Taint current = isPlace(target) ? expressions.evaluate(target).taint() : Taint.NONE;
            Operand left = new Operand(Value.computed(old.taint().plus(current), false), old.roots());
            return store(
                    target, old, expressions.apply(operator, machine.symbols.typeOf(target), left, operands.get(1)));
        }
        if (target instanceof Expr.Port port && port.field() == null) {
            records.assign(slotOf(port), assign.value(), expressions);
            return expressions.evaluate(target);
        }
        Operand place = isPlace(target) ? Operand.computed(Taint.NONE, false) : expressions.evaluate(target);
        return store(target, place, expressions.evaluate(assign.value()));
    }

    Operand increment(Expr.Increment increment) {
        Operand old = expressions.evaluate(increment.target());
        machine.failsOnNull(old);
        store(increment.target(), old, Operand.computed(old.taint(), false));
        return Operand.computed(old.taint(), false);
    }

    private static boolean isPlace(Expr target) {
        return target instanceof Expr.Variable || target instanceof Expr.Port || target instanceof Expr.Dictionary;
    }

    /** Stores a value. For a target that is part of an object, {@code place} is the evaluated target. */
    private Operand store(Expr target, Operand place, Operand value) {
        if (target instanceof Expr.Variable variable) {
            Cell cell = cellOf(variable);
            initialise(cell, machine.symbols.typeOf(variable), value);
            return new Operand(machine.state.get(cell), Set.of(cell));
        }
        Taint taint = place.taint().plus(value.taint());
        Set<Cell> changed;
        if (target instanceof Expr.Port port) {
            Slot slot = slotOf(port);
            records.store(slot, value.value());
            changed = Set.copyOf(machine.cells.of(slot));
        } else {
            changed = target instanceof Expr.Dictionary entry
                    ? Set.of(machine.cells.named(
                            Cell.Kind.DICTIONARY, entry.entry().text()))
                    : containersOf(target, place);
            machine.mutate(changed, taint);
            machine.mayFail(taint);
            if (machine.symbols.typeOf(target).mayShareOnAssignment() && target instanceof Expr.Index) {
                machine.share(changed, value.roots());
            }
        }
        return new Operand(Value.computed(taint, true), changed);
    }

    /** The cells that hold the object of which {@code target} is a part. */
    private Set<Cell> containersOf(Expr target, Operand place) {
        Expr root = target;
        while (root instanceof Expr.Index || root instanceof Expr.Member || root instanceof Expr.AllFields) {
            root = (Expr) root.children().get(0);
        }
        if (!isPlace(root)) {
            throw new NotUnderstood("assigns to a part of a function's result");
        }
        return Operand.rootsOf(List.of(place, expressions.evaluate(root)));
    }

    /** Gives a variable a copy of a value. */
    void initialise(Cell variable, Type type, Operand value) {
        machine.assign(variable, Literals.heldBy(type, value.value()));
        if (type.mayShareOnAssignment()) {
            machine.share(Set.of(variable), value.roots());
        }
    }
}
