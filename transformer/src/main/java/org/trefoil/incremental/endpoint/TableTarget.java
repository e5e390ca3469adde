package org.trefoil.incremental.endpoint;

import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.database.ReplacedTable;
import org.trefoil.incremental.database.ReplacedTables;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.Step;
import org.trefoil.settings.Target.Mode;

/** A writer into a database. It takes changes if it is proven to replace its table. */
record TableTarget(Step whole, Optional<ReplacedTable> table, Optional<String> whyOnlyWhole) implements Target {
    static Optional<Target> of(FullLoad load, Step writer) {
        if (!ReplacedTables.isTableWriter(writer)) {
            return Optional.empty();
        }
        try {
            ReplacedTable table = new ReplacedTables(load.graph(), load.settings(), load.plan()).of(writer);
            return Optional.of(new TableTarget(writer, Optional.of(table), Optional.empty()));
        } catch (NotUnderstood e) {
            var declared = load.settings().target(load.graph(), writer.node().id());
            if (declared.flatMap(target -> target.mode()).equals(Optional.of(Mode.REPLACE))) {
                throw declared.orElseThrow()
                        .origin()
                        .refuse(
                                "unusable-mode",
                                writer.name() + " is declared to replace its table, but it " + e.reason(),
                                "Leave the mode out, and clear the table in the graph");
            }
            return Optional.of(new TableTarget(writer, Optional.empty(), Optional.of(e.reason())));
        }
    }

    @Override
    public OrderNeed order() {
        return table.isPresent() ? OrderNeed.NONE : OrderNeed.EXACT;
    }
}
