package org.trefoil.incremental.database;

import java.util.List;
import java.util.function.Consumer;
import org.trefoil.incremental.Decision;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Splice;

/** Lets the user's scripts clear a table that takes changes only when a run says so. */
public record ClearOnlyIfNeeded(TableLoads tables, Consumer<Decision> decisions) implements Pass {
    private static final String REASON =
            "It clears a table that takes changes only in a run that finds a reason in the database's catalogue.";

    @Override
    public Plan apply(Plan plan) {
        return plan.rewritten(step -> {
            List<Clearing> concerned = tables.clearedBy(step);
            if (concerned.isEmpty()) {
                return Splice.of(step);
            }
            decisions.accept(Decision.of(List.of(step), Decision.TABLE_CHANGES, REASON));
            return Splice.of(Clearing.script(step, concerned)
                    .from(step.provenance().derived(Provenance.Role.DELTA, "Table changes", REASON)));
        });
    }
}
