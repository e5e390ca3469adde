package org.trefoil.document;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.PastedParameters;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.xml.InputFiles;

/** A node's code, inline or from a file, and the loader of its imports. */
public final class Code {
    private final Graph graph;
    private final Node node;
    private final Optional<String> charset;
    private final Map<Path, String> rawFiles = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Optional<Path> file;
    private final String raw;

    private Code(Graph graph, Node node, Optional<String> inline, String url, Optional<String> charset) {
        this.graph = graph;
        this.node = node;
        this.charset = charset;
        this.file = inline.isPresent() ? Optional.empty() : Optional.of(locate(url, "code file"));
        this.raw = inline.orElseGet(() -> read(file.orElseThrow()));
    }

    static Optional<Code> of(Graph graph, Node written, String inlineKey, String urlKey, String charsetKey) {
        Node node = written.withParameters(graph.parameters());
        Optional<String> inline = node.resolved(inlineKey).flatMap(present -> node.raw(inlineKey));
        Optional<String> url = node.resolved(urlKey).flatMap(present -> node.raw(urlKey));
        return inline.isEmpty() && url.isEmpty()
                ? Optional.empty()
                : Optional.of(new Code(
                        graph,
                        node,
                        inline,
                        url.orElse(""),
                        node.resolved(charsetKey).flatMap(present -> node.raw(charsetKey))));
    }

    /** With parameters not pasted. */
    public String raw() {
        return raw;
    }

    /** What the engine compiles. */
    public String text() {
        return graph.parameters().resolve(raw);
    }

    /** Empty for inline code. */
    public Optional<Path> file() {
        return file;
    }

    /**
     * The parsed CTL2 with its imports, which are noted in {@link #files}.
     *
     * @throws CtlSyntaxException if it is not CTL2
     * @throws TrefoilException if an imported file cannot be read, or the imports are recursive or too many
     */
    public Script script() {
        try {
            return Script.load(text(), this::loadImport);
        } catch (CtlSyntaxException e) {
            if (e.inImports()) {
                throw TrefoilException.badInput(graph.at(
                        node,
                        Diagnostic.of(
                                "invalid-import",
                                "Its imports cannot be followed (" + e.getMessage() + ")",
                                "Move what the files share to one that imports none of them")));
            }
            throw e;
        }
    }

    private String loadImport(String url) {
        return graph.parameters().resolve(rawImport(url));
    }

    /** An imported file with its parameters not pasted. */
    public String rawImport(String url) {
        return read(locate(url, "imported file"));
    }

    /** The raw text of the code and of the imports loaded so far. */
    public List<String> rawTexts() {
        return rawFiles.isEmpty()
                ? List.of(raw)
                : Stream.concat(Stream.of(raw), files().values().stream())
                        .distinct()
                        .toList();
    }

    /** Why the code may have another structure than its raw text shows. */
    public Optional<String> whyNotPlain() {
        return rawTexts().stream()
                .flatMap(text -> PastedParameters.whyNotPlain(text, graph.parameters()::value).stream())
                .findFirst();
    }

    /** The code's own file and the imports loaded so far, each with its raw text. */
    public Map<Path, String> files() {
        return Collections.unmodifiableMap(new LinkedHashMap<>(rawFiles));
    }

    /** The parameters pasted into the code and the imports loaded so far, directly or not. */
    public SortedSet<String> parameters() {
        SortedSet<String> names = graph.parameters().transitiveReferences(raw);
        files().values().forEach(text -> names.addAll(graph.parameters().transitiveReferences(text)));
        return names;
    }

    private Path locate(String url, String what) {
        try {
            return graph.project().linked(url, graph.parameters(), what);
        } catch (TrefoilException e) {
            throw TrefoilException.badInput(graph.at(node, e.diagnostic()));
        }
    }

    private String read(Path path) {
        return rawFiles.computeIfAbsent(path, unread -> new String(InputFiles.bytes(unread), charset()));
    }

    private Charset charset() {
        try {
            return charset.map(graph.parameters()::resolve)
                    .map(Charset::forName)
                    .orElse(StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw TrefoilException.badInput(graph.at(
                    node,
                    Diagnostic.of(
                            "invalid-attribute",
                            "The charset " + charset.orElse("") + " is unknown",
                            "Use a name such as UTF-8")));
        }
    }
}
