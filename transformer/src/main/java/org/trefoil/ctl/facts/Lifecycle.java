package org.trefoil.ctl.facts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;

/** Calls the entry functions as the component does, for row after row, until nothing more is learnt. */
final class Lifecycle {
    private final Machine machine;
    private final Symbols symbols;
    private final Template template;
    private final Statements statements;
    private final Records records;
    private final Cell accumulator;

    /** The value that each cell which outlives a row has before the first. */
    private final Map<Cell, Value> initial = new LinkedHashMap<>();

    private Emissions emissions;

    Lifecycle(Machine machine) {
        this.machine = machine;
        this.symbols = machine.symbols;
        this.template = symbols.site().template();
        this.statements = new Statements(machine);
        this.records = new Records(machine);
        this.accumulator = machine.cells.named(Cell.Kind.LOCAL, "accumulator");
        this.emissions = new Emissions(machine);
    }

    Emissions runFilter(Expr filter) {
        machine.hasInputs = true;
        return everyRow(() -> {
            records.nextRow();
            Conditions.Ways ways = statements.expressions().conditions().test(filter);
            machine.state = ways.holds();
            emissions.send(Set.of(0), ways.cause());
            machine.state = ways.fails();
            emissions.send(Set.of(1), ways.cause());
            machine.state = machine.join(ways.holds(), ways.fails());
        });
    }

    Emissions runScript() {
        symbols.globals()
                .forEach(global ->
                        machine.state.set(machine.cells.variable(global), Value.constant(Value.Special.NULL)));
        statements.initialise(symbols.initialisers());
        Entry.SET_UP.forEach(this::callIfDeclared);
        if (!machine.state.reachable) {
            throw new NotUnderstood("fails before its first row");
        }
        machine.seen.endSetUp();
        everyRow(() -> {
            switch (template) {
                case TRANSFORM, TRANSFORM_WITHOUT_RESET, GENERATE, PARTITION -> oneCall();
                case NORMALIZER -> normalize();
                case DENORMALIZER -> denormalize();
                case ROLLUP -> rollUpSorted();
                case ROLLUP_UNSORTED -> rollUpInTurns();
                case FILTER -> throw new IllegalArgumentException("A filter is an expression");
            }
        });
        callIfDeclared(Entry.POST_EXECUTE);
        return emissions;
    }

    private Emissions everyRow(Runnable row) {
        records.resetOutputs();
        for (Node node : symbols.live()) {
            if (node instanceof Expr.Lookup lookup) {
                machine.state.set(machine.cells.cursor(lookup), machine.state.get(machine.cells.cursor(lookup)));
            }
        }
        for (Cell cell : machine.cells.ofKinds(Set.of(Cell.Kind.GLOBAL, Cell.Kind.CURSOR, Cell.Kind.OUTPUT))) {
            initial.put(cell, machine.state.get(cell));
        }
        machine.state.path = Taint.NONE;
        machine.repeat(() -> {
            // The last round starts from all that the earlier ones have learnt.
            emissions = new Emissions(machine);
            row.run();
            markCarried();
        });
        return emissions;
    }

    /** Whatever is not as it was at the start is state, should a later result depend on it. */
    private void markCarried() {
        initial.forEach((cell, start) -> {
            Value now = machine.state.get(cell);
            if (!now.provablyEquals(start)) {
                String reason = "keeps `" + cell.name() + "` across " + (template.groups() ? "groups" : "rows");
                machine.state.set(cell, now.changed(machine.influences.of(Finding.Kind.STATE, reason)));
            }
        });
        machine.state.path = Taint.NONE;
    }

    private void oneCall() {
        records.nextRow();
        call(template.entries().get(0), this::route);
        if (template != Template.TRANSFORM_WITHOUT_RESET) {
            records.resetOutputs();
        }
    }

    private void route(Value code) {
        emissions.route(code);
        if (code.numbers()
                .filter(codes -> codes.stream().allMatch(each -> each >= 0))
                .isEmpty()) {
            showMessage();
        }
    }

    /** A negative code makes some components ask for a message. */
    private void showMessage() {
        if (symbols.function(Entry.MESSAGE).isPresent()) {
            State without = machine.state.copy();
            callIfDeclared(Entry.MESSAGE);
            machine.state = machine.join(without, machine.state);
        }
    }

    private void normalize() {
        records.nextRow();
        call(Entry.COUNT, count -> {
            Optional<List<Long>> counts = count.numbers();
            failUnless(
                    counts.filter(all -> all.stream().allMatch(each -> each >= Expr.ReturnCode.SKIP))
                            .isPresent(),
                    count);
            if (counts.filter(all -> all.stream().allMatch(each -> each > 0)).isEmpty()) {
                emissions.send(Set.of(), count.taint);
            }
            if (!count.is(1L)) {
                emissions.varyInNumber(count.taint);
            }
            if (counts.filter(all -> all.stream().allMatch(each -> each <= 0)).isEmpty()) {
                machine.state.path = machine.state.path.plus(count.taint);
                machine.repeat(() -> call(Entry.NORMALIZE, this::routeAndResetIfSent));
            }
        });
        clean();
    }

