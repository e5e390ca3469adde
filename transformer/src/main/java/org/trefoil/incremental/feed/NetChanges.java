package org.trefoil.incremental.feed;

import java.util.List;
import java.util.Map;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.delta.Tag;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** The effectiveness test: drops preserved rows, and lets equal inserted and deleted rows cancel. */
public final class NetChanges {
    private final Tag tag;
    private final GraphBuilder builder;
    private final Schema balance;

    /** No record of the graph may have {@code recordName}. */
    public NetChanges(Tag tag, GraphBuilder builder, String recordName) {
        this.tag = tag;
        this.builder = builder;
        this.balance = Schema.of(recordName, List.of(Field.of("balance", FieldType.INTEGER)));
    }

    /** Whether rows of the record can be compared whole. */
    public static boolean compares(Schema schema) {
        return schema.fields().stream()
                .allMatch(field -> field.container() == Field.Container.SINGLE && field.type() != FieldType.VARIANT);
    }

    /** One tagged flow, from untagged ones. */
    public Flow tagged(Steps steps, String name, Flow inserts, Flow deletes) {
        List<Outlet> outlets = List.of(Outlet.of(tag.on(inserts.schema())));
        if (steps.isPlugin()) {
            return task(steps, name, List.of(inserts, deletes), outlets).output(0);
        }
        Flow rows = steps.concatenate(
                "Reported: " + name,
                List.of(
                        tag.all(steps, "Plus: " + name, inserts, Tag.INSERTED),
                        tag.all(steps, "Minus: " + name, deletes, Tag.DELETED)));
        String sign = tag.set("group.balance > 0 ? " + Tag.INSERTED + " : " + Tag.DELETED);
        return rollup(steps, name, rows, outlets, CtlText.COPY + "\n" + sign + "\nreturn 0;")
                .output(0);
    }

    /** Port 0 has the inserted rows and port 1 the deleted, without their tags. */
    public Step split(Steps steps, String name, Flow rows, Outlet plain) {
        if (steps.isPlugin()) {
            return task(steps, name, List.of(rows), List.of(plain, plain));
        }
        String emit =
                "if (group.balance > 0) {\n\t" + CtlText.COPY + "\n\treturn 0;\n}\n$out.1.* = $in.0.*;\nreturn 1;";
        return rollup(steps, name, rows, List.of(plain, plain), emit);
    }

    private Step task(Steps steps, String name, List<Flow> inputs, List<Outlet> outlets) {
        return steps.task(
                Task.NET,
                new Operator.Opaque("lets equal inserted and deleted rows cancel"),
                "Net changes: " + name,
                Map.of(Attributes.TAG, tag.name()),
                inputs,
                Step.ports(outlets));
    }

    private Step rollup(Steps steps, String name, Flow rows, List<Outlet> outlets, String emit) {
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
                "ROLLUP", "Net changes: " + name, attributes, List.of(uncollated(steps, name, rows)), outlets);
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
