package org.trefoil.incremental;

import java.util.List;
import org.trefoil.component.Widening;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * The last field of a derived flow, which splits it three ways. Without its inserted rows the flow is the last run's,
 * and without its deleted rows today's, each in its own order wherever that matters.
 */
public record Tag(String name) {
    public static final String PRESERVED = "\"=\"";
    public static final String INSERTED = "\"+\"";
    public static final String DELETED = "\"-\"";

    public Field field() {
        return Field.of(name, FieldType.STRING);
    }

    public Schema on(Schema schema) {
        return Widening.record(schema, List.of(field()));
    }

    /** The tag of the input row, in CTL. */
    public String read() {
        return "$in.0." + name;
    }

    public String is(String sign) {
        return read() + " == " + sign;
    }

    public String isChange() {
        return read() + " != " + PRESERVED;
    }

    public String set(String sign) {
        return "$out.0." + name + " = " + sign + ";";
    }

    /** Untagged rows, all with one sign. */
    public Flow all(Steps steps, String stepName, Flow rows, String sign) {
        return steps.reformat(
                stepName, rows, Outlet.of(on(rows.schema())), CtlText.transform(CtlText.COPY, set(sign), "return OK;"));
    }
}
