package org.trefoil.incremental.technique;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.database.RefreshPlan;
import org.trefoil.incremental.database.ReplacedTable;
import org.trefoil.incremental.database.SourceTable;
import org.trefoil.incremental.database.TableLoads;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.endpoint.Source;
import org.trefoil.incremental.planner.Choice;
import org.trefoil.incremental.planner.Fragment;
import org.trefoil.incremental.planner.Offer;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Claim;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.incremental.planner.Offer.Refusal;
import org.trefoil.incremental.planner.Technique;
import org.trefoil.plan.Step;

/**
 * From tables that tell their changes to one replaced table: rows with an affected key are deleted and computed again.
 *
 * <pre>
 * tables ─ steps ─ table     ⇒     changes ─ affected keys ─┬─ delete
 *                                                           └─ rows by key ─ steps ─ insert
 * </pre>
 */
public record RefreshByKey(FullLoad load, Endpoints endpoints, Strategy strategy, TableLoads tables)
        implements Technique {
    @Override
    public List<Offer> offers() {
        List<Offer> offers = new ArrayList<>();
        for (List<Step> part : load.parts()) {
            List<Step> sinks = part.stream()
                    .filter(step ->
                            step.outputs().isEmpty() && !endpoints.target(step).discards())
                    .toList();
            if (sinks.size() == 1) {
                endpoints.target(sinks.get(0)).table().ifPresent(table -> offers.add(offer(part, table)));
            }
        }
        return offers;
    }

    private Offer offer(List<Step> part, ReplacedTable table) {
        if (strategy != Strategy.AUTO && strategy != Strategy.MAGIC) {
            return new Refusal(part, "the strategy is " + strategy.text());
        }
        try {
            RefreshPlan refresh = RefreshPlan.of(load, table, this::searched);
            if (!part.stream()
                    .allMatch(step -> refresh.part().contains(step)
                            || endpoints.target(step).discards())) {
                return new Refusal(part, "some steps do not lead to the table");
            }
            return new Alternative(
                    part, CostModel.onChanges(part, 0), Claim.ASKED_FOR, Memory.MARKER, assembly -> build(refresh));
        } catch (NotUnderstood e) {
            return new Refusal(part, e.reason());
        }
    }

    /** A static source that is no plain table is read whole. */
    private Optional<SourceTable> searched(Step reader) {
        Source source = endpoints.source(reader);
        try {
            return Optional.of(source.table());
        } catch (NotUnderstood e) {
            if (source.isStatic()) {
                return Optional.empty();
            }
            throw new NotUnderstood(reader.name() + " " + e.reason());
        }
    }

    private Fragment build(RefreshPlan refresh) {
        TableLoads.Load made = tables.refresh(refresh);
        List<Decision> decisions = new ArrayList<>();
        decisions.add(Decision.of(
                refresh.part(),
                Strategy.MAGIC.text(),
                "The sources tell their changes, so only the rows with an affected " + refresh.field()
                        + " are read, computed and replaced."));
        for (Step step : made.unrestricted()) {
            if (step.inputs().isEmpty() || CostModel.isWorthSparing(step)) {
                decisions.add(
                        Decision.of(List.of(step), Decision.ALL_ROWS, "No key can be pushed through it to a table.")
                                .asFallback(CostModel.isWorthSparing(step)));
            }
        }
        return Fragment.ending(made.ends(), decisions);
    }

    @Override
    public List<Decision> explain(Choice choice) {
        List<Decision> decisions = new ArrayList<>();
        endpoints.sources().forEach((reader, source) -> {
            if (choice.isLeft(reader) && source.isDeclared() && source.reports().isEmpty()) {
                String why = choice.whyNot(RefreshByKey.class, reader)
                        .orElse("its rows do not go to a replaced table alone");
                decisions.add(Decision.of(
                                List.of(reader),
                                Decision.ALL_ROWS,
                                "All its rows are read in spite of its declaration, because " + why + ".")
                        .asFallback(!source.isStatic()));
            }
        });
        return decisions;
    }
}
