package org.trefoil.document;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.document.xml.XmlParser;

/** The folder that a graph's relative URLs start from. It parses each linked file once while that file is unchanged. */
public final class Project {
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:.*", Pattern.DOTALL);
    private static final Pattern DRIVE = Pattern.compile("/?([A-Za-z]:.*)");
    private static final Pattern NOT_ONE_FILE = Pattern.compile("[*?;]|\\$\\{|^//|^-?$");

    private record Cached<T>(FileTime modified, long size, T value) {}

    private final Path root;
    private final Map<Path, Cached<XmlElement>> xml = new ConcurrentHashMap<>();
    private final Map<Path, Cached<XmlElement>> parameters = new ConcurrentHashMap<>();

    private Project(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    public static Project at(Path root) {
        return new Project(root);
    }

    /** Walks up from the graph to the first workspace.prm. Without one, the project is the graph's folder. */
    public static Project of(Path graphFile) {
        Path absolute = graphFile.toAbsolutePath().normalize();
        Path own = Objects.requireNonNullElse(absolute.getParent(), absolute);
        for (Path folder = own; folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("workspace.prm"))) {
                return new Project(folder);
            }
        }
        return new Project(own);
    }

    /** The absolute path. */
    public Path root() {
        return root;
    }

    /**
     * The one local file or folder that a resolved URL names, whether or not it exists. Empty for archives, ports,
     * hosts, wildcards, lists, unresolved parameters, and for Windows drives on other systems.
     */
    public Optional<Path> localPath(String url) {
        String path = url.replace('\\', '/');
        if (path.regionMatches(true, 0, "file:", 0, "file:".length())) {
            path = path.substring("file:".length()).replaceFirst("^//(localhost)?/", "/");
        }
        if (SCHEME.matcher(path).matches() || NOT_ONE_FILE.matcher(path).find()) {
            return Optional.empty();
        }
        try {
            Matcher drive = DRIVE.matcher(path);
            if (drive.matches()) {
                return Optional.of(Path.of(decoded(drive.group(1))).normalize()).filter(Path::isAbsolute);
            }
            return Optional.of(root.resolve(decoded(path)).normalize());
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The engine decodes percent escapes where the text is a valid URI, and takes it literally otherwise. */
    private static String decoded(String path) {
        if (path.indexOf('%') < 0) {
            return path;
        }
        try {
            return new URI("file:/root/" + path.replace("#", "%23")).getPath().substring("/root/".length());
        } catch (URISyntaxException e) {
            return path;
        }
    }

    /** A URL by which a graph of this project names {@code file}: relative if it is inside the project. */
    public String url(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        Path shortest = absolute.startsWith(root) ? root.relativize(absolute) : absolute;
        String url = shortest.toString().replace('\\', '/');
        return url.isEmpty() ? "." : url;
    }

    /** The file behind a link to metadata, parameters or code. The error has no place yet. */
    public Path linked(String raw, Parameters parameters, String what) {
        String url = parameters.resolve(raw);
        Path file = localPath(url)
                .orElseThrow(
                        () -> TrefoilException.badInput(
                                Diagnostic.of(
                                        "unreadable-link",
                                        "The " + what + " is not one local file" + whyNotLocal(url),
                                        "Link a copy inside the project, or give the missing parameter a value (-P on the command line)")));
        if (!Files.exists(file)) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "missing-linked-file",
                    "The " + what + " " + Secrets.shownUrl(Secrets.reach(raw, parameters) ? raw : url(file))
                            + " does not exist in the project " + root,
                    "Restore it, correct the link, or name the project's folder (--project on the command line)"));
        }
        return file;
    }

    /** Never the URL itself, which may hold a password. */
    private static String whyNotLocal(String url) {
        Set<String> unresolved = Parameters.references(url);
        return unresolved.isEmpty() ? "" : ": its URL needs the parameter " + String.join(", ", unresolved);
    }

    public XmlElement xml(Path file) {
        return cached(xml, file, InputFiles::xml);
    }

    public XmlElement parameterFile(Path file) {
        return cached(parameters, file, Project::parseParameters);
    }

    /** A parameter file of either format, as a GraphParameters element, or as Properties if it is key=value. */
    private static XmlElement parseParameters(Path file) {
        byte[] bytes = InputFiles.bytes(file);
        try {
            return InputFiles.root(XmlParser.parse(bytes, file));
        } catch (TrefoilException notXml) {
            if (new String(bytes, StandardCharsets.ISO_8859_1).contains("<GraphParameter")) {
                throw notXml;
            }
            return XmlElement.of("Properties").withAttributes(InputFiles.properties(bytes, file));
        }
    }

    private static <T> T cached(Map<Path, Cached<T>> cache, Path file, Function<Path, T> parse) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            Cached<T> known = cache.get(file);
            if (known == null || known.size() != now.size() || !known.modified().equals(now.lastModifiedTime())) {
                known = new Cached<>(now.lastModifiedTime(), now.size(), parse.apply(file));
                cache.put(file, known);
            }
            return known.value();
        } catch (IOException e) {
            throw InputFiles.failed(file, e);
        }
    }
}
