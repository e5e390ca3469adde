package org.trefoil.ctl.facts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** The rows that leave a component, gathered over all the ways to make one. */
final class Emissions {
    private final Machine machine;
    private final Site site;
    private final Set<Integer> allPorts;
    private final SortedMap<Integer, State> rows = new TreeMap<>();

    /** For each way to deal with a row, the ports that get one. */
    private final Set<Set<Integer>> outcomes = new HashSet<>();

    private Taint choice = Taint.NONE;
    private Taint number = Taint.NONE;
    private boolean numberVaries;

    Emissions(Machine machine) {
        this.machine = machine;
        this.site = machine.symbols.site();
        this.allPorts = IntStream.range(0, site.outputs().size()).boxed().collect(Collectors.toSet());
    }

    /** Acts on the result of an entry function in the current state. */
    void route(Value code) {
        List<Long> codes = code.numbers().orElseGet(this::everyCode);
        boolean mayFail = code.numbers().isEmpty();
        for (long each : codes) {
            mayFail |= !route(each, code.taint);
        }
        if (mayFail) {
            machine.mayFail(code.taint);
        }
    }

    private List<Long> everyCode() {
        List<Long> codes = new ArrayList<>();
        allPorts.forEach(port -> codes.add((long) port));
        if (site.template() != Template.PARTITION) {
            codes.add((long) Expr.ReturnCode.ALL);
            codes.add((long) Expr.ReturnCode.SKIP);
        }
        return codes;
    }

    /** Returns whether the code is sure not to fail the graph. */
    private boolean route(long code, Taint cause) {
        Template template = site.template();
        if (code == Expr.ReturnCode.ALL || code == Expr.ReturnCode.SKIP) {
            send(code == Expr.ReturnCode.ALL ? allPorts : Set.of(), cause);
            return template != Template.PARTITION;
        }
        if (code >= 0 && code < allPorts.size()) {
            send(Set.of((int) code), cause);
            return true;
        }
        // A component with one port for its results takes any code that is not negative to mean that port.
        if (code >= 0
                && (site.inputs().size() > 1 || template == Template.NORMALIZER || template == Template.DENORMALIZER)) {
            send(allPorts, cause);
        }
        return false;
    }

    /** Sends the current output records to those of the ports that are connected. */
    void send(Set<Integer> ports, Taint cause) {
        if (!machine.state.reachable) {
            return;
        }
        Set<Integer> connected = ports.stream().filter(allPorts::contains).collect(Collectors.toSet());
        outcomes.add(connected);
        choice = choice.plus(cause).plus(machine.state.path);
        for (int port : connected) {
            rows.put(port, machine.join(rows.getOrDefault(port, State.unreachable()), machine.state));
        }
    }

    /** The number of rows is not always one, and {@code cause} decides it. */
    void varyInNumber(Taint cause) {
        numberVaries = true;
        number = number.plus(cause).plus(machine.state.path);
    }

    /** What decides the ports and the number of rows. */
    Taint routingTaint() {
        return outcomes.size() > 1 ? number.plus(choice) : number;
    }

    Routing routing() {
        return new Routing(
                Collections.unmodifiableSortedSet(new TreeSet<>(rows.keySet())),
                outcomes.contains(Set.of()),
                !numberVaries && outcomes.equals(Set.of(allPorts)),
                machine.influences.fields(routingTaint()));
    }

    /** The value of an output field in the rows of its port. */
    Value valueOf(int port, Field field) {
        State state = rows.get(port);
        if (state == null) {
            return Value.constant(Value.Special.RESET_FIELD);
        }
        if (!site.template().onlyRoutes()) {
            return state.get(machine.cells.field(true, port, field));
        }
        Schema input = site.inputs().get(0);
        int position = site.outputs().get(port).indexOf(field.name());
        if (position >= input.fields().size()) {
            throw new NotUnderstood("passes rows on to a port with other metadata");
        }
        return state.get(machine.cells.field(false, 0, input.fields().get(position)));
    }
}
