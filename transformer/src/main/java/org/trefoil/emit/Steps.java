package org.trefoil.emit;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.trefoil.component.Lifter;
import org.trefoil.document.Node;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.Keys;

/** Makes the steps of one rewrite, which share a phase and a provenance. They get their ids when they are lowered. */
public record Steps(Lifter lifter, int phase, Provenance provenance) {

    /** For steps in the phase of {@code origin}, and with its provenance. */
    public static Steps beside(Lifter lifter, Step origin) {
        return new Steps(lifter, origin.node().phase(), origin.provenance());
    }

    public Steps because(Provenance.Role role, String rule, String reason) {
        return new Steps(lifter, phase, provenance.derived(role, rule, reason));
    }

    public Steps inPhase(int other) {
        return new Steps(lifter, other, provenance);
    }

    /** A user's node, changed by a rewrite. */
    public Step changed(Node node, List<Flow> inputs, SortedMap<Integer, Outlet> outlets) {
        return lifter.step(node.withPhase(phase), inputs, outlets, provenance);
    }

    public Step stock(
            String type, String name, Map<String, String> attributes, List<Flow> inputs, List<Outlet> outlets) {
        return changed(new Node("", type, phase, name, new TreeMap<>(attributes)), inputs, Step.ports(outlets));
    }

    /** A step whose node has no type yet. It must get one before it is lowered. */
    public Step logical(Operator operator, String name, List<Flow> inputs, SortedMap<Integer, Outlet> outlets) {
        return new Step(operator, new Node("", "", phase, name, Map.of()), Step.ports(inputs), outlets, provenance);
    }

    public Flow logical(Operator operator, String name, List<Flow> inputs, Outlet output) {
        return logical(operator, name, inputs, Step.ports(List.of(output))).output(0);
    }

    public Step logical(Operator operator, String name) {
        return logical(operator, name, List.of(), new TreeMap<>());
    }

    public Flow reformat(String name, Flow input, Outlet output, String... declarations) {
        return stock(
                        "REFORMAT",
                        name,
                        Map.of("transform", CtlText.program(declarations)),
                        List.of(input),
                        List.of(output))
                .output(0);
    }

    /** The fields of {@code input} that {@code output} has too. */
    public Flow narrow(String name, Flow input, Outlet output) {
        return reformat(name, input, output, CtlText.transform(CtlText.COPY, "return OK;"));
    }

    /** The first fields of {@code input}, as the record of {@code output}. It is {@code input} if that has the record. */
    public Flow fitted(String name, Flow input, Outlet output) {
        return input.outlet().schema().equals(output.schema()) ? input : byPosition(name, input, output);
    }

    /** The first fields of {@code input}, copied into the record of {@code output}. */
    public Flow byPosition(String name, Flow input, Outlet output) {
        String copies =
                CtlText.copyByPosition(input.schema(), 0, output.schema().orElseThrow());
        return reformat(name, input, output, CtlText.transform(copies, "return OK;"));
    }

    /** Makes {@code count} rows from each, by {@code statements} that may use {@code index}. */
    public Flow normalize(String name, Flow input, Schema output, String count, String... statements) {
        String code = CtlText.program(
                CtlText.function("integer count()", "return " + count + ";"),
                CtlText.function("integer transform(integer index)", String.join("\n", statements), "return OK;"));
        return stock("NORMALIZER", name, Map.of("normalize", code), List.of(input), List.of(Outlet.of(output)))
                .output(0);
    }

    public Flow filter(String name, Flow input, String condition) {
        return passing("EXT_FILTER", name, Map.of("filterExpression", "//#CTL2\n" + condition), List.of(input));
    }

    public Flow sort(String name, Flow input, List<KeyField> key) {
        return passing("EXT_SORT", name, Map.of("sortKey", Keys.print(key)), List.of(input));
    }

    /** The rows of each input in turn. */
    public Flow concatenate(String name, List<Flow> inputs) {
        return inputs.size() == 1 ? inputs.get(0) : passing("CONCATENATE", name, Map.of(), inputs);
    }

    /** The rows of all inputs, as they come. */
    public Flow gather(String name, List<Flow> inputs) {
        return inputs.size() == 1 ? inputs.get(0) : passing("SIMPLE_GATHER", name, Map.of(), inputs);
    }

    private Flow passing(String type, String name, Map<String, String> attributes, List<Flow> inputs) {
        return stock(type, name, attributes, inputs, List.of(inputs.get(0).outlet()))
                .output(0);
    }
}
