package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.FullLoad;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/** The tables of a derived graph that take changes. They share its dictionary, its stages and the user's scripts. */
public final class TableLoads {
    private final FullLoad load;
    private final GraphBuilder builder;
    private final Stages stages = new Stages();
    private final List<Clearing> clearings = new ArrayList<>();

    /**
     * The steps for one table.
     *
     * @param unrestricted those of the full load that get all their rows in every run
     */
    public record Load(List<Step> ends, Set<Step> unrestricted) {}

    public TableLoads(FullLoad load, GraphBuilder builder) {
        this.load = load;
        this.builder = builder;
    }

    public Load refresh(RefreshPlan plan) {
        List<Step> ends = new ArrayList<>();
        KeyedRefresh.Applied applied = KeyedRefresh.apply(
                steps(plan.table(), "Safe updates", "Rows with an affected key are deleted and made again.", ends),
                plan);
        clearings.add(applied.clearing());
        return new Load(ends, applied.unrestricted());
    }

    public Load diff(ReplacedTable table, Flow result) {
        List<Step> ends = new ArrayList<>();
        TableSteps steps = steps(table, "Table changes", "The table gets only what differs from the last run.", ends);
        clearings.add(TableDiff.apply(steps, table, result, load.names().tag()));
        return new Load(ends, Set.of());
    }

    private TableSteps steps(ReplacedTable table, String rule, String reason, List<Step> ends) {
        return new TableSteps(
                Steps.beside(load.lifter(), table.sink()).because(Provenance.Role.DELTA, rule, reason),
                builder,
                stages,
                load.names().of("table" + (clearings.size() + 1) + "_"),
                ends::add);
    }

    List<Clearing> clearedBy(Step script) {
        return clearings.stream().filter(table -> table.concerns(script)).toList();
    }

    public Stages stages() {
        return stages;
    }
}
