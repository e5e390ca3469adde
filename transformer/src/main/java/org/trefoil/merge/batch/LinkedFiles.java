package org.trefoil.merge.batch;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.trefoil.component.NodeText;
import org.trefoil.document.Graph;
import org.trefoil.document.Resource;
import org.trefoil.document.subgraph.SubgraphUrls;
import org.trefoil.document.xml.InputFiles;

/** The files that a graph links, by what they hold. */
final class LinkedFiles {
    private static final Pattern IMPORT = Pattern.compile("\\bimport\\s++[\"']([^\"'\\n]++)");

    private final BatchMember member;
    private final Set<Path> parameters = new LinkedHashSet<>();
    private final Set<Path> connections = new LinkedHashSet<>();

    /** By file, the raw URLs with parameters that lead to it. */
    private final Map<Path, Set<String>> urls = new HashMap<>();

    LinkedFiles(BatchMember member) {
        this.member = member;
        Graph graph = member.graph();
        BatchMember.parameterLinks(graph)
                .forEach(link -> BatchMember.file(graph, link).ifPresent(this::addParameterFile));
        graph.resources(Resource.Kind.CONNECTION)
                .forEach(connection -> connection.file().ifPresent(connections::add));
        Stream<String> imports = member.texts()
                .flatMap(text -> text.code().stream())
                .flatMap(code -> code.rawTexts().stream())
                .filter(code -> code.contains("${"))
                .flatMap(code -> IMPORT.matcher(code).results().map(match -> match.group(1)));
        Stream<String> ofNodes = member.live().stream()
                .flatMap(node -> member.texts(node).stream()
                        .filter(NodeText::linked)
                        .flatMap(text -> node.raw(text.key()).stream()));
        Stream<String> ofGlobals = Stream.concat(
                member.declarations().stream()
                        .flatMap(declaration -> declaration.element().properties().values().stream()),
                BatchMember.parameterLinks(graph).stream());
        Stream.of(imports, ofNodes, ofGlobals, SubgraphUrls.of(graph).stream())
                .flatMap(Function.identity())
                .filter(raw -> raw.contains("${"))
                .forEach(raw -> BatchMember.file(graph, raw)
                        .ifPresent(file -> urls.computeIfAbsent(file, unseen -> new TreeSet<>())
                                .add(raw)));
    }

    private void addParameterFile(Path file) {
        if (parameters.add(file) && isXml(file)) {
            InputFiles.xml(file).children("GraphParameterFile").stream()
                    .flatMap(link -> link.attribute("fileURL").stream())
                    .flatMap(url -> BatchMember.file(member.graph(), url).stream())
                    .forEach(this::addParameterFile);
        }
    }

    static boolean isXml(Path parameterFile) {
        return new String(InputFiles.bytes(parameterFile), StandardCharsets.ISO_8859_1).contains("<GraphParameter");
    }

    /** In the order in which the engine reads them. */
    List<Path> parameters() {
        return List.copyOf(parameters);
    }

    Set<Path> connections() {
        return connections;
    }

    /** Code, records, lookup tables, sequences, and the files of subgraphs. */
    List<Path> definitions() {
        return member.linkedFiles().stream()
                .filter(file -> !file.equals(member.graph().file())
                        && !parameters.contains(file)
                        && !connections.contains(file))
                .toList();
    }

    /** The files whose content stands in the graph, since its subgraphs are expanded. */
    List<Path> subgraphs() {
        return definitions().stream().filter(SubgraphUrls::isSubgraph).toList();
    }

    /** The raw URLs by which the graph finds a file. */
    Set<String> urls(Path file) {
        return urls.getOrDefault(file, Set.of(member.graph().project().url(file)));
    }

    /** Why its code or records may be others in each run, as a sentence. */
    Optional<String> whyUnsettled(WrittenFiles ofBatch) {
        return ofBatch.firstReached(
                        member, definitions(), write -> write.fixedName().isPresent())
                .map(url -> member.url() + " is set up from " + url + ", which the batch writes.")
                .or(() -> definitions().stream()
                        .filter(file -> urls(file).stream()
                                .anyMatch(url -> FilenameUtils.getName(url).contains("${")))
                        .findFirst()
                        .map(file -> member.url() + " is set up from "
                                + member.graph().project().url(file)
                                + ", for which a parameter can name another file."));
    }
}
