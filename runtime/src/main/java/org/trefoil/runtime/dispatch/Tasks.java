package org.trefoil.runtime.dispatch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.cache.Fill;
import org.trefoil.runtime.cache.Probe;
import org.trefoil.runtime.change.Capture;
import org.trefoil.runtime.change.Maintain;
import org.trefoil.runtime.change.Mark;
import org.trefoil.runtime.change.Net;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.join.Join;
import org.trefoil.runtime.join.Keys;
import org.trefoil.runtime.join.Semijoin;
import org.trefoil.runtime.join.Sieve;
import org.trefoil.runtime.route.Fork;
import org.trefoil.runtime.route.Lineage;
import org.trefoil.runtime.route.Merge;
import org.trefoil.runtime.slice.SliceTask;
import org.trefoil.runtime.state.Stamp;
import org.trefoil.runtime.state.State;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Scratch;

/** Checks and runs the task of a node. */
public final class Tasks {
    /** How the message of a broken pin ends. */
    public static final String DERIVE_AGAIN =
            "derived. Derive it again, and reload each target that gets change files without state.";

    private Tasks() {}

    /** Throws a {@link TaskException} if the node's attributes or ports are wrong. */
    public static void check(Host host) {
        if (host.task().usesState() && host.tasks().stream().noneMatch(other -> other.task() == Task.OPEN)) {
            throw new TaskException("No node opens the state. Add a " + Task.OPEN.pluginType() + " in a first phase.");
        }
        if (host.task().hasUnit()) {
            if (host.task() != Task.GATE) {
                Config.required(host, Attributes.SLOT);
            }
            if (Stamp.brokenPin(host, unitOf(host)) != null) {
                // The derived records may be out of date, and will not be used.
                return;
            }
        }
        // A task binds its fields when it is made.
        switch (host.task()) {
            case OPEN -> {
                Config.limitPorts(host, 0, 0);
                Config.required(host, Attributes.STATE_DIR);
            }
            case COMMIT, CHECK -> Config.limitPorts(host, 0, 0);
            case GATE -> {
                Config.limitPorts(host, 1, 2);
                Fields.making(Config.input(host, 0), Config.output(host, 0));
            }
            case CAPTURE -> new Capture(host);
            case MAINTAIN -> new Maintain(host);
            case PROBE -> new Probe(host);
            case FILL -> new Fill(host).checkAgainst(probeOf(host));
            case JOIN -> {
                if (Stamp.brokenPin(host, List.of(host)) == null) {
                    new Join(host);
                }
            }
            case SCAN, TRACK, ORDER, INDEX, MEET, REGROUP, TOTAL, PATCH, REPLAY -> SliceTask.of(host);
            case PRINT -> checkPrint(host);
            case KEYS -> new Keys(host);
            case MARK -> new Mark(host);
            case NET -> new Net(host);
            case FORK -> new Fork(host);
            case SIEVE -> new Sieve(host);
            case SEMIJOIN -> new Semijoin(host);
            case LINEAGE -> new Lineage(host);
            case MERGE -> new Merge(host);
        }
    }

    /** Runs a task that uses no state. The host deletes {@code temporaryFolder} when the phase has ended. */
    public static void run(Host host, Path temporaryFolder) throws IOException, InterruptedException {
        try (Scratch scratch = new Scratch(temporaryFolder)) {
            switch (host.task()) {
                case CHECK -> requirePins(host);
                case JOIN -> Join.run(host, scratch);
                case KEYS -> new Keys(host).run(scratch);
                case MARK -> new Mark(host).run(scratch);
                case NET -> new Net(host).run(scratch);
                case FORK -> new Fork(host).run();
                case SIEVE -> new Sieve(host).run(scratch);
                case SEMIJOIN -> new Semijoin(host).run(scratch);
                case LINEAGE -> new Lineage(host).run();
                case MERGE -> new Merge(host).run(scratch);
                default -> throw new IllegalArgumentException(host.task() + " needs a state");
            }
        }
    }

    /** Runs a task that uses the open state, or a join, which then spills to its folder. */
    public static void run(Host host, State state) throws IOException, InterruptedException {
        if (!state.isOpen()) {
            throw new TaskException("The state is closed. Put the commit in the last phase.");
        }
        if (host.task() == Task.COMMIT) {
            state.commit();
        } else if (host.task() == Task.JOIN) {
            try (Scratch scratch = state.newScratch()) {
                Join.run(host, scratch);
            }
        } else {
            Unit unit = state.unitOf(host);
            try {
                if (unit.isBypassed()) {
                    bypass(host, unit.isGated());
                } else {
                    runIn(unit, host);
                    unit.finish(host);
                }
            } finally {
                if (unit.isDiscredited()) {
                    state.forget(unit);
                }
            }
        }
    }

    private static void bypass(Host host, boolean gated) throws IOException, InterruptedException {
        switch (host.task()) {
            case GATE -> Ports.forward(host, 0, 1, false);
            case CAPTURE -> Capture.bypass(host, gated);
            case MAINTAIN -> Maintain.bypass(host, gated);
            case PROBE -> Probe.bypass(host, gated);
            case FILL -> Fill.bypass(host, gated);
            default -> SliceTask.bypass(host);
        }
    }

    private static void runIn(Unit unit, Host host) throws IOException, InterruptedException {
        switch (host.task()) {
            case GATE -> Ports.forward(host, 0, 0, false);
            case CAPTURE -> new Capture(host).run(unit);
            case MAINTAIN -> new Maintain(host).run(unit);
            case PROBE -> new Probe(host).run(unit);
            case FILL -> new Fill(host).run(unit);
            default -> SliceTask.of(host).run(unit);
        }
    }

    private static void requirePins(Host host) {
        String pin = Stamp.brokenPin(host, List.of(host));
        if (pin != null) {
            String name = host.attribute(Attributes.PIN_NAME + pin.replaceAll("\\D", ""));
            throw new TaskException((name == null ? pin : name) + " has changed since this graph was " + DERIVE_AGAIN);
        }
    }

    private static void checkPrint(Host host) {
        Config.limitPorts(host, 1, 1);
        Config.input(host, 0);
        Config.requireOnlyField(host, "byte", "the text");
    }

    private static List<Host> unitOf(Host host) {
        String unit = Config.required(host, Attributes.UNIT);
        return host.tasks().stream()
                .filter(other -> Config.text(other, Attributes.UNIT).strip().equals(unit))
                .toList();
    }

    private static Host probeOf(Host fill) {
        String slot = Config.required(fill, Attributes.SLOT);
        return unitOf(fill).stream()
                .filter(other -> other.task() == Task.PROBE
                        && Config.text(other, Attributes.SLOT).strip().equals(slot))
                .findFirst()
                .orElseThrow(() -> new TaskException(Attributes.SLOT, "no probe of the unit has this slot. Add one."));
    }
}
