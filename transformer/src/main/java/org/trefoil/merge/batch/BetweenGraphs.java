package org.trefoil.merge.batch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.NodeText;
import org.trefoil.component.Place;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.runtime.Attributes;

/**
 * What passes from the end of one graph to the start of the next. Phases cannot order these things, since the engine
 * does them before the first phase and after the last.
 */
final class BetweenGraphs {
    private static final Pattern LOOKS_BACK = Pattern.compile("\\.\\s*current\\s*\\(|currentValue");
    private static final Pattern IN_MEMORY = Pattern.compile("(?i):mem(ory)?:");

    private record Counter(Resource sequence, Object identity, Place file) {}

    private final WrittenFiles written = new WrittenFiles();
    private final Set<Path> madeFolders = new HashSet<>();
    private final List<String> unknownSql = new ArrayList<>();
    private final List<Counter> counters = new ArrayList<>();
    private final Set<Resource> late = Collections.newSetFromMap(new IdentityHashMap<>());
    private DatabaseChange databaseChange = DatabaseChange.ROWS;
    private Optional<String> whyClosed = Optional.empty();

    /** The lookup tables whose files an earlier graph may write, and which must be filled in a phase. */
    Set<Resource> lateLookups() {
        return late;
    }

    /** Why {@code member} must start after the graphs so far have ended, as a sentence. */
    Optional<String> obstacle(BatchMember member) {
        return whyClosed
                .or(() -> whyAlone(member))
                .or(() -> linkedFile(member)
                        .map(url -> member.url() + " is set up from " + url + ", which an earlier graph writes."))
                .or(() -> EarlyReads.files(member)
                        .filter(file -> written.mayReach(member, file.url())
                                || member.folder(file.url())
                                        .filter(madeFolders::contains)
                                        .isPresent())
                        .findFirst()
                        .map(file -> member.url() + " opens " + file.what()
                                + " before its first phase, and an earlier graph may write there."))
                .or(() -> EarlyReads.requests(member)
                        .filter(request -> databaseChange.exceeds(request.bears()))
                        .findFirst()
                        .map(request -> member.url() + " asks a database about " + request.what()
                                + " before its first phase, and an earlier graph may change the answer."))
                .or(() -> EarlyReads.clock(member)
                        .map(what -> member.url() + " computes " + what
                                + " when it starts, and the result may depend on when that is."))
                .or(() -> lookupsToRefill(member).stream()
                        .filter(table -> !canFillLater(table))
                        .findFirst()
                        .map(table -> member.url() + " loads the lookup table " + table.id()
                                + " from a file that an earlier graph may write."))
                .or(() -> counters(member).stream()
                        .filter(own -> counters.stream().anyMatch(earlier -> interferes(earlier, own, member)))
                        .findFirst()
                        .map(own -> member.url() + " continues a sequence's file"
                                + " in a way that needs the earlier graph to have closed it."));
    }

    void add(BatchMember member) {
        late.addAll(lookupsToRefill(member));
        counters(member).stream()
                .filter(own -> counters.stream()
                        .noneMatch(earlier -> earlier.identity().equals(own.identity())))
                .toList()
                .forEach(counters::add);
        written.add(member);
        for (Node node : member.live()) {
            member.madeFolders(node).forEach(madeFolders::add);
            if (member.effects(node).unknown().isPresent()) {
                DatabaseChange.statements(member, node).forEach(unknownSql::add);
            }
        }
        databaseChange = Collections.max(List.of(databaseChange, DatabaseChange.by(member)));
        whyClosed = whyAlone(member).or(() -> whyLast(member));
    }

    /** Why nothing may run before or after it in one graph. */
    private static Optional<String> whyAlone(BatchMember member) {
        if (member.live().stream().anyMatch(node -> node.raw(Attributes.UNIT).isPresent())) {
            return Optional.of("An incremental graph commits its state when it ends, so it runs by itself.");
        }
        return member.live().stream()
                .filter(node -> !runsOnlySql(member, node))
                .flatMap(node -> member
                        .effects(node)
                        .unknown()
                        .map(
                                reason -> node.id() + " in " + member.url() + " " + reason
                                        + ". It may read or change what the engine needs before the first phase, so its graph runs by itself.")
                        .stream())
                .findFirst();
    }

