package org.trefoil.merge.batch;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.trefoil.emit.WatchedFile;

/**
 * What a merged graph relies on in the files that it links. Code and records must stay whole. In files of parameters and
 * connections, values are free to change, and are never digested, since they may be secret.
 */
final class WatchedLinks {
    private static final String COMPUTED_OR_LINKED = "dynamicValue[\\s\\S]*?</attr>|fileURL\\s*=\\s*[\"'][^\"']*";
    private static final String HOLDS_DATABASE = "threadSafeConnection.*|(?i::mem(?:ory)?:)";

    private final List<BatchMember> members;
    private final Function<BatchMember, NameTranslation> translations;

    /** A file that came to name one of these would meet another value, or none, in the merged graph. */
    private final NavigableSet<String> ownParameters = new TreeSet<>();

    private final NavigableSet<String> usedParameters = new TreeSet<>();
    private final Map<Path, Integer> linkers = new HashMap<>();
    private final boolean sameParameterFiles;

    WatchedLinks(List<BatchMember> members, Function<BatchMember, NameTranslation> translations) {
        this.members = members;
        this.translations = translations;
        for (BatchMember member : members) {
            member.graph().parameters().declared().keySet().stream()
                    .filter(name -> member.variants().declaration(name).isPresent()
                            && member.variants().file(name).isEmpty())
                    .forEach(ownParameters::add);
            usedParameters.addAll(member.usedParameters());
            member.pinned().stream()
                    .filter(name -> name.kind() == GlobalName.Kind.PARAMETER)
                    .forEach(name -> usedParameters.add(name.text()));
            member.links().parameters().forEach(file -> linkers.merge(file, 1, Integer::sum));
        }
        sameParameterFiles = members.stream()
                        .map(member -> member.links().parameters())
                        .distinct()
                        .count()
                == 1;
    }

    List<WatchedFile> all() {
        Map<String, WatchedFile> byUrl = new LinkedHashMap<>();
        for (BatchMember member : members) {
            LinkedFiles links = member.links();
            links.definitions().forEach(file -> add(member, file, Optional::empty, byUrl));
            if (members.size() > 1) {
                links.parameters().forEach(file -> add(member, file, () -> excerpt(ofParameters(file)), byUrl));
                links.connections().forEach(file -> add(member, file, () -> excerpt(HOLDS_DATABASE), byUrl));
            }
        }
        return List.copyOf(byUrl.values());
    }

    /** Those that even a graph needs in which nothing is shared or moved. */
    List<WatchedFile> subgraphs() {
        Map<String, WatchedFile> byUrl = new LinkedHashMap<>();
        members.forEach(
                member -> member.links().subgraphs().forEach(file -> add(member, file, Optional::empty, byUrl)));
        return List.copyOf(byUrl.values());
    }

    private void add(
            BatchMember member, Path file, Supplier<Optional<String>> excerpt, Map<String, WatchedFile> byUrl) {
        for (String raw : member.links().urls(file)) {
            byUrl.computeIfAbsent(
                    translations.apply(member).references(raw), url -> new WatchedFile(url, file, excerpt.get()));
        }
    }

    /** Where graphs link different files, a definition that comes or goes could reach the wrong graph. */
    private String ofParameters(Path file) {
        boolean linkedByAll = linkers.getOrDefault(file, 0) == members.size();
        if (sameParameterFiles || (linkedByAll && usedParameters.isEmpty())) {
            return COMPUTED_OR_LINKED;
        }
        String names = linkedByAll ? anyOf(usedParameters) : "\\w+";
        return COMPUTED_OR_LINKED + (LinkedFiles.isXml(file) ? "|\\bname\\s*=\\s*[\"']" : "|(?m:^)[ \\t]*") + names;
    }

    private Optional<String> excerpt(String regex) {
        return Optional.of(ownParameters.isEmpty() ? regex : regex + "|\\b" + anyOf(ownParameters));
    }

    private static String anyOf(NavigableSet<String> names) {
        return names.stream().filter(name -> name.matches("\\w+")).collect(Collectors.joining("|", "(?:", ")\\b"));
    }
}
