package org.trefoil.settings;

import java.time.Duration;
import java.util.Optional;

/** How the changes of a source are found. URLs are raw: they may hold parameters. */
public sealed interface Changes {
    /** By comparing the source with what it held in the last run. */
    record Snapshot() implements Changes {}

    /** Two files in the node's own format. */
    record Files(String inserts, String deletes) implements Changes {}

    /**
     * By a column that each insert and update sets.
     *
     * @param overlap a part of the stamp that tables have stored. A late row is found whatever it says.
     * @param detectDeletes false if the user has promised that no row is deleted
     */
    record Timestamp(String column, Duration overlap, boolean detectDeletes) implements Changes {}

    /** By a table that logs inserted and deleted rows. */
    record ChangeTable(
            String table, String operationColumn, String sequenceColumn, String insertCode, String deleteCode)
            implements Changes {}

    /** Rows are only added, and {@code column} grows with each. */
    record AppendOnly(Optional<String> column) implements Changes {}

    /** There are none. */
    record Static() implements Changes {}
}
