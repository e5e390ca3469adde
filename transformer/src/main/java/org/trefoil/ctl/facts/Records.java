package org.trefoil.ctl.facts;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Writes to the records on the ports: single fields, {@code .*} and resets. */
final class Records {
    private final Machine machine;
    private final Site site;

    Records(Machine machine) {
        this.machine = machine;
        this.site = machine.symbols.site();
    }

    /** Puts the next input rows in place. */
    void nextRow() {
        machine.state.leaveRow();
        for (int port = 0; port < site.inputs().size(); port++) {
            for (Field field : site.inputs().get(port).fields()) {
                FieldRef input = new FieldRef(port, field.name());
                boolean nullable = field.nullable() || site.missing().contains(port);
                machine.state.set(
                        machine.cells.field(false, port, field),
                        Value.copy(input, machine.influences.of(input), nullable));
            }
        }
    }

    void resetOutputs() {
        for (int port = 0; port < site.outputs().size(); port++) {
            for (Field field : site.outputs().get(port).fields()) {
                machine.state.set(machine.cells.field(true, port, field), Value.constant(Value.Special.RESET_FIELD));
            }
        }
    }

    void store(Slot slot, Value value) {
        Field field = slot.field();
        if (field == null || !slot.output()) {
            throw new NotUnderstood("assigns to an input, or computes with a whole record");
        }
        Cell cell = machine.cells.field(true, slot.port(), field);
        if (holdsExactly(field, value)) {
            // Reading the field has cut off its hidden digits, so this is no copy.
            write(cell, field.hidesDigits() ? value.changed(Taint.NONE) : value);
            return;
        }
        // The smallest integer and NaN are stored as null.
        boolean mayBeNull =
                value.nullable || (Type.of(field).numeric() && value.numbers().isEmpty());
        boolean mayFail = field.type() == FieldType.DECIMAL
                || field.container() != Field.Container.SINGLE
                || (mayBeNull && !field.nullable());
        if (mayFail) {
            write(cell, machine.state.get(cell).changed(value.taint));
            machine.mayFail(value.taint);
        }
        write(cell, Value.computed(value.taint, mayBeNull));
    }

    private boolean holdsExactly(Field target, Value value) {
        return value.copied()
                .filter(input -> target.nullable() || !value.nullable)
                .filter(input ->
                        target.holdsExactly(site.inputs().get(input.port()).field(input.field())))
                .isPresent();
    }

    private void write(Cell cell, Value value) {
        machine.mutate(Set.of(cell), value.taint);
        machine.assign(cell, value);
    }

    /** {@code $out.N.* = source}. */
    void assign(Slot target, Expr source, Expressions expressions) {
        Optional<Slot> input = wholeInput(source, expressions);
        if (!target.output()) {
            throw new NotUnderstood("assigns to an input");
        } else if (input.isPresent()) {
            copy(target, input.get(), sameShape(target.schema(), input.get().schema()));
        } else {
            Taint taint = expressions.evaluate(source).taint();
            for (Cell cell : machine.cells.of(target)) {
                write(cell, Value.computed(machine.state.get(cell).taint.plus(taint), true));
            }
            machine.mayFail(taint);
        }
    }

    /** Runs {@code copyByName($out.N, $in.M)}, and tells whether the call was one. */
    boolean copyByName(List<Expr> arguments, Expressions expressions) {
        if (arguments.size() != 2 || !(arguments.get(0) instanceof Expr.Port port) || port.field() != null) {
            return false;
        }
        Slot target = expressions.assignments().slotOf(port);
        Optional<Slot> input = wholeInput(arguments.get(1), expressions).filter(slot -> target.output());
        input.ifPresent(source -> copy(target, source, false));
        return input.isPresent();
    }

    private static Optional<Slot> wholeInput(Expr source, Expressions expressions) {
        return source instanceof Expr.Port port && port.field() == null
                ? Optional.of(expressions.assignments().slotOf(port)).filter(slot -> !slot.output())
                : Optional.empty();
    }

    /** Between records whose fields agree in name and type, the engine copies by position. */
    private static boolean sameShape(Schema one, Schema other) {
        return one.fieldNames().equals(other.fieldNames())
                && IntStream.range(0, one.fields().size())
                        .allMatch(i ->
                                one.fields().get(i).hasTypeOf(other.fields().get(i)));
    }

    /**
     * By name, a value that does not fit is skipped and a missing row resets the target. By position, the first fails
     * and the second does nothing. More fields turn the one into the other.
     */
    private void copy(Slot target, Slot source, boolean byPosition) {
        Map<String, Field> sources = matchByName(source.schema(), target.schema());
        boolean mayBeMissing = site.missing().contains(source.port());
        Taint presence = mayBeMissing ? machine.taintOf(machine.cells.of(source)) : Taint.NONE;
        Map<Cell, Value> written = new LinkedHashMap<>();
        Taint misfits = Taint.NONE;
        boolean mayFail = false;
        for (Field field : target.schema().fields()) {
            Cell cell = machine.cells.field(true, target.port(), field);
            Value old = machine.state.get(cell);
            boolean reset = old.is(Value.Special.RESET_FIELD);
            Field from = sources.get(field.name());
            if (from == null) {
                if (mayBeMissing && !reset) {
                    written.put(cell, Value.computed(old.taint.plus(presence), true));
                }
                continue;
            }
            Value value = machine.state.get(machine.cells.field(false, source.port(), from));
            machine.seen.read = machine.seen.read.plus(value.taint);
            boolean mayKeepOld = byPosition && mayBeMissing && !reset;
            boolean fits = field.holdsExactly(from);
            boolean exact = holdsExactly(field, value) && !mayKeepOld;
            written.put(
                    cell,
                    exact ? value : Value.computed(old.taint.plus(value.taint).plus(presence), true));
            if (!fits) {
                mayFail = true;
                misfits = misfits.plus(value.taint);
            }
            if (byPosition && (mayKeepOld || !fits)) {
                machine.seen.find(Finding.Kind.RECORD_SHAPE, "relies on `.*` copying by position between like records");
            }
        }
        if (mayFail) {
            written.forEach((cell, value) -> write(cell, machine.state.get(cell).changed(value.taint)));
            machine.mayFail(misfits.plus(presence));
        }
        written.forEach(this::write);
    }

    /** For each target field's name, its source: first the equal names, then in order those that differ in case. */
    private static Map<String, Field> matchByName(Schema source, Schema target) {
        Set<String> sourceNames = new HashSet<>(source.fieldNames());
        Set<String> targetNames = new HashSet<>(target.fieldNames());
        Map<String, Deque<String>> unmatched = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        target.fieldNames().stream()
                .filter(name -> !sourceNames.contains(name))
                .forEach(name -> unmatched
                        .computeIfAbsent(name, key -> new ArrayDeque<>())
                        .add(name));
        Map<String, Field> sources = new HashMap<>();
        for (Field field : source.fields()) {
            String name = targetNames.contains(field.name())
                    ? field.name()
                    : unmatched.getOrDefault(field.name(), new ArrayDeque<>()).poll();
            if (name != null) {
                sources.put(name, field);
            }
        }
        return sources;
    }
}
