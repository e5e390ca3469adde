package org.trefoil.merge.batch;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.document.Graph;
import org.trefoil.document.Parameter;
import org.trefoil.document.Parameters;
import org.trefoil.document.xml.XmlElement;

/** Tells the meanings of a parameter name apart: two graphs get one number for it if they define it alike, and would compute the same value. */
final class ParameterVariants {
    /** The variant of a name that a graph uses and does not declare. */
    static final int UNDECLARED = -1;

    private final Path graph;
    private final Parameters parameters;
    private final Map<String, Integer> numbers;
    private final Map<String, Integer> known = new HashMap<>();

    /** @param numbers shared by the graphs of a batch */
    ParameterVariants(Graph graph, Map<String, Integer> numbers) {
        this.graph = graph.file();
        this.parameters = graph.parameters();
        this.numbers = numbers;
    }

    /** The declaration as it is written, whatever value the caller gives. */
    Optional<XmlElement> declaration(String name) {
        return Optional.ofNullable(parameters.declared().get(name)).flatMap(Parameter::original);
    }

    int of(String name) {
        Integer number = known.putIfAbsent(name, UNDECLARED);
        Optional<XmlElement> declaration = declaration(name);
        if (number != null || declaration.isEmpty()) {
            return number == null ? UNDECLARED : number;
        }
        Map<String, String> written = declaration.get().properties();
        String definition = qualify(Stream.of("value", "dynamicValue")
                .map(key -> written.getOrDefault(key, ""))
                .collect(Collectors.joining("\0", isSecure(declaration.get()) + "\0", "")));
        String owner = dependsOn(name) == EarlyCode.Value.COMMON ? "" : "\0" + graph;
        int found = numbers.computeIfAbsent(definition + owner, unseen -> numbers.size());
        known.put(name, found);
        return found;
    }

    EarlyCode.Value dependsOn(String name) {
        return dynamicValue(name)
                .map(code -> EarlyCode.ofParameter(parameters.resolve(code)))
                .orElse(EarlyCode.Value.COMMON);
    }

    Optional<String> dynamicValue(String name) {
        return declaration(name)
                .map(written -> written.properties().get("dynamicValue"))
                .filter(code -> !code.isBlank());
    }

    /** The parameter file that defines it. */
    Optional<Path> file(String name) {
        return Optional.ofNullable(parameters.declared().get(name)).flatMap(Parameter::file);
    }

    static boolean isSecure(XmlElement declaration) {
        return new Parameter(declaration, Optional.empty(), false, Optional.empty()).secret();
    }

    /** A text that is equal for two graphs only if {@code raw} means the same in both. */
    String qualify(String raw) {
        return raw.contains("${") ? Parameters.renameReferences(raw, name -> name + "@" + of(name)) : raw;
    }
}
