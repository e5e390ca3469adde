package org.trefoil.incremental.endpoint;

import java.util.Map;
import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.database.SourceTable;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** What a reader can tell besides today's rows. Those can always be compared with the last run's. */
public interface Source {
    /** One kind of source. {@link Endpoints} lists them. */
    interface Kind {
        /** Empty if the reader is of another kind. */
        Optional<Source> of(FullLoad load, Step reader, Changes declared);
    }

    /** The rows that were inserted and deleted since the last run, as steps of a phase. */
    interface Reports {
        Flow inserts(int phase);

        Flow deletes(int phase);
    }

    /** Whether it never changes. */
    default boolean isStatic() {
        return false;
    }

    default Optional<Reports> reports() {
        return Optional.empty();
    }

    /** The attributes by which a task finds its records in the bytes of its files. */
    default Optional<Map<String, String>> fileFormat() {
        return Optional.empty();
    }

    /** Why it has none where its kind could, as a phrase that follows its name. */
    default Optional<String> whyNoFileFormat() {
        return Optional.empty();
    }

    /**
     * The table that finds its changes, and its rows for some keys, in SQL.
     *
     * @throws NotUnderstood with a phrase that follows the reader's name
     */
    default SourceTable table() {
        throw new NotUnderstood("is not declared static, append-only, or to have a timestamp or a change table");
    }

    /** Whether the user has said anything about its changes, and so expects that to be used. */
    default boolean isDeclared() {
        return true;
    }
}
