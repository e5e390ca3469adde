package org.trefoil.merge.rules;

import java.util.List;
import java.util.Optional;
import org.trefoil.component.Lifter;
import org.trefoil.ctl.edit.Fingerprint;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.merge.net.Net;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/** What the rules need to know about stages that treat each row of their input 0 by itself. */
final class RowWise {
    private RowWise() {}

    static boolean isFilter(Step step) {
        return step.operator() instanceof Operator.Select && step.node().type().equals("EXT_FILTER");
    }

    static boolean isStableSort(Step step) {
        return step.operator() instanceof Operator.Sort sort && sort.stable() && !sort.collated();
    }

    /** A projection, or a join that needs no order and keeps that of its driver. */
    static boolean isMapping(Step step) {
        return step.operator() instanceof Operator.Project
                || (step.operator() instanceof Operator.Join join
                        && join.kind() != Operator.Join.Kind.FULL
                        && join.method() != Operator.Join.Method.MERGE);
    }

    static Facts facts(Step step) {
        return step.transform().orElseThrow().facts();
    }

    static boolean keepsEveryRow(Step step) {
        return facts(step).routing().oneToOne()
                && !(step.operator() instanceof Operator.Join join && join.kind() == Operator.Join.Kind.INNER);
    }

    static List<String> reads(Step step) {
        return facts(step).reads().stream().map(FieldRef::field).toList();
    }

    /** Whether the field leaves the step under its name, with the value that it had on input 0. */
    static boolean passes(Step step, String field) {
        return step.output(0).schema().has(field) && step.copied(0, field, 0).equals(Optional.of(field));
    }

    /** A filter or sort on another record, if it means the same there. */
    static Optional<Step> on(Step step, Outlet record, Lifter lifter) {
        Step moved =
                lifter.step(step.node(), List.of(Net.stub(record)), Step.ports(List.of(record)), step.provenance());
        boolean same = isFilter(step)
                ? isFilter(moved)
                        && facts(step).widenable()
                        && moved.obstacle().equals(step.obstacle())
                        && (program(moved).site().equals(program(step).site())
                                || fingerprint(moved).equals(fingerprint(step)))
                : moved.operator().equals(step.operator());
        return Optional.of(moved).filter(unused -> same);
    }

    private static Transform.Program program(Step filter) {
        return filter.transform().flatMap(Transform::program).orElseThrow();
    }

    private static String fingerprint(Step filter) {
        Transform.Program program = program(filter);
        return Fingerprint.ofFilter(program.code().raw(), program.site());
    }
}