    private static boolean runsOnlySql(BatchMember member, Node node) {
        return Set.of("DB_INPUT_TABLE", "DB_OUTPUT_TABLE", "DB_EXECUTE", "DBJOIN")
                        .contains(node.type())
                && member.texts(node).stream()
                        .allMatch(text -> text.kind() == NodeText.Kind.PLAIN || text.kind() == NodeText.Kind.SCRIPT);
    }

    /** Why its work is not finished until the run ends, so that a later graph would miss it, or undo it by failing. */
    private static Optional<String> whyLast(BatchMember member) {
        if (holdsDatabase(member)) {
            return Optional.of(member.url() + " holds its database until it ends.");
        }
        return member.live().stream()
                .filter(node -> node.raw("incrementalFile").isPresent())
                .findFirst()
                .map(node -> member.url() + " stores how far " + node.id() + " has read only when it ends.");
    }

    private Optional<String> linkedFile(BatchMember member) {
        return written.firstReached(member, member.linkedFiles(), write -> write.kind() == Place.Kind.FILE)
                .or(() -> member.linkedFiles().stream()
                        .filter(file ->
                                unknownSql.stream().anyMatch(sql -> sql.contains(String.valueOf(file.getFileName()))))
                        .findFirst()
                        .map(member.graph().project()::url));
    }

    private List<Resource> lookupsToRefill(BatchMember member) {
        return member.graph().resources().stream()
                .filter(EarlyReads::isTableInMemory)
                .filter(table -> table.resolved("fileURL").isPresent()
                        && written.mayReach(member, table.raw("fileURL").orElseThrow()))
                .toList();
    }

    private static boolean canFillLater(Resource table) {
        return table.file().isEmpty() && table.element().attribute("fileURL").isPresent();
    }

    private static List<Counter> counters(BatchMember member) {
        EffectFinder finder = new EffectFinder(member.graph());
        return member.graph().resources().stream()
                .filter(Declaration::isPersistentSequence)
                .flatMap(sequence -> finder.places(sequence.raw("fileURL").orElseThrow()).stream()
                        .map(file -> new Counter(sequence, Declaration.identity(sequence, member.variants()), file)))
                .toList();
    }

    /** A sequence takes numbers from its file in blocks, and returns the unused ones when its graph ends. */
    private static boolean interferes(Counter earlier, Counter own, BatchMember member) {
        if (!earlier.file().mayOverlap(own.file())) {
            return false;
        }
        boolean becomeOne = earlier.identity().equals(own.identity())
                && member.declarations().stream()
                        .filter(declaration ->
                                declaration.element().equals(own.sequence().element()))
                        .flatMap(declaration -> declaration.names().stream())
                        .noneMatch(member.pinned()::contains);
        boolean inBlocks = Stream.of(earlier, own)
                .anyMatch(each -> !each.sequence().raw("cached").orElse("1").matches("[01]"));
        return (inBlocks && !becomeOne)
                || EarlyReads.drawsFromSequence(member)
                || member.texts()
                        .anyMatch(text -> LOOKS_BACK.matcher(text.raw()).find());
    }

    private static boolean holdsDatabase(BatchMember member) {
        return member.graph().resources(Resource.Kind.CONNECTION).stream()
                        .anyMatch(connection -> !connection.flag("threadSafeConnection", true)
                                || IN_MEMORY
                                        .matcher(connection.resolved("dbURL").orElse(""))
                                        .find())
                || member.live().stream()
                        .anyMatch(node ->
                                node.resolved("inTransaction").orElse("").equalsIgnoreCase("never_commit")
                                        || node.resolved("commit").orElse("").equals(String.valueOf(Integer.MAX_VALUE))
                                        || (node.type().startsWith("DB") && !node.flag("autoCommit", true)));
    }
}