    /** A normalizer does not reset its output record after SKIP. */
    private void routeAndResetIfSent(Value code) {
        route(code);
        State kept = machine.state.given(code.taint);
        records.resetOutputs();
        if (code.numbers()
                .filter(codes -> !codes.contains((long) Expr.ReturnCode.SKIP))
                .isEmpty()) {
            machine.state = machine.join(kept, machine.state);
        }
    }

    private void denormalize() {
        Runnable append = () -> {
            records.nextRow();
            call(
                    Entry.APPEND,
                    code -> failUnless(
                            code.numbers()
                                    .filter(all -> all.stream().allMatch(each -> each >= Expr.ReturnCode.SKIP))
                                    .isPresent(),
                            code));
        };
        machine.repeat(append);
        append.run();
        call(Entry.TRANSFORM, this::route);
        clean();
        records.resetOutputs();
    }

    /** The engine only logs a failure of {@code clean()}, and goes on with what it has left undone. */
    private void clean() {
        State failed = machine.attempt(() -> callIfDeclared(Entry.CLEAN));
        machine.state = machine.join(machine.state, failed);
    }

    private void rollUpSorted() {
        machine.state.set(accumulator, Value.computed(Taint.NONE, false));
        startGroup();
        machine.repeat(this::continueGroup);
        finishGroup();
    }

    /** Any step of any group may follow any other, so only the accumulator belongs to a group. */
    private void rollUpInTurns() {
        State before = machine.state;
        before.set(accumulator, Value.computed(before.get(accumulator).taint, false));
        State after = State.unreachable();
        for (Runnable step : List.<Runnable>of(this::startGroup, this::continueGroup, this::finishWithFirstRow)) {
            machine.state = before.copy();
            step.run();
            after = machine.join(after, machine.state);
        }
        machine.state = after;
    }

    private void startGroup() {
        records.nextRow();
        call(Entry.INIT_GROUP, nothing -> {});
        call(Entry.UPDATE_GROUP, wanted -> rowsIf(wanted, Entry.UPDATE_ROWS));
    }

    private void continueGroup() {
        records.nextRow();
        call(Entry.UPDATE_GROUP, wanted -> rowsIf(wanted, Entry.UPDATE_ROWS));
    }

    private void finishWithFirstRow() {
        records.nextRow();
        finishGroup();
    }

    private void finishGroup() {
        call(Entry.FINISH_GROUP, wanted -> rowsIf(wanted, Entry.GROUP_ROWS));
    }

    private void rowsIf(Value wanted, Entry rows) {
        failUnless(!wanted.nullable, wanted);
        emissions.send(Set.of(), wanted.taint);
        emissions.varyInNumber(wanted.taint);
        if (!wanted.is(false)) {
            machine.state.path = machine.state.path.plus(wanted.taint);
            machine.repeat(() -> call(rows, code -> {
                route(code);
                records.resetOutputs();
                machine.state.path = machine.state.path.plus(code.taint);
            }));
        }
    }

    private void failUnless(boolean safe, Value result) {
        if (!safe) {
            machine.mayFail(result.taint);
        }
    }

    private void callIfDeclared(Entry entry) {
        if (symbols.function(entry).isPresent()) {
            call(entry, result -> {});
        }
    }

    /** Calls an entry function or its error handler, and goes on with {@code then} from each of their ways out. */
    private void call(Entry entry, Consumer<Value> then) {
        Stmt.Function function = symbols.function(entry)
                .orElseThrow(() -> new NotUnderstood("lacks the function " + entry.function() + "()"));
        boolean getsRecords = entry != Entry.CLEAN && template.entries().contains(entry);
        Optional<Stmt.Function> handler = symbols.handler(entry).filter(found -> getsRecords);
        machine.hasInputs = getsRecords;
        machine.hasOutputs = entry.emits() || entry == Entry.APPEND;
        List<Statements.Exit> exits = new ArrayList<>();
        Runnable body = () -> exits.addAll(statements.runEntry(function, arguments(function)));
        if (handler.isPresent()) {
            machine.state = machine.attempt(body);
            exits.addAll(statements.runEntry(handler.get(), arguments(handler.get())));
        } else {
            body.run();
        }
        State after = State.unreachable();
        for (Statements.Exit exit : exits) {
            machine.state = exit.state();
            then.accept(exit.result().value());
            after = machine.join(after, machine.state);
        }
        machine.state = after;
    }

    private List<Operand> arguments(Stmt.Function function) {
        List<Operand> arguments = new ArrayList<>();
        for (Stmt.Declare parameter : function.parameters()) {
            arguments.add(
                    switch (parameter.type().name().text()) {
                        case "string" -> Operand.of(machine.errorText());
                        case "integer" -> Operand.computed(Taint.NONE, false);
                        default -> new Operand(machine.state.get(accumulator), Set.of(accumulator));
                    });
        }
        return arguments;
    }
}
