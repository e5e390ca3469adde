package org.trefoil.incremental.planner;

import java.util.List;
import org.trefoil.incremental.Decision;

/** One way to spare steps of a full load their work. */
public interface Technique {
    /** Changes nothing. */
    List<Offer> offers();

    /** What the user should hear about the steps that it has not got. */
    default List<Decision> explain(Choice choice) {
        return List.of();
    }
}
