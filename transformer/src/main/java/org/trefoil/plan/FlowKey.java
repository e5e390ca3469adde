package org.trefoil.plan;

import java.util.List;
import org.trefoil.schema.FieldType;

/** Fields of one flow. */
public record FlowKey(Flow flow, List<String> fields) {
    public FieldType type(int position) {
        return flow.schema().field(fields.get(position)).type();
    }
}
