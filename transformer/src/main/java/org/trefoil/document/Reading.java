package org.trefoil.document;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.xml.XmlElement;

/** The reading of one document: the files that it opened and the problems that it tolerated. */
public record Reading(
        GraphDocument document, Project project, ReadOptions options, Set<Path> files, Set<Diagnostic> diagnostics) {
    public Reading(GraphDocument document, Project project, ReadOptions options) {
        this(document, project, options, new LinkedHashSet<>(List.of(document.file())), new LinkedHashSet<>());
    }

    public Path linked(String raw, Parameters parameters, String what) {
        Path file = project.linked(raw, parameters, what);
        files.add(file);
        return file;
    }

    /** Refuses the graph, unless reading is tolerant. */
    public void problem(int line, Diagnostic diagnostic) {
        problem(TrefoilException.badInput(diagnostic.in(document.file()).atLine(line)));
    }

    public void problem(TrefoilException failure) {
        if (!options.tolerant()
                || failure.diagnostic().code().equals(Limits.NODES.exceeded().code())) {
            throw failure;
        }
        diagnostics.add(failure.diagnostic());
        Limits.PROBLEMS.check(diagnostics.size(), document.file());
    }

    public <T> Optional<T> attempt(XmlElement element, Supplier<T> step) {
        return attempt(document.file(), element, step);
    }

    /** Runs a step whose failure is a problem, at {@code element} unless it has a place of its own. */
    public <T> Optional<T> attempt(Path file, XmlElement element, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (TrefoilException e) {
            Diagnostic found = e.diagnostic();
            boolean placed =
                    found.file() != null && (found.line() > 0 || !found.file().equals(document.file()));
            problem(placed ? e : new TrefoilException(e.kind(), found.in(file).atLine(element.line())));
            return Optional.empty();
        }
    }
}
