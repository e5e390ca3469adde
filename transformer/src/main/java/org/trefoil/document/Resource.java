package org.trefoil.document;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.document.xml.XmlElement;

/**
 * A connection, lookup table, sequence or dictionary entry.
 *
 * @param id for a dictionary entry, its name
 * @param attributes those of the element, or of the linked file if there is one. In a linked lookup table,
 *     {@code metadata} and {@code dbConnection} are URLs, not ids.
 * @param file the file that it is linked from
 */
public record Resource(
        Kind kind,
        String id,
        Map<String, String> attributes,
        Parameters parameters,
        Optional<Path> file,
        XmlElement element)
        implements Configured {
    /** What a resource is. */
    public enum Kind {
        CONNECTION("Connection", "dbConfig", "config"),
        LOOKUP_TABLE("LookupTable", "lookupConfig"),
        SEQUENCE("Sequence", "seqConfig"),
        DICTIONARY_ENTRY("Entry");

        private final String tag;
        private final List<String> links;

        Kind(String tag, String... links) {
            this.tag = tag;
            this.links = List.of(links);
        }
    }

    public Resource {
        attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
    }

    public static List<Resource> readAll(Reading reading, Parameters parameters) {
        List<Resource> all = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            for (XmlElement element : reading.document().global().descendants(kind.tag)) {
                reading.attempt(element, () -> read(kind, element, reading, parameters))
                        .ifPresent(all::add);
            }
        }
        return all;
    }

    private static Resource read(Kind kind, XmlElement element, Reading reading, Parameters parameters) {
        parameters.admit(element);
        Map<String, String> attributes = element.properties();
        String id = parameters.resolveShown(attributes.getOrDefault(kind == Kind.DICTIONARY_ENTRY ? "name" : "id", ""));
        Optional<String> link = kind.links.stream()
                .map(key -> attributes.getOrDefault(key, ""))
                .filter(url -> !parameters.resolve(url).isEmpty())
                .findFirst();
        Optional<Path> file = link.flatMap(url -> reading.attempt(element, () -> {
            Path path = reading.linked(url, parameters, "configuration file");
            attributes.keySet().removeIf(key -> !key.equals("id") && !key.equals("type") && !kind.links.contains(key));
            attributes.putAll(InputFiles.properties(InputFiles.bytes(path), path));
            return path;
        }));
        return new Resource(kind, id, attributes, parameters, file, element);
    }

    /** The name by which CTL refers to it, or else the id. */
    public String name() {
        return raw("name")
                .map(parameters::resolveShown)
                .filter(name -> !name.isEmpty())
                .orElse(id);
    }

    /** Leaves the attributes out, as they may be secret. */
    @Override
    public String toString() {
        return kind.tag + " " + id;
    }
}
