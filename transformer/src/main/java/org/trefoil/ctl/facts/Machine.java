package org.trefoil.ctl.facts;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.trefoil.diagnostic.NotUnderstood;

/** The store and the control flow of the abstract interpreter, which runs code on knowledge instead of on data. */
final class Machine {
    private static final long MAX_WORK = 40_000_000;
    private static final int MAX_DEPTH = 450;
    private static final int STEP = 20;

    final Symbols symbols;
    final Cells cells;
    final Influences influences = new Influences();
    final Sharing sharing = new Sharing();
    final Observations seen = new Observations();
    State state = new State();

    /** Whether the running entry function has input records, and output records. Using absent ones fails. */
    boolean hasInputs;

    boolean hasOutputs;

    private final Deque<Target> handlers = new ArrayDeque<>();
    private int openJumps;
    private int changesInPlace;
    private long work;
    private int depth;

    /** A place that {@code break}, {@code continue}, {@code return} or a failure jumps to. */
    final class Target {
        private State arrived = State.unreachable();
        private int jumps;

        void jumpFrom(State from) {
            if (from.reachable) {
                arrived = join(arrived, from);
                jumps++;
                openJumps++;
            }
        }

        void jump() {
            jumpFrom(state);
            state.reachable = false;
        }

        /** The state of all that jumped here. */
        State close() {
            openJumps -= jumps;
            jumps = 0;
            return arrived;
        }
    }

    Machine(Symbols symbols) {
        this.symbols = symbols;
        this.cells = new Cells(symbols);
    }

    Target target() {
        return new Target();
    }

    void descend() {
        spend(STEP);
        if (++depth > MAX_DEPTH) {
            throw new NotUnderstood("is nested too deeply to analyse");
        }
    }

    void ascend() {
        depth--;
    }

    void spend(long amount) {
        work += amount;
        if (work > MAX_WORK) {
            throw new NotUnderstood("is too large to analyse");
        }
    }

    State join(State one, State other) {
        spend(one.size() + (long) other.size());
        return one.join(other);
    }

    /** Runs ways that part and meet again. What follows does not depend on the way, unless one has jumped out. */
    <T> T structured(Supplier<T> ways) {
        Taint path = state.path;
        int jumpsBefore = openJumps;
        T result = ways.get();
        if (openJumps == jumpsBefore) {
            state.path = path;
        }
        return result;
    }

    void structured(Runnable ways) {
        structured(() -> {
            ways.run();
            return true;
        });
    }

    /** Runs {@code body} until nothing more is learnt. Leaves the state after any number of rounds, none included. */
    void repeat(Runnable body) {
        State entry = state;
        State head = entry;
        boolean settled = !entry.reachable;
        while (!settled) {
            int pairs = sharing.pairs();
            state = head.copy();
            body.run();
            State next = join(head, state);
            settled = next.repeats(head, entry) && pairs == sharing.pairs();
            head = next;
        }
        state = head;
    }

    /** Runs {@code body}, and returns the state in which its failures are caught. */
    State attempt(Runnable body) {
        Target handler = target();
        handlers.push(handler);
        body.run();
        handlers.pop();
        return handler.close();
    }

    /** The current operation fails for some values of {@code cause}. */
    void mayFail(Taint cause) {
        if (!state.reachable) {
            return;
        }
        if (handlers.isEmpty()) {
            seen.canFail = true;
            seen.failures = seen.failures.plus(cause).plus(state.path);
        } else {
            state.path = state.path.plus(cause);
            handlers.element().jumpFrom(state);
        }
    }

    void failsOnNull(Operand operand) {
        if (state.mayBeNull(operand.value())) {
            mayFail(operand.taint());
        }
    }

    /** Gives a cell a new value. What shared the old one keeps it. */
    void assign(Cell cell, Value value) {
        noteWrite(cell, value.taint);
        state.set(cell, value);
    }

    /** Changes an object in place, and so every cell that may reach it. */
    void mutate(Set<Cell> roots, Taint change) {
        mutate(roots, change, Type.UNKNOWN);
    }

    void mutate(Set<Cell> roots, Taint change, Type object) {
        changesInPlace++;
        List<Cell> reached = new ArrayList<>(sharing.around(roots));
        reached.removeIf(cell -> cell.atomic() && object.container());
        reached.sort(Comparator.comparingInt(Cell::index));
        spend(reached.size());
        reached.forEach(cell -> assign(cell, state.get(cell).changed(change)));
    }

    void share(Set<Cell> holders, Set<Cell> held) {
        if (!held.isEmpty()) {
            spend((long) sharing.around(holders).size() * sharing.around(held).size());
            sharing.link(holders, held);
        }
    }

    int changesInPlace() {
        return changesInPlace;
    }

    /** An operand that may have been changed in place since it was evaluated. */
    Operand refreshed(Operand operand) {
        if (operand.roots().isEmpty()) {
            return operand;
        }
        return new Operand(operand.value().changed(taintOf(operand.roots())), operand.roots());
    }

    Taint taintOf(Collection<Cell> some) {
        spend(some.size());
        return some.stream().map(cell -> state.get(cell).taint).reduce(Taint.NONE, Taint::plus);
    }

    /** The text of an error may show any field, the names of records and the place in the code. */
    Value errorText() {
        Taint text = influences.of(Finding.Kind.RECORD_SHAPE, Finding.ERROR_TEXT);
        Set<Cell.Kind> shown = Set.of(Cell.Kind.INPUT, Cell.Kind.OUTPUT);
        return Value.computed(text.plus(state.path).plus(taintOf(cells.ofKinds(shown))), true);
    }

    private void noteWrite(Cell cell, Taint value) {
        switch (cell.kind()) {
            case GLOBAL -> seen.written.add(cell.name());
            case DICTIONARY -> seen.effect("writes the dictionary entry `" + cell.name() + "`", value.plus(state.path));
            case TABLE -> seen.effect("writes to the lookup table `" + cell.name() + "`", value.plus(state.path));
            case LITERAL -> seen.find(Finding.Kind.STATE, "changes a date literal in place");
            case INPUT -> {
                seen.written.add(cell.name());
                Template template = symbols.site().template();
                if (symbols.site().inputs().size() > 1 || template.groups() || template.onlyRoutes()) {
                    seen.find(Finding.Kind.STATE, "may change `" + cell.name() + "`, which is used again");
                }
            }
            default -> {}
        }
    }
}
