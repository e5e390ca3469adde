package org.trefoil.incremental.delta;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.operator.Mark;
import org.trefoil.incremental.operator.Restrict;
import org.trefoil.plan.Flow;

/**
 * A reader that reports its changes, or has none. It needs no state. Each semijoin reads today's rows for itself, which
 * is faster than keeping them until its keys are known.
 */
public final class ReaderFeed implements Feed {
    private final Steps steps;
    private final Mark mark;
    private final Optional<Flow> changes;
    private final Map<List<Match>, Flow> scans = new HashMap<>();
    private final Map<Flow, Flow> slices = new HashMap<>();

    /** @param changes tagged, or empty for a static source */
    public ReaderFeed(Steps steps, Mark mark, Optional<Flow> changes) {
        this.steps = steps;
        this.mark = mark;
        this.changes = changes;
    }

    @Override
    public Optional<Flow> changes() {
        return changes;
    }

    /** No match stands for all rows. */
    @Override
    public Flow meeting(List<Match> matches) {
        return scans.computeIfAbsent(matches, wanted -> {
            Flow rows = mark.source().inPhase(steps.phase()).outputs().get(0);
            return wanted.isEmpty()
                    ? rows
                    : new Restrict(wanted, Optional.empty())
                            .on(WholeFeed.magic(steps), mark.source().name(), rows);
        });
    }

    @Override
    public Flow slice(List<Match> matches) {
        if (!matches.isEmpty()) {
            return tagged(meeting(matches));
        }
        return changes.orElseGet(
                () -> steps.filter("No changes: " + mark.source().name(), whole(), "false"));
    }

    @Override
    public Flow whole() {
        return tagged(meeting(List.of()));
    }

    private Flow tagged(Flow today) {
        return slices.computeIfAbsent(today, rows -> mark.on(steps, rows, changes));
    }
}
