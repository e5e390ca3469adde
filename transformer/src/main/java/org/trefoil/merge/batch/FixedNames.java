package org.trefoil.merge.batch;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.component.NodeText;
import org.trefoil.ctl.edit.Rename;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Parameter;
import org.trefoil.document.Parameters;
import org.trefoil.document.Resource;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.merge.batch.GlobalName.Kind;

/** Finds the names of a graph that cannot change, because something that cannot be edited may use them. */
final class FixedNames {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern COMPOSED_REFERENCE = Pattern.compile("\\$\\{\\w*\\$\\{");
    private static final Pattern ASKS_PARAMETERS = Pattern.compile("ParamValue|resolveParams");
    private static final Pattern ASKS_COMPUTED = Pattern.compile("resolveParams|ParamValue(?!\\(\"\\w+\"\\))");
    private static final Pattern NAMES_RESOURCE = Pattern.compile("(?i)lookup|sequence\\s*\\(|dictionary\\.");
    private static final Pattern PORT_BY_RECORD = Pattern.compile("inPort=[\"'](\\w+)");
    private static final Pattern READS_RECORD_NAME = Pattern.compile("Metadata(\\(\\)|\\[\\w+])\\s*\\.getName\\(");
    private static final Pattern URL_KEY = Pattern.compile("\\w*(URL|Url|Uri)");
    private static final Set<Kind> IN_CTL = Set.of(Kind.RECORD, Kind.LOOKUP, Kind.SEQUENCE, Kind.ENTRY, Kind.PARAMETER);
    private static final Map<String, String> JAVA_GETTERS = Map.of(
            "getLookupTable", "LookupTable",
            "getSequence", "Sequence",
            "getConnection", "Connection",
            "getDataRecordMetadata", "Metadata",
            "getDictionary", "Entry");

    /** By a piece of CTL, the kinds of names that cannot be renamed in it. */
    private final Map<List<String>, Set<Kind>> refusals = new HashMap<>();

    Set<GlobalName> of(
            Graph graph, List<Node> nodes, Map<String, List<NodeText>> texts, List<Declaration> declarations) {
        Search search = new Search(graph, declarations);
        for (Node node : nodes) {
            texts.getOrDefault(node.id(), List.of()).forEach(text -> search.text(node, text));
            WORD.matcher(node.resolved("allocation").orElse(""))
                    .results()
                    .filter(word -> graph.node(word.group()).isPresent())
                    .forEach(word -> search.pinned.add(GlobalName.id(word.group())));
            if (node.type().equals("GET_JOB_INPUT") || node.type().equals("SET_JOB_OUTPUT")) {
                search.all(Set.of(Kind.ENTRY, Kind.PARAMETER));
            }
        }
        graph.resources().forEach(search::resource);
        search.parameters();
        return search.pinned;
    }

    private static Set<Kind> refusedKinds(NodeText text, Parameters parameters) {
        Predicate<Set<Kind>> refuses = kinds -> {
            Function<Kind, Map<String, String>> names = kind -> kinds.contains(kind) ? Map.of("", "") : Map.of();
            return Rename.of(text.editable(parameters), NameTranslation.renames(names))
                    .result()
                    .isEmpty();
        };
        return refuses.test(IN_CTL)
                ? IN_CTL.stream().filter(kind -> refuses.test(Set.of(kind))).collect(Collectors.toSet())
                : Set.of();
    }

    private final class Search {
        private final Graph graph;
        private final List<Declaration> declarations;
        private final Set<GlobalName> declared = new HashSet<>();
        private final Set<GlobalName> pinned = new HashSet<>();

        Search(Graph graph, List<Declaration> declarations) {
            this.graph = graph;
            this.declarations = declarations;
            declarations.forEach(declaration -> declared.addAll(declaration.names()));
            graph.parameters().declared().keySet().forEach(name -> declared.add(GlobalName.parameter(name)));
        }

        void all(Set<Kind> kinds) {
            declared.stream().filter(name -> kinds.contains(name.kind())).forEach(pinned::add);
        }

        void words(String text, Set<Kind> kinds) {
            WORD.matcher(text)
                    .results()
                    .forEach(word -> kinds.forEach(kind -> pin(new GlobalName(kind, word.group()))));
        }

        void captured(Pattern pattern, String text, Kind kind) {
            pattern.matcher(text).results().forEach(match -> pin(new GlobalName(kind, match.group(1))));
        }

        void pin(GlobalName name) {
            if (declared.contains(name)) {
                pinned.add(name);
            }
        }

        void references(String raw) {
            Parameters.references(raw).forEach(name -> pinned.add(GlobalName.parameter(name)));
        }

        /** A name that is not declared is looked up in the environment, which no declaration may hide. */
        void uses(String raw) {
            if (raw.contains("${")) {
                Parameters.references(raw).stream()
                        .filter(name -> Optional.ofNullable(
                                        graph.parameters().declared().get(name))
                                .flatMap(Parameter::original)
                                .isEmpty())
                        .forEach(name -> pinned.add(GlobalName.parameter(name)));
                if (COMPOSED_REFERENCE.matcher(raw).find()) {
                    all(Set.of(Kind.PARAMETER));
                }
            }
        }

        void text(Node node, NodeText text) {
            String resolved = graph.parameters().resolve(text.raw());
            uses(node.raw(text.key()).orElse(""));
            uses(text.raw());
            switch (text.kind()) {
                case SCRIPT, FILTER -> ctl(text, resolved);
                case JAVA, CLASS -> java(text, resolved);
                case UNREADABLE -> all(Set.of(Kind.values()));
                case PLAIN -> plain(text, resolved);
            }
        }

