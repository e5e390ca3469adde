package org.trefoil.runtime;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The entry for hosts that have the compiled classes: checks any task, and runs those that need no {@link State}. */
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
