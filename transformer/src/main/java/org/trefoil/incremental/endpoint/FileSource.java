package org.trefoil.incremental.endpoint;

import java.util.Map;
import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.FullLoad;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** A reader of flat files that has no declaration. Its records are found in their bytes, unless there is a reason. */
record FileSource(Optional<Map<String, String>> fileFormat, Optional<String> whyNoFileFormat) implements Source {
    static Optional<Source> of(FullLoad load, Step reader, Changes declared) {
        if (!reader.node().type().equals("FLAT_FILE_READER")
                || reader.outputs().stream()
                        .anyMatch(flow -> flow.outlet().schema().isEmpty())) {
            return Optional.empty();
        }
        try {
            return Optional.of(new FileSource(Optional.of(FlatFiles.format(load.graph(), reader)), Optional.empty()));
        } catch (NotUnderstood e) {
            return Optional.of(new FileSource(Optional.empty(), Optional.of(e.reason())));
        }
    }

    @Override
    public boolean isDeclared() {
        return false;
    }
}
