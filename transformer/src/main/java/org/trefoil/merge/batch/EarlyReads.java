package org.trefoil.merge.batch;

import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.trefoil.component.NodeText;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;

/** What the engine reads for a graph before the first phase, beside the files that it links. */
final class EarlyReads {
    /** They open their sources when their phase starts. */
    private static final Set<String> LATE_READERS =
            Set.of("FLAT_FILE_READER", "DELIMITED_DATA_READER", "FIXLEN_DATA_READER", "CLOVER_READER", "XML_EXTRACT");

    private static final Pattern NAMES_FILE =
            Pattern.compile("(?!dbURL)\\w+(URL|Url|Uri)|schema|incrementalFile|driverLibrary");

    /**
     * A raw URL that is opened.
     *
     * @param what a phrase such as "the mappingURL of READ"
     */
    record File(String what, String url) {}

    /**
     * A request to a database.
     *
     * @param bears the deepest change that cannot alter the answer
     */
    record Request(String what, DatabaseChange bears) {}

    private EarlyReads() {}

    /** Without the files of lookup tables in memory, which can be filled later. */
    static Stream<File> files(BatchMember member) {
        return Stream.concat(
                member.live().stream()
                        .flatMap(node -> member.texts(node).stream()
                                .filter(text -> !text.linked() && isOpenedEarly(node, text.key()))
                                .map(text -> new File("the " + text.key() + " of " + node.id(), text.raw()))),
                member.graph().resources().stream()
                        .filter(resource -> !isTableInMemory(resource))
                        .flatMap(resource -> resource.attributes().keySet().stream()
                                .filter(key -> NAMES_FILE.matcher(key).matches())
                                .flatMap(key ->
                                        resource
                                                .raw(key)
                                                .map(url -> new File("the " + key + " of " + resource.id(), url))
                                                .stream())));
    }

    private static boolean isOpenedEarly(Node node, String key) {
        return key.equals("fileURL")
                ? !LATE_READERS.contains(node.type()) && !node.type().endsWith("WRITER")
                : NAMES_FILE.matcher(key).matches();
    }

    static boolean isTableInMemory(Resource resource) {
        return resource.kind() == Resource.Kind.LOOKUP_TABLE
                && resource.resolved("type").orElse("").matches("(?i)(simple|range)Lookup");
    }

    static Stream<Request> requests(BatchMember member) {
        Graph graph = member.graph();
        return Stream.of(
                        graph.metadata().values().stream()
                                .filter(metadata -> metadata.record().isEmpty())
                                .map(metadata -> new Request("the metadata " + metadata.id(), DatabaseChange.ROWS)),
                        graph.resources(Resource.Kind.LOOKUP_TABLE).stream()
                                .filter(table -> table.raw("dbConnection").isPresent())
                                .map(table -> request(
                                        "the lookup table " + table.id(),
                                        table.raw("metadata").isEmpty())),
                        member.live().stream().flatMap(node -> request(graph, node).stream()))
                .flatMap(Function.identity());
    }

    private static Optional<Request> request(Graph graph, Node node) {
        return switch (node.type()) {
            case "DBJOIN" ->
                Optional.of(request(node.id(), true))
                        .filter(request -> node.resolved("metadata").isEmpty());
            case "DB_OUTPUT_TABLE" ->
                Optional.of(request(node.id(), graph.output(node.id(), 1).isPresent()));
            default -> Optional.empty();
        };
    }

    /** @param needsColumns false if it only connects */
    private static Request request(String what, boolean needsColumns) {
        return new Request(what, needsColumns ? DatabaseChange.ROWS : DatabaseChange.DEFINITIONS);
    }

    /** What reads the time of day, or may do so, as a phrase. */
    static Optional<String> clock(BatchMember member) {
        return member.usedParameters().stream()
                .filter(name -> member.variants().dependsOn(name) == EarlyCode.Value.TIMED)
                .map(name -> "the parameter " + name)
                .findFirst()
                .or(() -> member.live().stream()
                        .filter(node -> earlyCode(member.texts(node).stream(), "today", "currentTimeMillis")
                                .anyMatch(EarlyCode::readsTimeOfDay))
                        .map(node -> "the variables of " + node.id())
                        .findFirst());
    }

    static boolean drawsFromSequence(BatchMember member) {
        return earlyCode(member.texts(), "sequence").anyMatch(EarlyCode::drawsFromSequence);
    }

    /** Only code that holds one of the words is parsed. */
    private static Stream<EarlyCode> earlyCode(Stream<NodeText> texts, String... words) {
        return texts.filter(text -> text.code().stream()
                        .flatMap(code -> Stream.concat(Stream.of(code.text()), code.rawTexts().stream()))
                        .anyMatch(code -> Stream.of(words).anyMatch(code::contains)))
                .flatMap(text -> BatchMember.script(text).stream())
                .map(EarlyCode::ofTransform);
    }
}
