package org.trefoil.incremental.lower;

import java.util.List;
import java.util.Map;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Names;
import org.trefoil.incremental.Tag;
import org.trefoil.incremental.operator.Net;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** Nets changes by a task of the plugin, or by a ROLLUP that counts each row's balance. */
public record ExpandNets(TaskSteps tasks, Names names, GraphBuilder builder) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        return plan.expanding(Net.class, (step, net) -> Splice.of(expand(step, net)));
    }

    private Step expand(Step step, Net net) {
        Tag tag = net.tag();
        if (tasks.isPlugin()) {
            return tasks.as(Task.NET, step, Map.of(Attributes.TAG, tag.name()));
        }
        if (step.inputs().size() == 1) {
            String split =
                    "if (group.balance > 0) {\n\t" + CtlText.COPY + "\n\treturn 0;\n}\n$out.1.* = $in.0.*;\nreturn 1;";
            return rollup(step, net, step.input(0), split);
        }
        Steps steps = tasks.beside(step);
        Flow rows = steps.concatenate(
                "Reported: " + net.subject(),
                List.of(
                        tag.all(steps, "Plus: " + net.subject(), step.input(0), Tag.INSERTED),
                        tag.all(steps, "Minus: " + net.subject(), step.input(1), Tag.DELETED)));
        String sign = tag.set("group.balance > 0 ? " + Tag.INSERTED + " : " + Tag.DELETED);
        return rollup(step, net, rows, CtlText.COPY + "\n" + sign + "\nreturn 0;");
    }

    private Step rollup(Step step, Net net, Flow rows, String emit) {
        Steps steps = tasks.beside(step);
        Tag tag = net.tag();
        Schema balance = Schema.of(names.of("balance"), List.of(Field.of("balance", FieldType.INTEGER)));
        String group = balance.name() + " group)";
        String code = CtlText.program(
                CtlText.function("void initGroup(" + group, "group.balance = 0;"),
                CtlText.function(
                        "boolean updateGroup(" + group,
                        "if (" + tag.isChange() + ") {\n\tgroup.balance += " + tag.is(Tag.INSERTED) + " ? 1 : -1;\n}",
                        "return false;"),
                CtlText.function("boolean finishGroup(" + group, "return group.balance != 0;"),
                CtlText.function("integer updateTransform(integer counter, " + group, "return SKIP;"),
                CtlText.function(
                        "integer transform(integer counter, " + group,
                        "if (counter >= abs(group.balance)) {\n\treturn SKIP;\n}",
                        emit));
        List<String> fields = rows.schema().fieldNames().stream()
                .filter(field -> !field.equals(tag.name()))
                .toList();
        Map<String, String> attributes = Map.of(
                "groupKeyFields",
                Keys.printNames(fields),
                "groupAccumulatorMetadataId",
                builder.declare(balance),
                "inputSorted",
                "false",
                "transform",
                code);
        return steps.stock(
                "ROLLUP",
                step.name(),
                attributes,
                List.of(uncollated(steps, net.subject(), rows)),
                List.copyOf(step.outlets().values()));
    }

    /** The engine fails when it hashes a null string under a locale. */
    private Flow uncollated(Steps steps, String name, Flow rows) {
        Schema record = rows.schema();
        if (record.fields().stream().noneMatch(record::collates)) {
            return rows;
        }
        List<Field> bare = record.fields().stream().map(Field::bare).toList();
        return steps.narrow("Without locale: " + name, rows, Outlet.of(Schema.of(record.name() + "_bare", bare)));
    }
}
