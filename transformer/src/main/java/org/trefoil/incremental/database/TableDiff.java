package org.trefoil.incremental.database;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.trefoil.emit.CtlText;
import org.trefoil.incremental.Tag;
import org.trefoil.incremental.operator.Capture;
import org.trefoil.incremental.operator.Rejoin;
import org.trefoil.incremental.operator.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;

/**
 * Gives a replaced table what differs between today's whole result and the last run's. The marker holds the generation
 * of the snapshot that the table equals, so state that is older or newer than the table means a full load.
 */
final class TableDiff {
    private TableDiff() {}

    static Clearing apply(TableSteps site, ReplacedTable table, Flow result, Tag tag) {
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
        Step capture = new Capture(
                        unit,
                        "rows",
                        tag,
                        Optional.empty(),
                        Optional.of(result),
                        Optional.of(new Capture.Generations(oldGeneration, newGeneration)))
                .on(site.steps(), sink.name(), List.of(result), List.of(Capture.ALL_ROWS, Capture.CHANGES));
        Flow deleted =
                site.steps().filter("Deleted: " + sink.name(), capture.output(Capture.CHANGES), tag.is(Tag.DELETED));
        site.stages().stay(List.of(deleted.step()));

        String wanted = tag.is(Tag.INSERTED) + " || (" + tag.is(Tag.PRESERVED) + " && " + verdict.isFullLoad() + ")";
        Flow inserts = site.transform(
                "New rows: " + sink.name(),
                capture.output(Capture.ALL_ROWS),
                result.outlet(),
                List.of(),
                List.of(TableSteps.skipUnless(wanted), CtlText.COPY));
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
                transaction.insert(Rejoin.on(site.steps(), unit, "To insert: " + sink.name(), result, inserts)),
                transaction.commit("nvl(dictionary." + newGeneration + ", \"none\")"));
        site.stage(transaction.open(""));
        stages.forEach(site::stage);
        return transaction.start();
    }
}
