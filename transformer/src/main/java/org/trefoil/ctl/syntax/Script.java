package org.trefoil.ctl.syntax;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.trefoil.diagnostic.Limits;

/**
 * A program with the files that it imports. All share one scope. Imports of metadata are not followed.
 *
 * @param units each file once, in the order in which the engine reads them: a file after its imports, the main text last
 */
public record Script(List<Unit> units) {

    /**
     * One text. The spans of its program refer to it.
     *
     * @param url as the import spells it, or null for the main text
     */
    public record Unit(@Nullable String url, String text, Program program) {}

    /** Reads imported files. */
    @FunctionalInterface
    public interface Loader {
        /** The text at a URL relative to the project, in the component's charset, with parameters pasted. */
        String load(String url) throws IOException;
    }

    public Script {
        units = List.copyOf(units);
    }

    /** Throws {@link CtlSyntaxException} also for an import that is unreadable, recursive or beyond the limits. */
    public static Script load(String text, Loader loader) {
        Loading loading = new Loading(loader);
        loading.add(null, text);
        return new Script(loading.units);
    }

    /** Code that imports nothing. */
    public static Script of(String text) {
        return load(text, url -> {
            throw new IOException("no file can be imported here");
        });
    }

    public Unit main() {
        return units.get(units.size() - 1);
    }

    /** The functions of all units. */
    public List<Stmt.Function> functions() {
        return units.stream()
                .flatMap(unit -> unit.program().functions().stream())
                .toList();
    }

    private static final class Loading {
        private final Loader loader;
        private final List<Unit> units = new ArrayList<>();
        private final Set<String> seen = new HashSet<>();
        private final Set<String> open = new HashSet<>();
        private final Set<String> texts = new HashSet<>();

        Loading(Loader loader) {
            this.loader = loader;
        }

        void add(@Nullable String url, String text) {
            Unit unit;
            try {
                unit = new Unit(url, text, parse(text));
            } catch (CtlSyntaxException e) {
                throw new CtlSyntaxException(url, e.line(), e.reason());
            }
            for (Import imported : unit.program().imports()) {
                if (!imported.metadata()) {
                    follow(unit, imported);
                }
            }
            units.add(unit);
        }

        /** Analyses tell nodes apart by identity, so two units with one text must not share them. */
        private Program parse(String text) {
            return texts.add(text) ? Ctl.sharedProgram(text) : Ctl.parseProgram(text);
        }

        private void follow(Unit from, Import imported) {
            String url = imported.url().text();
            if (open.contains(url)) {
                throw refusal(from, imported, "the import of " + url + " is recursive");
            }
            if (!seen.add(url)) {
                return;
            }
            if (open.size() == Limits.IMPORT_DEPTH.max()) {
                throw refusal(from, imported, CtlSyntaxException.reasonFor(Limits.IMPORT_DEPTH));
            }
            if (seen.size() > Limits.CTL_IMPORTS.max()) {
                throw refusal(from, imported, CtlSyntaxException.reasonFor(Limits.CTL_IMPORTS));
            }
            open.add(url);
            try {
                add(url, loader.load(url));
            } catch (IOException e) {
                throw refusal(from, imported, "cannot import " + url + ": " + e.getMessage());
            }
            open.remove(url);
        }

        private static CtlSyntaxException refusal(Unit unit, Import imported, String reason) {
            return new CtlSyntaxException(unit.url(), imported.span().lineIn(unit.text()), reason, true);
        }
    }
}