        void ctl(NodeText text, String resolved) {
            Function<List<String>, Set<Kind>> probe = unused -> refusedKinds(text, graph.parameters());
            Set<Kind> refused = resolved.contains("import")
                    ? probe.apply(List.of())
                    : refusals.computeIfAbsent(List.of(text.raw(), resolved), probe);
            String whole = String.join("\n", text.code().orElseThrow().rawTexts());
            uses(whole);
            NameTranslation.PARAMETER_BY_NAME
                    .matcher(whole)
                    .results()
                    .forEach(call -> uses("${" + call.group(1) + "}"));
            if (refused.equals(IN_CTL) && !resolved.contains("import")) {
                unedited(text.raw(), resolved);
            } else {
                all(refused);
            }
            if (whole.contains("metadata")) {
                words(whole.matches("(?s).*import\\s+metadata.*") ? whole : "", Set.of(Kind.RECORD));
            }
            if (whole.contains("getComponentProperty")) {
                graph.nodes().forEach(node -> pinned.add(GlobalName.id(node.id())));
            }
        }

        /** Code that stays as it is keeps every name that stands in it. */
        void unedited(String raw, String resolved) {
            references(raw);
            words(resolved, IN_CTL);
            if (ASKS_COMPUTED.matcher(resolved).find()) {
                all(Set.of(Kind.PARAMETER));
            }
        }

        void java(NodeText text, String resolved) {
            boolean edited = !text.linked() && resolved.equals(text.raw());
            String rest = edited ? NameTranslation.JAVA_ID.matcher(resolved).replaceAll("") : resolved;
            JAVA_GETTERS.forEach((getter, tag) -> {
                if (rest.contains(getter)) {
                    declarations.stream()
                            .filter(declaration -> declaration.element().name().equals(tag))
                            .forEach(declaration ->
                                    pinned.add(declaration.names().get(0)));
                }
            });
            if (Stream.of("getGraphProperties", "getGraphParameters", "PropertyRefResolver")
                    .anyMatch(rest::contains)) {
                all(Set.of(Kind.PARAMETER));
            }
            if (READS_RECORD_NAME.matcher(rest).find() || rest.contains("getDataRecordMetadataByName")) {
                all(Set.of(Kind.RECORD));
            }
            if (rest.contains("getNodes")) {
                graph.nodes().forEach(node -> pinned.add(GlobalName.id(node.id())));
            }
            references(text.linked() ? text.raw() : "");
        }

        void plain(NodeText text, String resolved) {
            if (text.linked()) {
                references(text.raw());
                plainNames(resolved, resolved);
            } else if (!NameTranslation.holdsIds(text.key()) || text.raw().contains("${")) {
                String rest = graph.parameters().resolve(NameTranslation.withoutEditedNames(text.key(), text.raw()));
                captured(NameTranslation.ENTRY_URL, rest, Kind.ENTRY);
                if (!URL_KEY.matcher(text.key()).matches()) {
                    plainNames(rest, resolved);
                }
            }
            words(text.key().equals("paramsToPass") ? resolved : "", Set.of(Kind.PARAMETER));
        }

        void plainNames(String rest, String resolved) {
            words(rest, Set.of(Kind.ID));
            captured(NameTranslation.RECORD_FIELD, rest, Kind.RECORD);
            captured(PORT_BY_RECORD, rest, Kind.RECORD);
            if (NAMES_RESOURCE.matcher(resolved).find()) {
                words(resolved, Set.of(Kind.LOOKUP, Kind.SEQUENCE, Kind.ENTRY));
            }
            if (ASKS_PARAMETERS.matcher(resolved).find()) {
                unedited("", resolved);
            }
        }

        void resource(Resource resource) {
            resource.attributes().forEach((key, raw) -> {
                uses(raw);
                references(resource.file().isPresent() ? raw : "");
                words(
                        NameTranslation.holdsIds(key) && raw.contains("${")
                                ? resource.resolved(key).orElse("")
                                : "",
                        Set.of(Kind.ID));
            });
            if (resource.file().isPresent() && resource.kind() != Resource.Kind.CONNECTION) {
                pin(new GlobalName(
                        resource.kind() == Resource.Kind.SEQUENCE ? Kind.SEQUENCE : Kind.LOOKUP, resource.name()));
            }
        }

        /** A file that another file links is found through parameters that Trefoil cannot edit. */
        void parameters() {
            List<String> links = BatchMember.parameterLinks(graph);
            links.forEach(link -> graph.parameters()
                    .transitiveReferences(link)
                    .forEach(name -> pinned.add(GlobalName.parameter(name))));
            Set<Path> files = links.stream()
                    .flatMap(
                            link -> graph.project().localPath(graph.parameters().resolve(link)).stream())
                    .collect(Collectors.toSet());
            for (Parameter parameter : graph.parameters().declared().values()) {
                parameter.original().stream().flatMap(XmlElement::values).forEach(raw -> {
                    uses(raw);
                    if (ASKS_PARAMETERS.matcher(raw).find()) {
                        unedited("", raw);
                    }
                });
                if (parameter.file().filter(file -> !files.contains(file)).isPresent()) {
                    all(Set.of(Kind.PARAMETER));
                }
            }
            declarations.forEach(declaration ->
                    declaration.record().stream().flatMap(XmlElement::values).forEach(this::uses));
        }
    }
}
