package org.trefoil.incremental.endpoint;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.database.ReplacedTable;
import org.trefoil.plan.Flow;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.Step;

/** What a writer can take besides the whole result. */
public interface Target {
    /** One kind of target. {@link Endpoints} lists them. */
    interface Kind {
        /** Empty if the writer is of another kind. */
        Optional<Target> of(FullLoad load, Step writer);
    }

    /** Takes the rows that a result has gained and lost. */
    interface SignedRows {
        List<Step> write(Flow inserts, Flow deletes);
    }

    /** The writer for the whole result. */
    Step whole();

    /** How much of the order of its rows matters. */
    default OrderNeed order() {
        return OrderNeed.NONE;
    }

    /** Whether nothing comes of its rows. */
    default boolean discards() {
        return false;
    }

    default Optional<SignedRows> signedRows() {
        return Optional.empty();
    }

    /** The attributes by which a task writes its file, if each run replaces that. */
    default Optional<Map<String, String>> fileFormat() {
        return Optional.empty();
    }

    /** The table in which it replaces rows, by key or by value, in a transaction. */
    default Optional<ReplacedTable> table() {
        return Optional.empty();
    }

    /** Why it takes only the whole result where its kind could do better, as a phrase that follows its name. */
    default Optional<String> whyOnlyWhole() {
        return Optional.empty();
    }
}
