package org.trefoil.document;

import java.nio.file.Path;
import java.util.List;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.document.xml.XmlContent;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.document.xml.XmlParser;
import org.trefoil.document.xml.XmlWriter;

/** A graph file as written. It loses nothing: unknown elements, comments and attribute order stay. */
public final class GraphDocument {
    private final Path file;
    private final List<XmlContent> content;
    private final XmlElement root;

    private GraphDocument(Path file, List<XmlContent> content) {
        this.file = file.toAbsolutePath().normalize();
        this.content = List.copyOf(content);
        this.root = InputFiles.root(content);
        if (!root.name().equals("Graph")) {
            throw TrefoilException.badInput(Diagnostic.of(
                            "not-a-graph",
                            "The root element is " + root.name() + ", not Graph",
                            "Name a .grf or .sgrf file")
                    .in(file)
                    .atLine(root.line()));
        }
    }

    public static GraphDocument read(Path file) {
        return parse(InputFiles.bytes(file), file);
    }

    /** A document that is, or will be, in {@code file}. */
    public static GraphDocument parse(byte[] bytes, Path file) {
        return new GraphDocument(file, XmlParser.parse(bytes, file));
    }

    public static GraphDocument of(XmlElement root, Path file) {
        return new GraphDocument(file, List.of(root));
    }

    /** The absolute path. */
    public Path file() {
        return file;
    }

    public XmlElement root() {
        return root;
    }

    /** The Global element, which is empty if the file has none. */
    public XmlElement global() {
        return root.child("Global").orElseGet(() -> XmlElement.of("Global"));
    }

    /** The document in UTF-8. */
    public byte[] toBytes() {
        return XmlWriter.write(content);
    }

    /** A new document in UTF-8. */
    public static byte[] toBytes(XmlElement root) {
        return XmlWriter.write(List.of(root));
    }
}
