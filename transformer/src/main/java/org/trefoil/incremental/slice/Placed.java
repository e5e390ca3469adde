package org.trefoil.incremental.slice;

import java.util.List;
import org.trefoil.plan.Flow;
import org.trefoil.schema.keys.KeyField;

/**
 * The stale slices of a flow, with each row's place as its last field.
 *
 * @param sortKey of a sort that the rows have passed, and that their positions do not yet follow
 */
record Placed(Flow rows, List<Origins.Origin> origins, List<KeyField> sortKey) {
    Placed(Flow rows, List<Origins.Origin> origins) {
        this(rows, origins, List.of());
    }
}
