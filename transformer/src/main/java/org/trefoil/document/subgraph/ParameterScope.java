package org.trefoil.document.subgraph;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.trefoil.document.Graph;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Parameter;
import org.trefoil.document.Parameters;
import org.trefoil.document.Project;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.Reading;
import org.trefoil.document.build.GlobalElement;
import org.trefoil.document.build.UniqueNames;
import org.trefoil.document.read.ParameterReader;
import org.trefoil.document.xml.XmlElement;

/**
 * Keeps the parameters of subgraphs apart from the caller's, and still parameters. One that both take from the same
 * file keeps its name. Any other is declared again under the name of the call.
 */
final class ParameterScope {
    private final Map<String, Parameter> visible;
    /** Names that are looked up in the environment, which no new declaration may hide. */
    private final Set<String> undeclared = new HashSet<>();

    private final UniqueNames names = new UniqueNames();
    private final boolean copiesFromFiles;

    ParameterScope(Graph caller, boolean copiesFromFiles) {
        this.copiesFromFiles = copiesFromFiles;
        visible = new HashMap<>(caller.parameters().declared());
        caller.document().root().values().forEach(value -> undeclared.addAll(Parameters.references(value)));
        undeclared.forEach(names::reserve);
        visible.keySet().forEach(names::reserve);
        undeclared.removeAll(visible.keySet());
    }

    /** The parameters of one call. Nothing changes in the scope until {@link #commit}. */
    final class Import {
        private final SubgraphCall call;
        private final Map<String, String> passed;
        private final Map<String, String> newNames = new HashMap<>();
        private final Map<String, Parameter> linked = new HashMap<>();
        private final List<XmlElement> declarations = new ArrayList<>();

        Import(SubgraphCall call) {
            this.call = call;
            this.passed = SubgraphCall.passed(call.node());
        }

        /** A raw text of the subgraph, as the caller must write it. */
        String translate(String raw) {
            return Parameters.renameReferences(raw, this::newName);
        }

        String newName(String name) {
            String known = newNames.get(name);
            if (known == null) {
                known = choose(name);
                newNames.put(name, known);
            }
            return known;
        }

        private String choose(String name) {
            Parameter own = call.subgraph().parameters().declared().get(name);
            if (passed.containsKey(name)) {
                return declare(
                        name,
                        Map.of("value", passed.get(name)),
                        own != null && own.secret() && !passed.get(name).contains("${"));
            }
            if (own == null) {
                Unexpandable.unless(
                        !visible.containsKey(name) && !linked.containsKey(name),
                        "it uses " + name + ", which only the caller declares");
                undeclared.add(name);
                return name;
            }
            // Refuses a recursive definition before it is followed.
            call.subgraph().parameters().transitiveReferences("${" + name + "}").forEach(this::requireFinite);
            Map<String, String> written = own.declaration().properties();
            written.keySet().retainAll(Set.of("value", "dynamicValue"));
            Map<String, String> translated = new TreeMap<>(written);
            translated.replaceAll((key, raw) -> translate(raw));
            boolean shared = translated.equals(written)
                    && own.file().filter(file -> isVisible(name, file)).isPresent();
            Unexpandable.unless(
                    shared || copiesFromFiles || own.file().isEmpty(),
                    "its parameter " + name + " stands in a file, and means something else in the caller");
            return shared ? name : declare(name, translated, own.secret());
        }

        private void requireFinite(String name) {
            Parameters parameters = call.subgraph().parameters();
            Optional<String> code =
                    Optional.ofNullable(parameters.declared().get(name)).flatMap(Parameter::dynamicValue);
            Unexpandable.unless(
                    code.isEmpty()
                            || !parameters.transitiveReferences(code.get()).contains(name),
                    "its parameter " + name + " refers to itself");
        }

        private String declare(String name, Map<String, String> definition, boolean secure) {
            String newName = names.fresh(call.node().id() + "_" + name);
            XmlElement element = XmlElement.of("GraphParameter").with("name", newName);
            if (definition.containsKey("dynamicValue")) {
                element = element.withLines(List.of(XmlElement.attr("dynamicValue", definition.get("dynamicValue"))));
            } else {
                element = element.with("value", definition.getOrDefault("value", ""));
            }
            declarations.add(secure ? element.with("secure", "true") : element);
            return newName;
        }

        /** Whether the caller gets the name from {@code file}, which is linked now if that disturbs nothing. */
        private boolean isVisible(String name, Path file) {
            if (!visible.containsKey(name) && !linked.containsKey(name)) {
                link(file);
            }
            Parameter seen = visible.getOrDefault(name, linked.get(name));
            return seen != null && !seen.overridden() && seen.file().equals(Optional.of(file));
        }

        private void link(Path file) {
            Project project = call.caller().project();
            XmlElement content = project.parameterFile(file);
            XmlElement link = XmlElement.of("GraphParameterFile").with("fileURL", project.url(file));
            if (!content.children("GraphParameterFile").isEmpty()) {
                return;
            }
            XmlElement holder = XmlElement.of("Graph")
                    .plus(List.of(XmlElement.of("Global")
                            .plus(List.of(XmlElement.of("GraphParameters").plus(List.of(link))))));
            Map<String, Parameter> defined = ParameterReader.read(
                            new Reading(GraphDocument.of(holder, file), project, ReadOptions.strict(Map.of())))
                    .declared();
            if (defined.keySet().stream()
                    .noneMatch(name ->
                            undeclared.contains(name) || visible.containsKey(name) || linked.containsKey(name))) {
                defined.keySet().forEach(names::reserve);
                linked.putAll(defined);
                declarations.add(link);
            }
        }

        void commit(GlobalElement globals) {
            visible.putAll(linked);
            declarations.forEach(globals::add);
        }
    }
}
