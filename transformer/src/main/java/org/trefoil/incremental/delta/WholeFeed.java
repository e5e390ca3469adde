package org.trefoil.incremental.delta;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Tag;
import org.trefoil.incremental.operator.Restrict;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Provenance;

/** A feed from a tagged flow that is computed whole. */
public final class WholeFeed implements Feed {
    private final Tag tag;
    private final Steps steps;
    private final String name;
    private final Flow whole;
    private final Flow changes;
    private final Map<List<Match>, Flow> slices = new HashMap<>();

    public WholeFeed(Tag tag, Steps steps, String name, Flow whole, Flow changes) {
        this.tag = tag;
        this.steps = magic(steps);
        this.name = name;
        this.whole = whole;
        this.changes = changes;
    }

    /** For the steps of a semijoin at a feed. */
    static Steps magic(Steps steps) {
        return steps.because(Provenance.Role.DELTA, "Magic Updates", "Only rows that meet a change go on.");
    }

    @Override
    public Optional<Flow> changes() {
        return Optional.of(changes);
    }

    @Override
    public Flow meeting(List<Match> matches) {
        return slice(matches);
    }

    @Override
    public Flow slice(List<Match> matches) {
        return matches.isEmpty()
                ? changes
                : slices.computeIfAbsent(
                        matches, wanted -> new Restrict(wanted, Optional.of(tag.name())).on(steps, name, whole));
    }

    @Override
    public Flow whole() {
        return whole;
    }
}
