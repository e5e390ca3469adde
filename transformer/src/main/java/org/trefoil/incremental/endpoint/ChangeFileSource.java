package org.trefoil.incremental.endpoint;

import java.util.Optional;
import org.trefoil.incremental.FullLoad;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** A reader whose inserted and deleted rows stand in two more files. */
record ChangeFileSource(ChangeFiles files) implements Source, Source.Reports {
    static Optional<Source> of(FullLoad load, Step reader, Changes declared) {
        return declared instanceof Changes.Files files
                ? Optional.of(new ChangeFileSource(new ChangeFiles(load.graph(), reader, files)))
                : Optional.empty();
    }

    @Override
    public Optional<Reports> reports() {
        return Optional.of(this);
    }

    @Override
    public Flow inserts(int phase) {
        return files.copy("Inserted: ", files.urls().inserts(), phase).outputs().get(0);
    }

    @Override
    public Flow deletes(int phase) {
        return files.copy("Deleted: ", files.urls().deletes(), phase).outputs().get(0);
    }
}
