package org.trefoil.incremental;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.database.Clearing;
import org.trefoil.incremental.database.KeyedRefresh;
import org.trefoil.incremental.database.RefreshPlan;
import org.trefoil.incremental.database.ReplacedTable;
import org.trefoil.incremental.database.ReplacedTables;
import org.trefoil.incremental.database.TableDiff;
import org.trefoil.incremental.database.Worksite;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.settings.Target;

/** Decides how each database table gets its rows. docs/databases.md has the rules. */
final class Tables {
    private final Workshop shop;
    private final Strategy strategy;
    private final Plan plan;
    private final ReplacedTables proofs;
    private final Map<Step, ReplacedTable> replaced = new LinkedHashMap<>();
    private final Map<Step, String> whyNotReplaced = new HashMap<>();
    private final Map<Step, String> whyNoRefresh = new HashMap<>();
    private final List<ReplacedTable> takingChanges = new ArrayList<>();
    private final List<Clearing> clearings = new ArrayList<>();

    Tables(Workshop shop, Strategy strategy, Plan plan) {
        this.shop = shop;
        this.strategy = strategy;
        this.plan = plan;
        this.proofs = new ReplacedTables(shop.graph(), shop.settings(), plan);
        plan.steps().stream()
                .filter(step -> ReplacedTables.isTableWriter(step)
                        && Ends.changeFiles(shop, step).isEmpty())
                .forEach(this::prove);
    }

    private void prove(Step sink) {
        try {
            replaced.put(sink, proofs.of(sink));
        } catch (NotUnderstood e) {
            Optional<Target> declared = declaration(sink);
            if (declared.flatMap(Target::mode).equals(Optional.of(Target.Mode.REPLACE))) {
                throw declared.orElseThrow()
                        .origin()
                        .refuse(
                                "unusable-mode",
                                sink.name() + " is declared to replace its table, but it " + e.reason(),
                                "Leave the mode out, and clear the table in the graph");
            }
            whyNotReplaced.put(sink, e.reason());
        }
    }

    private Optional<Target> declaration(Step sink) {
        return shop.settings().target(shop.graph(), sink.node().id());
    }

    boolean isReplaced(Step sink) {
        return replaced.containsKey(sink);
    }

    /** Why the declared changes of a source are not used. */
    String whyUnused(Step source) {
        return whyNoRefresh.getOrDefault(source, "its rows do not go to a replaced table alone");
    }

    /** Derives a part that leads from tables with declared changes to one replaced table, if it is one. */
    boolean refresh(List<Step> part) {
        List<Step> sinks = part.stream()
                .filter(step -> step.outputs().isEmpty() && !Ends.discards(step))
                .toList();
        ReplacedTable table = sinks.size() == 1 ? replaced.get(sinks.get(0)) : null;
        if (table == null) {
            return false;
        }
        try {
            if (strategy != Strategy.AUTO && strategy != Strategy.MAGIC) {
                throw new NotUnderstood("the strategy is " + strategy.text());
            }
            RefreshPlan refresh =
                    RefreshPlan.of(shop.graph(), shop.settings(), proofs, table, shop.tag(), Caching.WORTH_CACHING);
            if (!part.stream().allMatch(step -> refresh.part().contains(step) || Ends.discards(step))) {
                throw new NotUnderstood("some steps do not lead to the table");
            }
            apply(refresh);
            return true;
        } catch (NotUnderstood e) {
            part.forEach(step -> whyNoRefresh.put(step, e.reason()));
            return false;
        }
    }

    private void apply(RefreshPlan refresh) {
        Worksite site = site(refresh.table(), "Safe updates", "Rows with an affected key are deleted and made again.");
        KeyedRefresh.Applied applied = KeyedRefresh.apply(site, refresh);
        clearings.add(applied.clearing());
        shop.decide(Decision.of(
                refresh.part(),
                Strategy.MAGIC.text(),
                "The sources tell their changes, so only the rows with an affected " + refresh.field()
                        + " are read, computed and replaced."));
        for (Step step : applied.unrestricted()) {
            if (step.inputs().isEmpty() || step.cost() >= Caching.WORTH_CACHING) {
                shop.decide(Decision.of(List.of(step), "all rows", "No key can be pushed through it to a table.")
                        .asFallback(step.cost() >= Caching.WORTH_CACHING));
            }
        }
    }

    /** Whether {@link #finish} deals with the step. */
    boolean defers(Step step) {
        return isReplaced(step)
                || whyNotReplaced.containsKey(step)
                || proofs.onlyDeclares(step)
                || replaced.values().stream().anyMatch(table -> table.isClearedBy(step));
    }

    /** Keeps the writers that get a whole result, and the scripts that clear tables. */
    void finish() {
        boolean keepsState = shop.keepsState();
        for (Step step : plan.steps()) {
            ReplacedTable table = replaced.get(step);
            if (whyNotReplaced.containsKey(step)) {
                keepWhole(step, "It " + whyNotReplaced.get(step) + ", so it gets all rows.", declaresKey(step));
            } else if (table != null && !takingChanges.contains(table)) {
                deliver(table, keepsState);
            }
        }
        plan.steps().stream()
                .filter(step -> defers(step) && !ReplacedTables.isTableWriter(step))
                .forEach(this::keepScript);
    }

    private boolean declaresKey(Step sink) {
        return declaration(sink).filter(target -> !target.key().isEmpty()).isPresent();
    }

    private void deliver(ReplacedTable table, boolean keepsState) {
        Step sink = table.sink();
        if (shop.whyNoState().isPresent()) {
            keepWhole(
                    sink,
                    "It " + shop.whyNoState().get() + ", so it gets all rows.",
                    declaration(sink).isPresent());
            return;
        }
        if (strategy == Strategy.AUTO && !keepsState && declaration(sink).isEmpty()) {
            keepWhole(
                    sink,
                    "No other step needs state, whose start-up a small table would not repay."
                            + " Declare the target in trefoil.xml to give it only the changes.",
                    false);
            return;
        }
        Worksite site = site(table, "Table changes", "The table gets only what differs from the last run.");
        clearings.add(TableDiff.apply(site, table, shop.current(sink.input(0)), shop.tag()));
        shop.decide(Decision.of(
                List.of(sink),
                "table changes",
                "It gets what differs from the last run's result. Old rows are"
                        + " deleted by " + (table.key().isEmpty() ? "their values" : String.join(", ", table.key()))
                        + "."));
    }

    private void keepWhole(Step sink, String reason, boolean fallback) {
        shop.keep(shop.current(sink));
        shop.decide(Decision.of(List.of(sink), Decision.UNCHANGED, reason).asFallback(fallback));
    }

    private void keepScript(Step script) {
        List<Clearing> concerned =
                clearings.stream().filter(table -> table.concerns(script)).toList();
        if (concerned.isEmpty()) {
            shop.keep(script);
            return;
        }
        String reason =
                "It clears a table that takes changes only in a run that finds a reason in the database's catalogue.";
        shop.keep(Clearing.script(script, concerned)
                .from(script.provenance().derived(Provenance.Role.DELTA, "Table changes", reason)));
        shop.decide(Decision.of(List.of(script), "table changes", reason));
    }

    private Worksite site(ReplacedTable table, String rule, String reason) {
        takingChanges.add(table);
        return new Worksite(
                shop.steps(table.sink()).because(Provenance.Role.DELTA, rule, reason),
                shop.builder(),
                shop.stages(),
                shop.name("table" + takingChanges.size() + "_"),
                shop::keep);
    }
}
