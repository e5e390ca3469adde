package org.trefoil.merge.pool;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.document.Node;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.Steps;
import org.trefoil.emit.TaskNodes;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Vertex;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.KeyField;

/** Adds the stages that pool rows and part them again. */
final class PoolSteps {
    /** A REFORMAT resets all its outputs for each row, so it splits only into this many. */
    private static final int MOST_OUTPUTS = 6;

    private final Net net;
    private final Steps steps;
    private final TaskNodes.Form form;
    private final String subject;
    private final List<Vertex> added = new ArrayList<>();

    /** @param subject what the names of the new nodes end in */
    PoolSteps(Net net, Steps steps, TaskNodes.Form form, String subject) {
        this.form = form;
        this.net = net;
        this.steps = steps;
        this.subject = subject;
    }

    /** Rows, and the record as which a reader takes them. */
    record Rows(Link link, Outlet record) {
        static Rows of(Link link) {
            return new Rows(link, link.outlet());
        }

        Schema schema() {
            return record.schema().orElseThrow();
        }
    }

    List<Vertex> added() {
        return added;
    }

    Vertex add(Step step, List<Link> inputs) {
        Vertex vertex = net.add(step, inputs);
        added.add(vertex);
        return vertex;
    }

    Vertex stock(String type, String name, Map<String, String> attributes, List<Rows> inputs, List<Outlet> outlets) {
        Step step = steps.stock(type, name + ": " + subject, attributes, stubs(inputs), outlets);
        return add(step, inputs.stream().map(Rows::link).toList());
    }

    private static List<Flow> stubs(List<Rows> inputs) {
        return inputs.stream().map(rows -> Net.stub(rows.record())).toList();
    }

    Link passing(String type, String name, Map<String, String> attributes, List<Rows> inputs) {
        return stock(type, name, attributes, inputs, List.of(inputs.get(0).record()))
                .output(0);
    }

    /** Adds the one step that {@code make} puts behind the rows. */
    private Link behind(Rows rows, UnaryOperator<Flow> make) {
        return add(make.apply(Net.stub(rows.record())).step(), List.of(rows.link()))
                .output(0);
    }

    Link sort(String name, Rows rows, List<KeyField> key) {
        return behind(rows, flow -> steps.sort(name + ": " + subject, flow, key));
    }

    Link reformat(String name, Rows input, Outlet output, String... declarations) {
        return behind(input, flow -> steps.reformat(name + ": " + subject, flow, output, declarations));
    }

    /** Drops the fields at the end that {@code output} lacks. */
    Link narrow(String name, Link input, Outlet output) {
        return behind(Rows.of(input), flow -> steps.byPosition(name + ": " + subject, flow, output));
    }

    private boolean pluginCanBind(Schema pooled, Stream<Outlet> records) {
        List<String> names = pooled.fieldNames().subList(0, pooled.fields().size() - 1);
        return form == TaskNodes.Form.PLUGIN
                && records.allMatch(
                        record -> record.schema().orElseThrow().fieldNames().equals(names));
    }

    private Vertex task(
            Task task, Operator operator, String name, Field lineage, List<Rows> inputs, List<Outlet> outlets) {
        Step step = steps.logical(operator, name + ": " + subject, stubs(inputs), Step.ports(outlets));
        Node node =
                TaskNodes.node(form, task, "", step.name(), steps.phase(), Map.of(Attributes.FIELD, lineage.name()));
        return add(step.as(node), inputs.stream().map(Rows::link).toList());
    }

    /**
     * The rows of all inputs, each with its input's number in {@code lineage}, the last field of {@code pooled}.
     *
     * @param inBlocks whether the inputs must follow each other
     */
    Link pool(List<Rows> inputs, Outlet pooled, Field lineage, boolean inBlocks) {
        Schema schema = pooled.schema().orElseThrow();
        if (!inBlocks && pluginCanBind(schema, inputs.stream().map(Rows::record))) {
            return task(Task.LINEAGE, new Operator.Lineage(lineage.name()), "Lineage", lineage, inputs, List.of(pooled))
                    .output(0);
        }
        List<Rows> marked = new ArrayList<>();
        for (Rows input : inputs) {
            String mark = "$out.0." + lineage.name() + " = " + marked.size() + ";";
            marked.add(Rows.of(reformat(
                    "Lineage " + marked.size(),
                    input,
                    pooled,
                    CtlText.transform(CtlText.copyByPosition(input.schema(), 0, schema), mark, "return OK;"))));
        }
        return passing("CONCATENATE", "Pool", Map.of(), marked);
    }

    /**
     * Parts pooled rows, and drops their lineage.
     *
     * @param wanted by lineage the record of its rows; the rows of other lineages are discarded
     */
    Map<Integer, Link> split(Link pooled, Field lineage, int lineages, SortedMap<Integer, Outlet> wanted) {
        Rows rows = Rows.of(pooled);
        List<Integer> numbers = List.copyOf(wanted.keySet());
        List<Outlet> outlets = List.copyOf(wanted.values());
        String value = "$in.0." + lineage.name();
        IntFunction<Link> port;
        if (numbers.size() == lineages && pluginCanBind(rows.schema(), outlets.stream())) {
            port = task(Task.MERGE, new Operator.Merge(lineage.name()), "Split", lineage, List.of(rows), outlets)
                    ::output;
        } else if (numbers.size() <= MOST_OUTPUTS) {
            String cases = IntStream.range(0, numbers.size())
                    .mapToObj(i -> "if (" + value + " == " + numbers.get(i) + ") {\n"
                            + CtlText.copyByPosition(
                                            rows.schema(),
                                            i,
                                            outlets.get(i).schema().orElseThrow())
                                    .replaceAll("(?m)^", "\t")
                            + "\n\treturn " + i + ";\n}")
                    .collect(Collectors.joining("\n"));
            Map<String, String> code = Map.of("transform", CtlText.program(CtlText.transform(cases, "return SKIP;")));
            port = stock("REFORMAT", "Split", code, List.of(rows), outlets)::output;
        } else {
            Map<String, String> code = Map.of(
                    "partitionSource",
                    CtlText.program(CtlText.function("integer getOutputPort()", "return " + value + ";")));
            Vertex partition =
                    stock("PARTITION", "Split", code, List.of(rows), Collections.nCopies(lineages, rows.record()));
            port = i -> narrow("Drop lineage " + numbers.get(i), partition.output(numbers.get(i)), outlets.get(i));
        }
        Map<Integer, Link> parts = new LinkedHashMap<>();
        IntStream.range(0, numbers.size()).forEach(i -> parts.put(numbers.get(i), port.apply(i)));
        return parts;
    }
}
