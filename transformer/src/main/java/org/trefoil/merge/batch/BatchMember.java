package org.trefoil.merge.batch;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.Effects;
import org.trefoil.component.NodeText;
import org.trefoil.component.UntouchableNodes;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.document.Code;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.settings.Settings;

/** A graph of the batch, with its subgraphs expanded, and what deciding its names takes. */
public final class BatchMember {
    private final Graph graph;
    private final ParameterVariants variants;
    private final List<Declaration> declarations;
    private final Set<String> switched;
    private final Map<String, List<NodeText>> texts = new LinkedHashMap<>();
    private final Map<String, Effects> effects = new HashMap<>();
    private final RunSettings runSettings;
    private final Set<GlobalName> pinned;
    private final SortedSet<String> usedParameters;
    private final LinkedFiles links;

    BatchMember(Graph graph, Settings settings, Map<String, Integer> variantNumbers, FixedNames pins) {
        this.graph = graph;
        this.variants = new ParameterVariants(graph, variantNumbers);
        this.declarations = Declaration.of(graph, variants);
        this.switched = graph.switchedNodes().isEmpty() ? Set.of() : UntouchableNodes.switched(graph);
        EffectFinder finder = new EffectFinder(graph);
        for (Node node : live()) {
            texts.put(node.id(), NodeText.of(graph, node));
            Effects found = finder.of(node);
            boolean declared =
                    found.unknown().isPresent() && settings.stage(graph, node).isPresent();
            effects.put(node.id(), declared ? Effects.NONE : found);
            texts(node).forEach(BatchMember::loadImports);
        }
        this.runSettings = RunSettings.of(graph);
        this.pinned = pins.of(graph, live(), texts, declarations);
        runSettings.references().forEach(name -> pinned.add(GlobalName.parameter(name)));
        this.usedParameters = UsedParameters.of(graph, texts(), pinned);
        pinParametersOfFiles();
        this.links = new LinkedFiles(this);
    }

    /** Lets the code list the files that it imports. */
    private static void loadImports(NodeText text) {
        if (text.raw().contains("import")) {
            script(text);
        }
    }

    /** Empty unless it is a CTL2 program that parses. */
    static Optional<Script> script(NodeText text) {
        try {
            return text.code()
                    .filter(code -> text.kind() == NodeText.Kind.SCRIPT)
                    .map(Code::script);
        } catch (CtlSyntaxException e) {
            return Optional.empty();
        }
    }

    /** What stands in a parameter file stays there, so it keeps its name and the names in it. The engine computes even unused values. */
    private void pinParametersOfFiles() {
        for (String name : graph.parameters().declared().keySet()) {
            boolean used = usedParameters.contains(name);
            if (variants.file(name).isPresent()
                    && (used || variants.dynamicValue(name).isPresent())) {
                variants.declaration(name).stream()
                        .flatMap(XmlElement::values)
                        .flatMap(raw -> Parameters.references(raw).stream())
                        .forEach(other -> pinned.add(GlobalName.parameter(other)));
                if (used) {
                    pinned.add(GlobalName.parameter(name));
                }
            }
        }
    }

    public Graph graph() {
        return graph;
    }

    /** The file's URL in its project. */
    public String url() {
        return graph.project().url(graph.file());
    }

    /** The file's name without its extension. */
    String stem() {
        return FilenameUtils.getBaseName(url());
    }

    ParameterVariants variants() {
        return variants;
    }

    List<Declaration> declarations() {
        return declarations;
    }

    /** The nodes that run, and that no parameter can rewire. */
    List<Node> fixed() {
        return graph.nodes().stream()
                .filter(node -> !switched.contains(node.id()))
                .toList();
    }

    /** The nodes, as written, whose wiring a parameter decides. */
    List<Node> switched() {
        return graph.writtenNodes().stream()
                .filter(node -> switched.contains(node.id()))
                .toList();
    }

    boolean isSwitched(String node) {
        return switched.contains(node);
    }

    /** The nodes that may run. */
    List<Node> live() {
        return Stream.concat(fixed().stream(), switched().stream()).toList();
    }

    List<NodeText> texts(Node live) {
        return texts.getOrDefault(live.id(), List.of());
    }

    Stream<NodeText> texts() {
        return texts.values().stream().flatMap(List::stream);
    }

    /** Those of a declared stage are none. */
    Effects effects(Node live) {
        return effects.getOrDefault(live.id(), Effects.NONE);
    }

    LinkedFiles links() {
        return links;
    }

    RunSettings runSettings() {
        return runSettings;
    }

    SortedSet<String> usedParameters() {
        return usedParameters;
    }

    /** The names that must stay as they are. */
    Set<GlobalName> pinned() {
        return pinned;
    }

    /** What a declaration needs of one that stands for it: its identity, and the names that it cannot give up. */
    Object claim(Declaration declaration) {
        return List.of(
                declaration.identity(),
                declaration.names().stream().filter(pinned::contains).toList());
    }

    /** The links to parameter files, in the order in which the engine reads them. */
    static List<String> parameterLinks(Graph graph) {
        XmlElement root = graph.document().root();
        List<Path> files = graph.files();
        return Stream.concat(root.descendants("Property").stream(), root.descendants("GraphParameterFile").stream())
                .flatMap(link -> link.attribute("fileURL").stream())
                .sorted(Comparator.comparing(
                        link -> file(graph, link).map(files::indexOf).orElse(-1)))
                .toList();
    }

    /** The local file behind a raw URL. */
    static Optional<Path> file(Graph graph, String url) {
        return graph.project().localPath(graph.parameters().resolve(url));
    }

    /** The folder of the one local file behind a raw URL. A computed parameter stands for itself. */
    Optional<Path> folder(String url) {
        return graph.project()
                .localPath(graph.parameters().resolve(url).replace("${", "{"))
                .map(Path::getParent);
    }

    /** The folders that a writer makes if they are missing. */
    Stream<Path> madeFolders(Node node) {
        return node.raw("fileURL").filter(url -> node.flag("makeDirs", false)).flatMap(this::folder).stream()
                .flatMap(folder -> Stream.iterate(folder, Objects::nonNull, Path::getParent))
                .filter(folder -> !graph.project().root().startsWith(folder));
    }

    /** The files that the engine reads before the first phase to set the graph up. */
    public List<Path> linkedFiles() {
        return Stream.concat(
                        graph.files().stream(),
                        texts().flatMap(text -> text.code().stream()).flatMap(code -> code.files().keySet().stream()))
                .distinct()
                .toList();
    }
}
