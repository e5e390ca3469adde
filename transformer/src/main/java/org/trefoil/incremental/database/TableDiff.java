package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.trefoil.emit.CtlText;
import org.trefoil.incremental.delta.Tag;
import org.trefoil.incremental.state.StateSteps;
import org.trefoil.incremental.state.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;

/**
 * Gives a replaced table what differs between today's whole result and the last run's. The marker holds the generation
 * of the snapshot that the table equals, so state that is older or newer than the table means a full load.
 */
public final class TableDiff {
    private TableDiff() {}

    public static Clearing apply(Worksite site, ReplacedTable table, Flow result, Tag tag) {
        Transaction transaction = new Transaction(site, table);
        Verdict verdict = transaction.verdict();
        Step sink = table.sink();
        String oldGeneration = site.entry("old_generation");
        String newGeneration = site.entry("new_generation");
        StateUnit unit = StateUnit.of(
                "table " + sink.node().id(),
                List.of(sink),
                "",
                site.steps().lifter().graph());
        Map<String, String> attributes = new TreeMap<>(unit.attributes("rows"));
        attributes.put(Attributes.OLD_GENERATION_ENTRY, oldGeneration);
        attributes.put(Attributes.NEW_GENERATION_ENTRY, newGeneration);
        List<Integer> ports = unit.mayBeBypassed()
                ? List.of(StateSteps.ALL_ROWS, StateSteps.CHANGES, StateSteps.BYPASS)
                : List.of(StateSteps.ALL_ROWS, StateSteps.CHANGES);
        Step capture = StateSteps.capture(
                site.steps(), attributes, sink.name(), List.of(result), tag, Optional.empty(), ports);
        Flow deleted =
                site.steps().filter("Deleted: " + sink.name(), capture.output(StateSteps.CHANGES), tag.is(Tag.DELETED));
        site.stages().stay(List.of(deleted.step()));

        String wanted = tag.is(Tag.INSERTED) + " || (" + tag.is(Tag.PRESERVED) + " && " + verdict.isFullLoad() + ")";
        List<Flow> inserts = new ArrayList<>(List.of(site.transform(
                "New rows: " + sink.name(),
                capture.output(StateSteps.ALL_ROWS),
                result.outlet(),
                List.of(),
                List.of(Worksite.skipUnless(wanted), CtlText.COPY))));
        if (unit.mayBeBypassed()) {
            inserts.add(capture.output(StateSteps.BYPASS));
        }
        OldRows oldRows = new OldRows(site, transaction);
        List<Step> stages = List.of(
                transaction.check(
                        "snapshot",
                        Set.of(),
                        false,
                        verdict.fullLoadIf(
                                "$in.0.positions != dictionary." + oldGeneration,
                                "the state folder does not hold the result that the table has")),
                oldRows.delete(deleted),
                oldRows.check(),
                transaction.clear(""),
                transaction.insert(site.steps().concatenate("To insert: " + sink.name(), inserts)),
                transaction.commit("nvl(dictionary." + newGeneration + ", \"none\")"));
        site.stage(transaction.open(""));
        stages.forEach(site::stage);
        return transaction.start();
    }
}
