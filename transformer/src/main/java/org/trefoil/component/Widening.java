package org.trefoil.component;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.trefoil.ctl.edit.Carry;
import org.trefoil.ctl.edit.Edit;
import org.trefoil.ctl.edit.EditableCode;
import org.trefoil.ctl.edit.Imports;
import org.trefoil.ctl.edit.PortNumbers;
import org.trefoil.ctl.edit.Rewritten;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.ctl.facts.Site;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Ordering;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.KeyField;

/**
 * Lets a step hand more fields from its inputs to its outputs, such as a change's sign or a row's lineage. The fields
 * stand last in every record. Methods throw {@link NotUnderstood} for a step that cannot.
 */
public final class Widening {
    private Widening() {}

    public static Schema record(Schema schema, List<Field> fields) {
        return schema.plus(schema.name() + "_" + fields.get(0).name(), fields);
    }

    public static SortedMap<Integer, Outlet> outlets(Step step, List<Field> fields) {
        SortedMap<Integer, Outlet> outlets = new TreeMap<>();
        for (Flow output : step.outputs()) {
            outlets.put(output.port(), Outlet.of(record(output.schema(), fields)));
        }
        return outlets;
    }

    /** The step's node with code that copies the fields. Its keys stay as they are. */
    public static Node carrying(Step step, List<Field> fields) {
        if (Lifter.family(step.node()).isEmpty() || step.operator() instanceof Operator.Opaque) {
            throw new NotUnderstood("is a black box, which hands on no fields but its own");
        }
        step.transform()
                .flatMap(transform -> transform.facts().why(Finding.Kind.RECORD_SHAPE))
                .ifPresent(reason -> {
                    throw new NotUnderstood(reason);
                });
        return step.transform()
                .flatMap(Transform::program)
                .map(program -> withCode(
                        step, program, done(carry(step, program, fields)).text()))
                .orElse(step.node());
    }

    private static Edit<Rewritten> carry(Step step, Transform.Program program, List<Field> fields) {
        Site site = program.site();
        EditableCode code = program.editable(step.node().parameters());
        if (site.template().onlyRoutes() || site.outputs().isEmpty()) {
            return PortNumbers.of(code, site);
        }
        List<Integer> ports =
                site.missing().contains(0) ? List.copyOf(step.inlets().keySet()) : List.of(0);
        return Carry.of(
                code,
                site,
                fields.stream().map(field -> new Carry.Passenger(field, ports)).toList());
    }

    /** The result of an edit. */
    public static <T> T done(Edit<T> edit) {
        if (edit instanceof Edit.Declined<T> declined) {
            throw new NotUnderstood(declined.reason());
        }
        return edit.result().orElseThrow();
    }

    /** The step's node for pooled rows: it copies {@code field}, and rows that differ in it never meet. */
    public static Node separating(Step step, Field field) {
        Node node = carrying(step, List.of(field));
        return Lifter.family(node).orElseThrow().separate(step, node, field.name());
    }

    /** The step's node with its own keys: each result gets {@code field} from a row that it stems from. */
    public static Node following(Step step, Field field) {
        Node node = carrying(step, List.of(field));
        return Lifter.family(node).orElseThrow().follow(step, node, field.name());
    }

    /** A sort's node, as one that keeps the order of ties. */
    public static Node stable(Step sort) {
        if (((Operator.Sort) sort.operator()).stable()) {
            return sort.node();
        }
        Map<String, String> kept = new TreeMap<>(sort.node().attributes());
        kept.keySet().retainAll(List.of("sortKey", "locale", "caseSensitive"));
        return sort.node().withType("EXT_SORT").withAttributes(kept);
    }

    /** How an input of {@link #separating} must be sorted, if it must. It is in the plan's own order where that is known. */
    public static Optional<List<KeyField>> inputOrder(Step step, int input, Field field, Ordering ordering) {
        Optional<List<String>> key = step.commonKey().map(keys -> keys.get(input));
        if (key.isEmpty() || !(Ordering.needsSortedInput(step) || key.get().isEmpty())) {
            return Optional.empty();
        }
        List<KeyField> order = key.get().stream().map(KeyField::ascending).toList();
        if (step.operator() instanceof Operator.Join) {
            order = Joins.mergeOrder(step).get(input);
        } else if (step.operator() instanceof Operator.Grouping) {
            order = ordering.groupedBy(step.input(input), key.get()).orElse(order);
        }
        KeyField last = order.isEmpty()
                ? KeyField.ascending(field.name())
                : new KeyField(field.name(), order.get(0).direction());
        return Optional.of(Joins.plus(order, last));
    }

    /**
     * The step's node, with a copy of its linked code if it has a record of Trefoil's making. That record stays as it is
     * when the user adds a field to theirs, so code that names the field would keep the graph from starting.
     */
    public static Node frozen(Step step, Graph graph) {
        Node node = step.node();
        Optional<Transform.Program> program = step.transform().flatMap(Transform::program);
        if (program.filter(known -> !known.code().files().isEmpty()).isEmpty()
                || Stream.concat(step.inputs().stream(), step.outputs().stream())
                        .allMatch(flow -> flow.outlet().edge().isPresent())) {
            return node;
        }
        Transform.Program linked = program.get();
        String raw = node.raw(linked.inlineKey())
                .filter(text -> !text.isBlank())
                .orElse(linked.code().raw());
        return Imports.inlined(EditableCode.script(raw, linked.code()::rawImport, graph.parameters()::value))
                .result()
                .map(code -> node.without(linked.urlKey()).with(linked.inlineKey(), code.text()))
                .orElse(node);
    }

    /** The step's node with edited code, which then stands inline. */
    public static Node withCode(Step step, Transform.Program program, String raw) {
        return raw.equals(program.code().raw())
                ? step.node()
                : step.node().without(program.urlKey()).with(program.inlineKey(), raw);
    }
}
