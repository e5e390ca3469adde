package org.trefoil.document.subgraph;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Import;
import org.trefoil.ctl.syntax.Language;
import org.trefoil.document.Code;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.Resource;
import org.trefoil.document.xml.XmlElement;

/** The texts of a subgraph in which a name may stand that cannot be renamed: code, queries and mappings. */
final class SubgraphTexts {
    /** The attributes that hold just the id of a global element. */
    static final Set<String> ID_ATTRIBUTES =
            Set.of("metadata", "dbConnection", "connection", "lookupTable", "sequence");

    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern COMPOSED_REFERENCE = Pattern.compile("\\$\\{\\w*\\$\\{");
    private static final Set<String> DATA_URLS = Set.of("fileURL", "jobURL", "sourceURL", "targetURL");
    private static final List<String> ASKS_ITS_GRAPH = List.of(
            "getParamValue",
            "getParamValues",
            "getRawParamValue",
            "getRawParamValues",
            "resolveParams",
            "getComponentProperty",
            "getGraph",
            "isSubgraphInputPortConnected",
            "isSubgraphOutputPortConnected",
            "getSubgraphInputPortsCount",
            "getSubgraphOutputPortsCount");

    private final Graph subgraph;
    private final Set<String> words = new HashSet<>();
    private final Map<Path, String> linkedFiles = new LinkedHashMap<>();

    SubgraphTexts(SubgraphCall call) {
        subgraph = call.subgraph();
        for (Node node : call.body()) {
            addSettings(node.settings());
            node.children().stream().flatMap(XmlElement::values).forEach(this::add);
            add(node.element().text());
            if (subgraph.node(node.id()).isPresent() || node.isSwitched()) {
                node.settings().keySet().forEach(key -> addLinkedCode(node, key));
            }
        }
        for (Resource resource : subgraph.resources()) {
            Map<String, String> settings = new HashMap<>(resource.attributes());
            settings.keySet().removeAll(Set.of("id", "name", "type"));
            addSettings(settings);
            resource.file()
                    .ifPresent(file -> linkedFiles.put(
                            file, String.join("\n", resource.attributes().values())));
        }
        linkedFiles.values().forEach(this::add);
        for (String function : ASKS_ITS_GRAPH) {
            Unexpandable.unless(!mentions(function), "it calls " + function + ", which would ask the caller instead");
        }
    }

    private void addSettings(Map<String, String> settings) {
        settings.forEach((key, raw) -> {
            if (!ID_ATTRIBUTES.contains(key) || raw.contains("${")) {
                add(
                        raw,
                        !DATA_URLS.contains(key)
                                || subgraph.parameters().resolve(raw).contains("dict:"));
            }
        });
    }

    private void addLinkedCode(Node node, String key) {
        boolean isUrl = key.toLowerCase(Locale.ROOT).endsWith("url") && !DATA_URLS.contains(key);
        boolean local = node.resolved(key)
                .flatMap(subgraph.project()::localPath)
                .filter(Files::isRegularFile)
                .isPresent();
        Unexpandable.unless(
                !key.endsWith("Class") || node.raw(key).isEmpty(),
                "its node " + node.id() + " runs a class that Trefoil cannot read");
        Unexpandable.unless(
                !isUrl || local || node.raw(key).isEmpty() || key.equals("url"),
                "the " + key + " of its node " + node.id() + " cannot be read");
        subgraph.code(node, isUrl ? "" : key, isUrl && local ? key : "", "charset")
                .ifPresent(code -> {
                    followImports(node, code);
                    linkedFiles.putAll(code.files());
                });
    }

    private static void followImports(Node node, Code code) {
        String text = code.text();
        if (!text.contains("import") && !text.contains("class")) {
            return;
        }
        Language language = Language.ofTransform(text);
        String unreadable = "Trefoil cannot read all the code of its node " + node.id();
        Unexpandable.unless(language != Language.JAVA && language != Language.CTL1, unreadable);
        try {
            Unexpandable.unless(
                    language != Language.CTL2
                            || !text.contains("import")
                            || code.script().units().stream()
                                    .flatMap(unit -> unit.program().imports().stream())
                                    .noneMatch(Import::metadata),
                    "its node " + node.id() + " imports metadata");
        } catch (CtlSyntaxException e) {
            throw new Unexpandable(unreadable);
        }
    }

    private void add(String raw) {
        add(raw, true);
    }

    private void add(String raw, boolean mayHoldNames) {
        Parameters parameters = subgraph.parameters();
        List<String> sources = new ArrayList<>(List.of(raw));
        for (String name : parameters.transitiveReferences(raw)) {
            Optional.ofNullable(parameters.declared().get(name))
                    .flatMap(parameter -> parameter.raw().or(parameter::dynamicValue))
                    .ifPresent(sources::add);
        }
        for (String source : sources) {
            Unexpandable.unless(
                    !COMPOSED_REFERENCE.matcher(source).find(), "it builds a parameter's name from another");
            if (mayHoldNames) {
                WORD.matcher(parameters.resolve(source)).results().forEach(word -> words.add(word.group()));
            }
        }
    }

    /** Whether {@code name} stands anywhere as a word, comments included. */
    boolean mentions(String name) {
        return WORD.matcher(name).results().allMatch(word -> words.contains(word.group()));
    }

    /** The raw texts that stay in files of their own, so that their parameters cannot be renamed. */
    Map<Path, String> linkedFiles() {
        return linkedFiles;
    }
}
