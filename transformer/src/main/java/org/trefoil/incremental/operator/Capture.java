package org.trefoil.incremental.operator;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Tag;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/**
 * Compares rows with the last run's. Further inputs are the inserts and deletes that a source reports, which it checks.
 *
 * @param orderWithin the fields of the groups within which a move counts as a change
 * @param original the flow that the unit's original steps read, if any follow
 * @param generations where it notes which snapshot it has read and written
 */
public record Capture(
        StateUnit unit,
        String slot,
        Tag tag,
        Optional<List<String>> orderWithin,
        Optional<Flow> original,
        Optional<Generations> generations)
        implements Operator.Own {
    /** The port of all rows, tagged. */
    public static final int ALL_ROWS = 0;

    /** The port of the inserted and deleted rows. */
    public static final int CHANGES = 1;

    /** Two entries of the dictionary. */
    public record Generations(String old, String next) {}

    /** For rows whose snapshot depends on no code. */
    public static Capture plain(String unit, Tag tag) {
        return new Capture(StateUnit.plain(unit), "rows", tag, Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** @param ports the outputs that are wanted */
    public Step on(Steps steps, String name, List<Flow> inputs, List<Integer> ports) {
        SortedMap<Integer, Outlet> outlets = new TreeMap<>();
        ports.forEach(port -> outlets.put(port, Outlet.of(tag.on(inputs.get(0).schema()))));
        return steps.because(Provenance.Role.STATE, "capture", "It keeps a snapshot of " + name + ".")
                .logical(this, "Changes: " + name, inputs, outlets);
    }

    @Override
    public String text() {
        return "capture";
    }
}
