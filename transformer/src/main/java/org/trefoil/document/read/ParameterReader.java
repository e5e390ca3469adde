package org.trefoil.document.read;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Parameter;
import org.trefoil.document.Parameters;
import org.trefoil.document.Reading;
import org.trefoil.document.xml.XmlElement;

/** Collects parameters in the engine's order: Property elements, then GraphParameters. The first definition wins. */
public final class ParameterReader {
    private static final Pattern VALID_NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final Reading reading;
    private final Map<String, Parameter> declared = new LinkedHashMap<>();
    private final Deque<Path> openFiles = new ArrayDeque<>();
    private final Set<Path> readFiles = new HashSet<>();

    private ParameterReader(Reading reading) {
        this.reading = reading;
    }

    public static Parameters read(Reading reading) {
        ParameterReader reader = new ParameterReader(reading);
        reader.readProperties(reading.document().root().descendants("Property"));
        reading.document().global().children("GraphParameters").forEach(reader::readList);
        new TreeMap<>(reading.options().overrides())
                .forEach((name, value) -> reader.declared.put(
                        name,
                        reader.declared
                                .getOrDefault(name, Parameter.given(name, value))
                                .overriddenBy(value)));
        return reader.soFar();
    }

    private Parameters soFar() {
        return new Parameters(
                declared, reading.options().evaluator(), reading.document().file());
    }

    private void readProperties(List<XmlElement> properties) {
        List<XmlElement> postponed = new ArrayList<>();
        for (XmlElement property : properties) {
            Optional<String> url = property.attribute("fileURL");
            if (url.isEmpty()) {
                defineOldStyle(
                        property.attribute("name").orElse(""),
                        property.attribute("value").orElse(""));
            } else if (Parameters.references(url.get()).isEmpty()) {
                readFile(property);
            } else {
                postponed.add(property);
            }
        }
        readPostponed(postponed);
    }

    private void defineOldStyle(String name, String value) {
        if (VALID_NAME.matcher(name).matches()) {
            declared.putIfAbsent(name, new Parameter(Parameter.of(name, value).declaration(), openFile()));
        }
    }

    private Optional<Path> openFile() {
        return Optional.ofNullable(openFiles.peek());
    }

    private void readList(XmlElement list) {
        List<XmlElement> postponed = new ArrayList<>();
        for (XmlElement child : list.children()) {
            if (child.name().equals("GraphParameter")) {
                Parameter parameter = new Parameter(child, openFile());
                String override = reading.options().overrides().get(parameter.name());
                declared.putIfAbsent(parameter.name(), override == null ? parameter : parameter.overriddenBy(override));
            } else if (child.name().equals("GraphParameterFile") && !readIfResolved(child)) {
                postponed.add(child);
            }
        }
        readPostponed(postponed);
    }

    /** A link may need a parameter that a later file defines. */
    private void readPostponed(List<XmlElement> links) {
        boolean progress = true;
        while (progress) {
            progress = links.removeIf(this::readIfResolved);
        }
        links.forEach(this::readFile);
    }

    private boolean readIfResolved(XmlElement link) {
        boolean resolved = Parameters.references(resolvedUrl(link)).isEmpty();
        if (resolved) {
            readFile(link);
        }
        return resolved;
    }

    private String resolvedUrl(XmlElement link) {
        String raw = link.attribute("fileURL").orElse("");
        return raw.contains("${") ? soFar().resolve(raw) : raw;
    }

    private void readFile(XmlElement link) {
        String url = link.attribute("fileURL").orElse("");
        reading.attempt(openFile().orElse(reading.document().file()), link, () -> {
            Path file = reading.linked(url, url.contains("${") ? soFar() : Parameters.NONE, "parameter file");
            if (openFiles.contains(file)) {
                throw TrefoilException.badInput(Diagnostic.of(
                        "recursive-parameter", "The parameter file " + file + " links to itself", "Remove the link"));
            }
            Limits.IMPORT_DEPTH.check(openFiles.size() + 1L, file);
            if (readFiles.add(file)) {
                XmlElement root = reading.project().parameterFile(file);
                openFiles.push(file);
                try {
                    if (root.name().equals("Properties")) {
                        root.attributes().forEach(this::defineOldStyle);
                    }
                    readList(root);
                } finally {
                    openFiles.pop();
                }
            }
            return file;
        });
    }
}
