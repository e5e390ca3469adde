package org.trefoil.merge.batch;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.document.Graph;
import org.trefoil.document.Parameters;
import org.trefoil.document.xml.XmlElement;

/**
 * What a graph sets for its whole run, such as the time zone and locale of its ExecutionConfig. That is all but the
 * parts that a merge keeps apart, and those that only describe it.
 *
 * @param attributes of the Graph element
 * @param globals children of Global
 * @param others children of Graph
 */
record RunSettings(Map<String, String> attributes, List<XmlElement> globals, List<XmlElement> others) {
    static final Set<String> NOTES = Set.of("Note", "RichTextNote");

    private static final Set<String> KEPT_APART = Set.of(
            StringUtils.split(
                    "Global Phase Edge Metadata MetadataGroup Connection LookupTable Sequence Dictionary Property GraphParameters"));
    private static final Set<String> DESCRIPTIVE = Set.of(StringUtils.split(
            "id name nature description author created modified modifiedBy revision guiVersion licenseCode licenseType"
                    + " showComponentDetails category executionLabel smallIconPath mediumIconPath largeIconPath"
                    + " debugMode debugMaxRecords"));

    static RunSettings of(Graph graph) {
        Map<String, String> attributes = new TreeMap<>(graph.document().root().attributes());
        attributes.keySet().removeIf(key -> DESCRIPTIVE.contains(key) || key.matches("xmlns.*|xsi:.*"));
        return new RunSettings(
                attributes,
                among(graph.document().global()),
                among(graph.document().root()));
    }

    private static List<XmlElement> among(XmlElement parent) {
        return parent.children().stream()
                .filter(child -> !KEPT_APART.contains(child.name()) && !NOTES.contains(child.name()))
                .filter(child -> !child.attributes().isEmpty() || !child.parts().isEmpty())
                .toList();
    }

    /** By the name of each setting, what it says. */
    private SortedMap<String, String> byName() {
        SortedMap<String, String> all = new TreeMap<>(attributes);
        for (XmlElement element :
                Stream.concat(globals.stream(), others.stream()).toList()) {
            boolean listsProperties = element.name().equals("ExecutionConfig")
                    && element.attributes().isEmpty();
            for (XmlElement part : listsProperties ? element.children() : List.of(element)) {
                String name =
                        part.attribute("name").filter(own -> listsProperties).orElse(part.name());
                all.merge(name, CanonicalXml.of(part), String::concat);
            }
        }
        return all;
    }

    /** The parameters that they use. */
    Set<String> references() {
        return Parameters.references(String.join(" ", byName().values()));
    }

    /** The name of a setting that is not written alike in both. */
    Optional<String> difference(RunSettings other) {
        Map<String, String> own = byName();
        Map<String, String> theirs = other.byName();
        return Stream.concat(own.keySet().stream(), theirs.keySet().stream())
                .filter(name -> !Objects.equals(own.get(name), theirs.get(name)))
                .findFirst();
    }
}
