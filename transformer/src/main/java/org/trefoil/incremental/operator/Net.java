package org.trefoil.incremental.operator;

import java.util.List;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Tag;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** The effectiveness test: drops preserved rows, and lets equal inserted and deleted rows cancel. */
public record Net(Tag tag, String subject) implements Operator.Own {
    /** Whether rows of the record can be compared whole. */
    public static boolean compares(Schema schema) {
        return schema.fields().stream()
                .allMatch(field -> field.container() == Field.Container.SINGLE && field.type() != FieldType.VARIANT);
    }

    /** One tagged flow, from untagged ones. */
    public Flow tagged(Steps steps, Flow inserts, Flow deletes) {
        return steps.logical(this, name(), List.of(inserts, deletes), Outlet.of(tag.on(inserts.schema())));
    }

    /** The inserted rows and the deleted, without their tags. */
    public List<Flow> split(Steps steps, Flow rows, Outlet plain) {
        return steps.logical(this, name(), List.of(rows), Step.ports(List.of(plain, plain)))
                .outputs();
    }

    private String name() {
        return "Net changes: " + subject;
    }

    @Override
    public String text() {
        return "net";
    }
}
