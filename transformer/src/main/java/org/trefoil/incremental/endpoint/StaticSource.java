package org.trefoil.incremental.endpoint;

import java.util.Optional;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.database.SourceTable;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** A reader that is declared never to change. It may be a table. */
record StaticSource(TableSource searched) implements Source {
    static Optional<Source> of(FullLoad load, Step reader, Changes declared) {
        return declared instanceof Changes.Static
                ? Optional.of(new StaticSource(new TableSource(load, reader)))
                : Optional.empty();
    }

    @Override
    public boolean isStatic() {
        return true;
    }

    @Override
    public SourceTable table() {
        return searched.table();
    }
}
