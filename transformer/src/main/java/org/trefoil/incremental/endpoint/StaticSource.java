package org.trefoil.incremental.endpoint;
import org.trefoil.incremental.database.SourceTable;
import org.trefoil.settings.Changes;
import org.trefoil.plan.Step;
import java.util.Optional;
import org.trefoil.incremental.FullLoad;

/** A reader that is declared never to change. It may be a table. */
record StaticSource(Source searched) implements Source {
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
