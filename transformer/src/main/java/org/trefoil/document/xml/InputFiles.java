package org.trefoil.document.xml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.TrefoilException;

/** Reads the files that describe graphs, within the size limit and with clear errors. */
public final class InputFiles {
    private InputFiles() {}

    public static byte[] bytes(Path file) {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            if (!found.isRegularFile()) {
                throw unreadable(file, "It is not an ordinary file");
            }
            Limits.FILE_BYTES.check(found.size(), file);
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw failed(file, e);
        }
    }

    /** The root element of an XML file. */
    public static XmlElement xml(Path file) {
        return xml(bytes(file), file);
    }

    /** The root of XML that stands in {@code file}. */
    public static XmlElement xml(byte[] bytes, Path file) {
        return root(XmlParser.parse(bytes, file));
    }

    public static XmlElement root(List<XmlContent> document) {
        return new XmlElement("", Map.of(), document, 0).children().get(0);
    }

    /** A {@code key=value} file, in order of its keys. */
    public static Map<String, String> properties(byte[] bytes, Path file) {
        Properties properties = new Properties();
        try {
            properties.load(new ByteArrayInputStream(bytes));
        } catch (IOException | IllegalArgumentException e) {
            throw TrefoilException.badInput(Diagnostic.of(
                            "malformed-properties",
                            "A backslash and u are not followed by four hexadecimal digits",
                            "Double each backslash, or write paths with forward slashes")
                    .in(file));
        }
        Map<String, String> sorted = new TreeMap<>();
        properties.forEach((key, value) -> sorted.put((String) key, (String) value));
        return Collections.unmodifiableMap(sorted);
    }

    public static TrefoilException failed(Path file, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return TrefoilException.badInput(Diagnostic.of("missing-file", "The file does not exist", "Check the path")
                    .in(file));
        }
        return unreadable(file, cause instanceof AccessDeniedException ? "Access is denied" : cause.toString());
    }

    private static TrefoilException unreadable(Path file, String why) {
        return TrefoilException.badInput(Diagnostic.of(
                        "unreadable-file", "The file cannot be read. " + why, "Check the path and its permissions")
                .in(file));
    }
}
