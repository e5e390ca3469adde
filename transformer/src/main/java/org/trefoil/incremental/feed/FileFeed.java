package org.trefoil.incremental.feed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.delta.Deltas;
import org.trefoil.incremental.delta.Feed;
import org.trefoil.incremental.delta.Tag;
import org.trefoil.incremental.delta.WholeFeed;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/**
 * A reader whose changes are in two files, or that has none. It needs no state. Each semijoin reads today's file for
 * itself, which is faster than keeping the rows until its keys are known.
 */
public final class FileFeed implements Feed {
    private final Deltas deltas;
    private final Steps steps;
    private final Step source;
    private final Optional<List<String>> orderWithin;
    private final Optional<Flow> changes;
    private final Map<List<Match>, Flow> scans = new HashMap<>();
    private final Map<Flow, Flow> slices = new HashMap<>();

    /** @param files empty for a static source */
    public FileFeed(
            Deltas deltas,
            NetChanges net,
            Step source,
            Optional<Changes.Files> files,
            Optional<List<String>> orderWithin) {
        this.deltas = deltas;
        this.steps = deltas.steps(source, "Change files", "Preserved rows are today's without the inserted ones.");
        this.source = source;
        this.orderWithin = orderWithin;
        this.changes = files.map(declared -> {
            List<Flow> read = ChangeFiles.read(source, declared, deltas.phase());
            return net.tagged(steps, source.name(), read.get(0), read.get(1));
        });
    }

    @Override
    public Optional<Flow> changes() {
        return changes;
    }

    /** No match stands for all rows. */
    @Override
    public Flow meeting(List<Match> matches) {
        return scans.computeIfAbsent(matches, wanted -> {
            Step reader = source.as(source.node().withPhase(deltas.phase()));
            if (wanted.isEmpty()) {
                return reader.outputs().get(0);
            }
            Steps magic = WholeFeed.magic(steps);
            Flow likely = Sieves.before(magic, deltas.semijoins(), reader, wanted);
            return deltas.semijoins()
                    .semijoin(magic, WholeFeed.semijoinName(source.name(), wanted), likely, wanted, Optional.empty());
        });
    }

    @Override
    public Flow slice(List<Match> matches) {
        if (!matches.isEmpty()) {
            return tagged(meeting(matches));
        }
        return changes.orElseGet(() -> steps.filter("No changes: " + source.name(), whole(), "false"));
    }

    @Override
    public Flow whole() {
        return tagged(meeting(List.of()));
    }

    private Flow tagged(Flow today) {
        return slices.computeIfAbsent(today, rows -> {
            if (steps.isPlugin() && (changes.isEmpty() || orderWithin.isEmpty())) {
                return ChangeMarking.byTask(steps, source, deltas.tag(), rows, changes);
            }
            Flow preserved = deltas.tag().all(steps, "Today: " + source.name(), rows, Tag.PRESERVED);
            return changes.map(reported -> orderWithin
                            .map(group ->
                                    ChangeMarking.inOrder(steps, source, deltas.tag(), preserved, reported, group))
                            .orElseGet(
                                    () -> ChangeMarking.inAnyOrder(steps, source, deltas.tag(), preserved, reported)))
                    .orElse(preserved);
        });
    }
}
