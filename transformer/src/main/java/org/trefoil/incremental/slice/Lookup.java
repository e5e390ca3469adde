package org.trefoil.incremental.slice;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.trefoil.component.Joins;
import org.trefoil.component.Lifter;
import org.trefoil.component.Widening;
import org.trefoil.ctl.edit.EditableCode;
import org.trefoil.ctl.edit.LookupCalls;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Resource;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.plan.Traits;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.KeySyntaxException;
import org.trefoil.schema.keys.Keys;

/**
 * A lookup table that a step reads by itself. It is a slave like any other, so that a changed row reaches those that ask for it.
 *
 * @param key empty where it is computed. Any change of the table then reaches all rows.
 */
record Lookup(String table, Schema record, Optional<JoinKey> key) {
    /** Like {@link Traits#whyNotFunction}, but the tables that row-wise code reads count as inputs too. */
    static Optional<String> whyNotFunction(Step step, Lifter lifter) {
        if (!readsInCode(step)) {
            return Traits.whyNotFunction(step);
        }
        Facts facts = step.transform().orElseThrow().facts();
        if (facts.whyImpure().isPresent()
                || !facts.uses().dictionary().isEmpty()
                || facts.uses().anyParameter()) {
            return step.obstacle();
        }
        try {
            return all(step, lifter).isEmpty() ? step.obstacle() : Optional.empty();
        } catch (NotUnderstood | KeySyntaxException e) {
            return step.obstacle();
        }
    }

    static List<Lookup> all(Step step, Lifter lifter) {
        Optional<Transform.Program> program = step.transform().flatMap(Transform::program);
        if (step.operator() instanceof Operator.Join join && join.table().isPresent()) {
            Schema record = program.orElseThrow().site().inputs().get(1);
            return List.of(new Lookup(
                    join.table().get(), record, Optional.of(join.keys().get(0))));
        }
        if (!readsInCode(step)) {
            return List.of();
        }
        EditableCode code = program.orElseThrow().editable(step.node().parameters());
        return Widening.done(LookupCalls.of(code, program.get().site())).stream()
                .map(asked -> of(asked, step, lifter))
                .toList();
    }

    private static boolean readsInCode(Step step) {
        return (step.operator() instanceof Operator.Project || step.operator() instanceof Operator.Select)
                && step.transform()
                        .filter(code -> code.program().isPresent()
                                && !code.facts().uses().lookups().isEmpty())
                        .isPresent();
    }

    private static Lookup of(LookupCalls.Asked asked, Step step, Lifter lifter) {
        List<Resource> named = lifter.graph().resources(Resource.Kind.LOOKUP_TABLE).stream()
                .filter(table -> table.resolved("name").equals(Optional.of(asked.table())))
                .toList();
        if (named.size() != 1) {
            throw new NotUnderstood("reads a lookup table that is not known");
        }
        Resource table = named.get(0);
        lifter.requireSettled(table.id(), step.node().phase());
        Schema record = Joins.recordOfTable(lifter.graph(), table.id());
        List<String> key = Keys.names(table.unescaped("key").orElse(""), record);
        boolean plain = !key.isEmpty()
                && key.size() == asked.fields().size()
                && IntStream.range(0, key.size()).allMatch(i -> {
                    Field field = record.field(key.get(i));
                    Field given = step.input(0).schema().field(asked.fields().get(i));
                    return Traits.isPlainKey(field) && field.hasTypeOf(given) && field.holdsExactly(given);
                });
        return new Lookup(table.id(), record, plain ? Optional.of(new JoinKey(asked.fields(), key)) : Optional.empty());
    }
}
