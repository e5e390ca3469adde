package org.trefoil.settings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;

/** Where something was declared, and the one graph that the declaration is limited to, if any. */
public record Origin(Optional<Path> file, int line, Optional<Path> graph) {
    public static final Origin COMMAND_LINE = new Origin(Optional.empty(), 0, Optional.empty());

    boolean appliesTo(Path candidate) {
        return graph.isEmpty() || realPath(graph.get()).equals(realPath(candidate));
    }

    private static Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException notWrittenYet) {
            return path;
        }
    }

    /** An error at this declaration. */
    public TrefoilException refuse(String code, String cause, String remedy) {
        Diagnostic diagnostic = Diagnostic.of(code, cause, remedy).atLine(line);
        return TrefoilException.badInput(file.map(diagnostic::in).orElse(diagnostic));
    }
}
