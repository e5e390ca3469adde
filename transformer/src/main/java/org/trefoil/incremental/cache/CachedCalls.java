package org.trefoil.incremental.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.trefoil.component.Widening;
import org.trefoil.ctl.edit.Hoist;
import org.trefoil.ctl.edit.Hoisted;
import org.trefoil.ctl.edit.Rehearse;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.emit.LookupJoins;
import org.trefoil.emit.Semijoins;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/**
 * Caches the costly expressions of a step that cannot be cached whole, such as a join or one that calls today(). The
 * step still gets every row, in order.
 *
 * <pre>
 * rows ─ step     ⇒     rows ─ cached costly expressions ─ rest of the step
 * </pre>
 */
final class CachedCalls {
    private static final Set<String> ONCE_A_RUN = Set.of("init", "preExecute", "postExecute", "finished");

    private CachedCalls() {}

    /** The outputs of the step. Throws {@link NotUnderstood} if it has no such expressions. */
    static List<Flow> of(CachedStep cached, double leastCost) {
        Step step = cached.step();
        Steps steps = cached.steps()
                .because(Provenance.Role.DELTA, "Cache calls", "Its costly expressions are computed ahead.");
        if (cached.guards() && actsWithoutRows(step)) {
            throw new NotUnderstood("has effects at its start or end, which a standby copy would repeat");
        }
        Step exposed = exposed(steps, new Semijoins(cached.load().names().of("text")), cached.guarded(), leastCost);
        Step rest = exposed;
        for (int port = 0; port < rest.inputs().size(); port++) {
            Optional<Hoisted> hoisted = hoist(rest, port, leastCost);
            if (hoisted.isPresent()) {
                Step ahead = ahead(steps, rest, port, hoisted.get());
                Flow known =
                        cached.cache(ahead, " " + port, false).outputs(steps).get(0);
                rest = rest(steps, rest, port, known, hoisted.get());
            }
        }
        if (rest.equals(exposed)) {
            throw new NotUnderstood("has no costly part that depends on one row alone");
        }
        List<Flow> outputs = new ArrayList<>();
        for (Flow output : step.outputs()) {
            Flow rows =
                    steps.fitted("Without cached values: " + step.name(), rest.output(output.port()), output.outlet());
            outputs.add(cached.rejoined(steps, output, rows));
        }
        return outputs;
    }

    /** The step in a form where looked-up values that costly calls take come along an edge. */
    private static Step exposed(Steps steps, Semijoins semijoins, Step step, double leastCost) {
        if (step.operator() instanceof Operator.Join join
                && join.table().isPresent()
                && !LookupJoins.hasHiddenKeyDigits(step)
                && hoist(step, 1, leastCost).isPresent()) {
            List<Flow> inputs = List.of(step.input(0), LookupJoins.table(step));
            return LookupJoins.asHashJoin(steps, semijoins, step, step.node(), inputs, step.outlets(), List.of());
        }
        Transform.Program program = program(step);
        boolean looksUpInMemory = steps.lifter().graph().resources(Resource.Kind.LOOKUP_TABLE).stream()
                .allMatch(table -> table.resolved("type").equals(Optional.of("simpleLookup")));
        return Optional.of(program)
                .filter(code -> step.node().type().equals("REFORMAT") && looksUpInMemory)
                .flatMap(code -> Rehearse.of(code.editable(step.node().parameters()), code.site(), leastCost)
                        .result())
                .flatMap(rehearsed -> afterRehearsal(steps, step, rehearsed))
                .orElse(step);
    }

    private static Optional<Step> afterRehearsal(Steps steps, Step step, Rehearse.Rehearsed rehearsed) {
        SortedMap<Integer, Outlet> outlets = new TreeMap<>(step.outlets());
        int noted = outlets.size();
        outlets.put(noted, Outlet.of(Widening.record(step.input(0).schema(), rehearsed.fields())));
        Node node = Widening.withCode(step, program(step), rehearsed.rehearsal().text());
        Step rehearsal = steps.changed(node.withId("").withName("Arguments: " + step.name()), step.inputs(), outlets);
        if (rehearsal.transform().isEmpty() || rehearsal.cost() >= step.cost() / 2) {
            return Optional.empty();
        }
        return Optional.of(steps.changed(
                Widening.withCode(step, program(step), rehearsed.performance().text()),
                List.of(rehearsal.output(noted)),
                step.outlets()));
    }

    private static Optional<Hoisted> hoist(Step step, int port, double leastCost) {
        Transform.Program program = program(step);
        return Hoist.of(program.editable(step.node().parameters()), program.site(), port, leastCost)
                .result();
    }

    private static Transform.Program program(Step step) {
        return step.transform()
                .flatMap(Transform::program)
                .orElseThrow(() -> new NotUnderstood(step.obstacle().orElse("has no CTL")));
    }

    private static Step ahead(Steps steps, Step step, int port, Hoisted hoisted) {
        Flow rows = step.input(port);
        Map<String, String> attributes =
                new TreeMap<>(Map.of("transform", hoisted.preStep().text()));
        step.node().raw("charset").ifPresent(charset -> attributes.put("charset", charset));
        Step ahead = steps.stock(
                "REFORMAT",
                "Costly part: " + step.name(),
                attributes,
                List.of(rows),
                List.of(Outlet.of(Widening.record(rows.schema(), hoisted.fields()))));
        ahead.obstacle().ifPresent(reason -> {
            throw new NotUnderstood(reason);
        });
        return ahead;
    }

    private static Step rest(Steps steps, Step step, int port, Flow known, Hoisted hoisted) {
        List<Flow> inputs = new ArrayList<>(step.inputs());
        inputs.set(port, known);
        SortedMap<Integer, Outlet> outlets = new TreeMap<>(step.outlets());
        step.outputs().stream()
                .filter(output -> step.passedInputs(output.port()).contains(port))
                .forEach(output ->
                        outlets.put(output.port(), Outlet.of(Widening.record(output.schema(), hoisted.fields()))));
        return steps.changed(
                Widening.withCode(step, program(step), hoisted.residual().text()), inputs, outlets);
    }

    private static boolean actsWithoutRows(Step step) {
        Transform.Program program = program(step);
        if (step.transform().orElseThrow().facts().effectFree()
                || program.site().template() == Template.FILTER) {
            return false;
        }
        Script script = program.code().script();
        return script.functions().stream()
                        .anyMatch(
                                function -> ONCE_A_RUN.contains(function.name().text()))
                || script.units().stream()
                        .flatMap(unit -> unit.program().statements().stream())
                        .filter(statement -> !(statement instanceof Stmt.Function))
                        .anyMatch(statement -> !(statement instanceof Stmt.Declare)
                                || statement.walk().stream()
                                        .anyMatch(node -> node instanceof Expr && !(node instanceof Expr.Literal)));
    }
}
