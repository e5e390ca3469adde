package org.trefoil.merge.batch;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.document.build.GlobalElement;
import org.trefoil.document.build.PhaseElements;
import org.trefoil.document.read.GraphReader;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.settings.Ancestry;
import org.trefoil.settings.MergeSettings;
import org.trefoil.settings.Origin;
import org.trefoil.settings.Settings;
import org.trefoil.settings.Stage;

/** Makes a {@link Combination}. */
final class Combiner {
    private final List<BatchMember> members;
    private final Set<Resource> lateLookups;
    private final Settings settings;
    private final Naming naming;
    private final GlobalElement globals = new GlobalElement();
    private final List<Node> nodes = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final Combination.AsWritten asWritten =
            new Combination.AsWritten(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private final Map<String, NodeRef> origins = new LinkedHashMap<>();
    private final List<Integer> graphAt = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();
    private final Map<String, Integer> sameStage = new HashMap<>();
    private final Set<Path> madeFolders = new HashSet<>();

    Combiner(List<BatchMember> members, Set<Resource> lateLookups, Settings settings) {
        this.members = members;
        this.lateLookups = lateLookups;
        this.settings = settings;
        this.naming = new Naming(members);
    }

    Combination combine(Path file, Optional<String> whyUntouched) {
        RunSettings run = members.get(0).runSettings();
        run.globals().forEach(globals::add);
        naming.parameters().forEach(globals::add);
        for (int number = 0; number < members.size(); number++) {
            BatchMember member = members.get(number);
            addGlobals(member, number);
            addNodes(member, number, file);
            addEdges(member);
        }
        List<XmlElement> parts = new ArrayList<>(List.of(globals.toElement()));
        parts.addAll(PhaseElements.toElements(nodes, edges, Node::toElement));
        parts.addAll(run.others());
        XmlElement root = XmlElement.of("Graph")
                .withAttributes(run.attributes())
                .with("name", FilenameUtils.getBaseName(file.toString()))
                .withLines(parts);
        Graph first = members.get(0).graph();
        Graph graph = GraphReader.read(GraphDocument.of(root, file), first.project(), first.options());
        Settings translated = new Settings(List.of(), List.of(), stages, Optional.empty(), settings.merge());
        WatchedLinks watches = new WatchedLinks(members, naming::translation);
        Combination.Guarded guarded = new Combination.Guarded(watches.all(), watches.subgraphs());
        return new Combination(
                graph, translated, origins, graphAt, sameStage, asWritten, naming.renamed(), guarded, whyUntouched);
    }

    private void addGlobals(BatchMember member, int number) {
        Map<String, Resource> late = new LinkedHashMap<>();
        member.graph().resources().stream()
                .filter(lateLookups::contains)
                .forEach(table -> late.put(naming.translation(member).id(table.id()), table));
        for (XmlElement element : naming.declarations(member)) {
            Map<String, String> attributes = new LinkedHashMap<>(element.attributes());
            if (late.containsKey(attributes.get("id"))) {
                addFiller(member, element);
                attributes.remove("fileURL");
            }
            globals.add(element.withAttributes(attributes));
        }
        if (!late.isEmpty()) {
            graphAt.add(number);
        }
        for (XmlElement note : member.graph().document().global().children()) {
            if (RunSettings.NOTES.contains(note.name())) {
                globals.add(note.attribute("id")
                        .map(own -> note.with("id", naming.freeId(member, own)))
                        .orElse(note));
            }
        }
    }

    /** Fills a lookup table from its file just before its graph's first phase. */
    private void addFiller(BatchMember member, XmlElement table) {
        Map<String, String> properties = table.properties();
        String id = properties.getOrDefault("id", "");
        Map<String, String> source = new TreeMap<>(properties);
        source.keySet().retainAll(Set.of("fileURL", "charset"));
        int time = graphAt.size();
        Node reader = new Node(naming.freeId(member, "READ_" + id), "FLAT_FILE_READER", time, "Read " + id, source);
        Node filler = new Node(
                naming.freeId(member, "FILL_" + id),
                "LOOKUP_TABLE_READER_WRITER",
                time,
                "Fill " + id,
                Map.of("lookupTable", id));
        for (Node node : List.of(reader, filler)) {
            nodes.add(node);
            origins.put(node.id(), new NodeRef(member.url(), node.id(), node.name(), node.type()));
        }
        edges.add(Edge.of(naming.freeId(member, id + "_rows"), reader.id(), 0, filler.id(), 0)
                .withMetadata(Optional.empty(), Optional.ofNullable(properties.get("metadata"))));
    }

    private void addNodes(BatchMember member, int number, Path file) {
        NameTranslation translation = naming.translation(member);
        Map<Integer, Integer> times = new HashMap<>();
        member.live().stream().map(Node::phase).distinct().sorted().forEach(phase -> {
            times.put(phase, graphAt.size());
            graphAt.add(number);
        });
        for (Node own : member.live()) {
            Node node = traced(member, own, makingFolders(member, own, translation.live(own)))
                    .withPhase(requireNonNull(times.get(own.phase())));
            (member.isSwitched(own.id()) ? asWritten.switched() : nodes).add(node);
            addDeclarations(member.graph(), own, node.id(), file);
        }
        for (Node own : member.graph().disabledNodes()) {
            if (!member.isSwitched(own.id())) {
                Node node = translation.idle(own).with("enabled", "disabled").withPhase(0);
                boolean swallowsRows = origins.containsKey(node.id());
                node = swallowsRows ? node.withId(naming.freeId(member, own.id())) : node;
                asWritten.disabled().add(traced(member, own, node));
            }
        }
    }

    /** The engine checks every writer's folder before the first phase, when no earlier graph has made it yet. */
    private Node makingFolders(BatchMember member, Node own, Node node) {
        member.madeFolders(own).forEach(madeFolders::add);
        boolean madeEarlier = own.raw("fileURL")
                .filter(url -> own.type().endsWith("WRITER") && !own.flag("makeDirs", false))
                .flatMap(member::folder)
                .filter(madeFolders::contains)
                .isPresent();
        return madeEarlier ? node.with("makeDirs", "true") : node;
    }

    /** Notes where a node comes from. */
    private Node traced(BatchMember member, Node own, Node node) {
        NodeRef origin = new NodeRef(member.url(), own.id(), own.name(), own.type());
        origins.put(node.id(), origin);
        return Ancestry.stemmingFrom(node, origin.label());
    }

    private void addDeclarations(Graph graph, Node own, String id, Path file) {
        settings.stage(graph, own)
                .ifPresent(stage -> stages.add(new Stage(
                        new Origin(
                                Optional.empty(),
                                0,
                                Optional.of(file.toAbsolutePath().normalize())),
                        Optional.of(id),
                        Optional.empty(),
                        stage.reads(),
                        stage.writes(),
                        stage.microsecondsPerRow(),
                        stage.mayFilter())));
        List<List<MergeSettings.Member>> groups = settings.merge().sameStages();
        IntStream.range(0, groups.size())
                .filter(group -> groups.get(group).stream().anyMatch(same -> same.matches(graph, own)))
                .forEach(group -> sameStage.put(id, group));
    }

    private void addEdges(BatchMember member) {
        NameTranslation translation = naming.translation(member);
        Map<String, String> ids = new HashMap<>();
        UnaryOperator<String> newId = own -> ids.computeIfAbsent(own, wanted -> naming.freeId(member, wanted));
        UnaryOperator<Edge> translate = own -> {
            Map<String, String> attributes = new TreeMap<>(own.attributes());
            attributes.replaceAll((key, raw) -> translation.references(raw));
            own.metadataRef().ifPresent(other -> attributes.put("metadataRef", "#//" + newId.apply(other)));
            return new Edge(
                    newId.apply(own.id()),
                    translation.id(own.from()),
                    own.fromPort(),
                    translation.id(own.to()),
                    own.toPort(),
                    Optional.empty(),
                    own.metadataId().map(translation::id),
                    attributes);
        };
        member.graph().edges().stream()
                .filter(edge -> !member.isSwitched(edge.from()))
                .map(translate)
                .forEach(edges::add);
        member.graph().writtenEdges().stream()
                .filter(edge -> member.isSwitched(edge.from()))
                .map(translate)
                .forEach(asWritten.edges()::add);
    }
}
