package org.trefoil.incremental.database;

import java.util.List;
import org.trefoil.emit.CtlText;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;

/** Checks a source that is declared static and is no plain table, by a digest of the rows that its reader gives. */
final class StaticRows {
    private final TableSteps site;
    private final Transaction transaction;
    private final Step reader;
    private final int index;
    private final String digest;

    /** @param index the source's place in the marker's positions */
    StaticRows(TableSteps site, Transaction transaction, Step reader, int index) {
        this.site = site;
        this.transaction = transaction;
        this.reader = reader;
        this.index = index;
        this.digest = site.variable("position" + index);
    }

    /** CTL. */
    String position() {
        return "nvl(" + digest + ", \"-\")";
    }

    Step scan() {
        Flow rows = reader.as(reader.node().withPhase(site.steps().phase()))
                .from(site.steps().provenance())
                .outputs()
                .get(0);
        String text = CtlText.textFunction("text", rows.schema(), rows.schema().fieldNames());
        String add = digest + " = " + TableSteps.digest(position() + " + text()") + ";";
        return site.query("Digest: " + reader.name(), rows, List.of(text), List.of(add, TableSteps.skipUnless("false")))
                .step();
    }

    /** CTL for after the {@link #scan}. */
    String check() {
        Verdict verdict = transaction.verdict();
        return verdict.fullLoadIf(
                "%s && !%s && split(%s, \"[|]\")[%d] != %s"
                        .formatted(
                                verdict.isIncremental(),
                                transaction.isFirstMarker(),
                                transaction.positions(),
                                index,
                                position()),
                Scans.changedStatic(reader.name()));
    }
}
