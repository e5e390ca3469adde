package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.trefoil.component.Dependencies;
import org.trefoil.document.Parameters;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.Semijoins;
import org.trefoil.emit.StaleCheck;
import org.trefoil.incremental.operator.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.KeyOrigins;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;

/**
 * The paper's safe updates with Magic Updates, from table to table. The rows with an affected key are deleted, and the
 * user's own steps compute them again from just the source rows that they need. In a full load the same steps get all
 * rows. All state is in the table's marker.
 */
final class KeyedRefresh {
    private final TableSteps site;
    private final RefreshPlan plan;
    private final Transaction transaction;
    private final Verdict verdict;
    private final SourceReads reads;
    private final TargetKeys targetKeys;
    private final Semijoins semijoins;
    private final Set<Step> unrestricted = new LinkedHashSet<>();

    /** @param unrestricted the steps that get all their rows in every run */
    record Applied(Clearing clearing, Set<Step> unrestricted) {}

    /**
     * The rows whose field has a value that a flow brings.
     *
     * @param exact false if more rows do no harm, as in a slave
     */
    private record Wanted(String field, Flow keys, String keyField, boolean exact) {
        Wanted as(String other) {
            return new Wanted(other, keys, keyField, exact);
        }
    }

    private KeyedRefresh(TableSteps site, RefreshPlan plan) {
        this.site = site;
        this.plan = plan;
        this.transaction = new Transaction(site, plan.table());
        this.verdict = transaction.verdict();
        this.reads = new SourceReads(site, transaction, plan);
        this.targetKeys =
                new TargetKeys(site, transaction, plan.table().schema().field(plan.field()));
        this.semijoins = new Semijoins(site.prefix() + "key");
    }

    static Applied apply(TableSteps site, RefreshPlan plan) {
        KeyedRefresh refresh = new KeyedRefresh(site, plan);
        refresh.build(Dependencies.of(plan.part(), site.steps().lifter().graph()));
        return new Applied(refresh.transaction.start(), refresh.unrestricted);
    }

    private void build(Dependencies dependencies) {
        Field field = plan.table().schema().field(plan.field());
        Flow affected = reads.values(plan.affected(), field);
        Flow start = site.blankRowIf("Start full load", affected.outlet(), verdict.isFullLoad());
        Flow keys = site.steps().gather("Needed " + field.name(), List.of(affected, start));
        Flow rows = compute(plan.table().sink().input(0), Optional.of(new Wanted(field.name(), keys, "c1", true)));

        String shape = "split(" + transaction.positions() + ", \"[|]\")[" + reads.count() + "]";
        Step check = transaction.check(
                design(), parameters(dependencies), true, reads.checkDigests() + "\n" + targetKeys.restore(shape));
        Step delete = targetKeys.delete(affected);
        Step clear = transaction.clear(targetKeys.beforeClear());
        Step insert = transaction.insert(targetKeys.noted(rows));
        Step commit = transaction.commit(reads.positions() + " + " + targetKeys.shape());

        List<Step> first = new ArrayList<>(StaleCheck.of(site.steps(), dependencies, verdict::fullLoad));
        first.addAll(reads.digests());
        site.stage(with(first, transaction.open(targetKeys.objection())));
        site.stage(with(reads.begin(), check));
        site.stage(reads.scan());
        site.stage(delete);
        site.stage(clear);
        site.stage(insert);
        site.stage(with(reads.end(), commit));
    }

    private static List<Step> with(List<Step> steps, Step another) {
        return Stream.concat(steps.stream(), Stream.of(another)).toList();
    }

    private String design() {
        StringBuilder design = new StringBuilder(plan.field());
        plan.sources()
                .values()
                .forEach(source -> design.append("\n" + source.changes() + source.key()
                        + source.database().address()));
        // The unit's stamp covers the steps and the linked files.
        return design
                + StateUnit.of("", plan.part(), "", site.steps().lifter().graph())
                        .attributes()
                        .toString();
    }

    private Set<String> parameters(Dependencies dependencies) {
        Set<String> names = new TreeSet<>(dependencies.valueParameters());
        Stream.concat(
                        plan.part().stream()
                                .filter(step -> step.inputs().isEmpty())
                                .flatMap(reader -> reader.node().settings().values().stream()),
                        plan.sources().values().stream().flatMap(source -> source.database().address().stream()))
                .forEach(raw -> names.addAll(Parameters.references(raw)));
        return names;
    }

    /** A copy of the steps behind a flow. Each slave is asked for the keys of the drivers that have come so far. */
    private Flow compute(Flow flow, Optional<Wanted> wanted) {
        Step step = flow.step();
        SourceTable source = plan.sources().get(step);
        if (source != null
                && wanted.isPresent()
                && source.canSearch(wanted.get().field())) {
            Wanted rows = wanted.get();
            return exactly(reads.rows(source, flow.outlet(), rows.field(), rows.keys(), rows.keyField()), rows);
        }
        Map<Integer, String> fields =
                wanted.map(rows -> KeyOrigins.selectable(flow, rows.field())).orElse(Map.of());
        if (fields.isEmpty()) {
            unrestricted.add(step);
        }
        List<Flow> inputs = new ArrayList<>();
        for (int input = 0; input < step.inputs().size(); input++) {
            Optional<Wanted> part =
                    Optional.ofNullable(fields.get(input)).flatMap(name -> wanted.map(all -> all.as(name)));
            if (input > 0 && part.isEmpty() && !fields.isEmpty()) {
                part = AffectedKeys.link(step, input)
                        .map(link -> new Wanted(
                                link.slave().get(0),
                                inputs.get(0),
                                link.driver().get(0),
                                false));
            }
            inputs.add(compute(step.input(input), part));
        }
        Flow copy = source != null
                ? reads.whole(source, flow.outlet())
                : step.reading(inputs)
                        .as(step.node().withPhase(site.steps().phase()))
                        .output(flow.port());
        return fields.isEmpty() && wanted.isPresent() ? exactly(copy, wanted.get()) : copy;
    }

    /** A database may give more rows than were asked for, and the table must get only those that it has lost. */
    private Flow exactly(Flow rows, Wanted wanted) {
        if (!wanted.exact()) {
            return rows;
        }
        Semijoins.Match match = new Semijoins.Match(
                List.of(wanted.field()),
                false,
                List.of(Semijoins.KeySource.of(wanted.keys(), List.of(wanted.keyField()))));
        String otherwise = " || " + verdict.isFullLoad() + " || (isnull($in.0." + wanted.field() + ") && "
                + targetKeys.isNullAffected() + ")";
        return semijoins.mark(
                site.steps(),
                "Semijoin: " + rows.step().name() + " at affected " + wanted.field(),
                rows,
                List.of(match),
                met -> TableSteps.skipUnless(met + otherwise) + "\n" + CtlText.COPY);
    }
}
