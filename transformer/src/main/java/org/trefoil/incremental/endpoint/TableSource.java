package org.trefoil.incremental.endpoint;

import java.util.Optional;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.database.SourceTable;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** A table with a timestamp, a change table or a column that grows. */
record TableSource(FullLoad load, Step reader) implements Source {
    static Optional<Source> of(FullLoad load, Step reader, Changes declared) {
        boolean inDatabase = declared instanceof Changes.Timestamp
                || declared instanceof Changes.ChangeTable
                || declared instanceof Changes.AppendOnly;
        return inDatabase ? Optional.of(new TableSource(load, reader)) : Optional.empty();
    }

    @Override
    public SourceTable table() {
        return SourceTable.of(
                load.graph(),
                reader,
                load.settings().source(load.graph(), reader.node().id()).orElseThrow());
    }
}
