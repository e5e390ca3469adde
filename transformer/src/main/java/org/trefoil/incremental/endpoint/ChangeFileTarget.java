package org.trefoil.incremental.endpoint;

import java.util.List;
import java.util.Optional;
import org.trefoil.incremental.FullLoad;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;

/** A writer in whose place two files get the inserted and the deleted rows. */
record ChangeFileTarget(FullLoad load, ChangeFiles files) implements Target, Target.SignedRows {
    static Optional<Target> of(FullLoad load, Step writer) {
        return load.settings()
                .target(load.graph(), writer.node().id())
                .flatMap(declared -> declared.changeFiles())
                .map(urls -> new ChangeFileTarget(load, new ChangeFiles(load.graph(), writer, urls)));
    }

    /** The whole result is left only where no state may be kept, and is not what was asked for. */
    @Override
    public Step whole() {
        throw files.unusable(
                load.whyNoState().orElseThrow(),
                "Name a stateDirectory on an encrypted disk in trefoil.xml, or leave the change files out");
    }

    @Override
    public Optional<SignedRows> signedRows() {
        return Optional.of(this);
    }

    @Override
    public List<Step> write(Flow inserts, Flow deletes) {
        int phase = Math.max(files.end().node().phase(), inserts.step().node().phase());
        return List.of(
                files.copy("Inserts: ", files.urls().inserts(), phase).reading(List.of(inserts)),
                files.copy("Deletes: ", files.urls().deletes(), phase).reading(List.of(deletes)));
    }
}
