package org.trefoil.merge.batch;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that the graphs of one output cannot give up, and what they mean by them. */
final class ReservedNames {
    /**
     * What a graph means by a name.
     *
     * @param file the parameter file that defines it
     */
    private record Claim(Object meaning, Optional<Path> file, boolean pinned) {
        /** A definition in a file that a graph does not use must only not hide another. */
        boolean clashes(Claim other) {
            boolean unused = file.isPresent() && !(pinned && other.pinned);
            return (pinned || other.pinned) && !(file.equals(other.file) && (unused || meaning.equals(other.meaning)));
        }
    }

    /** By name, a graph for each of its meanings. */
    private final Map<GlobalName, Map<Claim, BatchMember>> claims = new HashMap<>();

    /** Why {@code member} cannot join the graphs so far, as a sentence. */
    Optional<String> clash(BatchMember member) {
        return claimsOf(member).entrySet().stream()
                .flatMap(own -> claims.getOrDefault(own.getKey(), Map.of()).entrySet().stream()
                        .filter(other -> other.getKey().clashes(own.getValue()))
                        .map(other -> sentence(own.getKey(), other.getValue(), member)))
                .findFirst();
    }

    private static String sentence(GlobalName name, BatchMember rival, BatchMember member) {
        String files = Stream.of(rival, member)
                .flatMap(each -> file(each, name).map(each.graph().project()::url).stream())
                .distinct()
                .collect(Collectors.joining(" or "));
        return "The " + name + " means one thing in " + rival.url() + " and another in " + member.url()
                + (files.isEmpty()
                        ? ", and is used where Trefoil cannot rename it."
                        : ". Trefoil cannot rename it in " + files + ", and copies nothing out of a parameter file.");
    }

    void add(BatchMember member) {
        claimsOf(member)
                .forEach((name, claim) -> claims.computeIfAbsent(name, unused -> new LinkedHashMap<>())
                        .putIfAbsent(claim, member));
    }

    private static Optional<Path> file(BatchMember member, GlobalName name) {
        return member.variants().file(name.text()).filter(file -> name.kind() == GlobalName.Kind.PARAMETER);
    }

    /** To all its parameters, and to the other names that are pinned. */
    private static Map<GlobalName, Claim> claimsOf(BatchMember member) {
        Map<GlobalName, Claim> own =
                new TreeMap<>(Comparator.comparing(GlobalName::kind).thenComparing(GlobalName::text));
        Stream.concat(
                        member.pinned().stream(),
                        member.graph().parameters().declared().keySet().stream().map(GlobalName::parameter))
                .forEach(name -> own.put(
                        name,
                        new Claim(
                                name.kind() == GlobalName.Kind.PARAMETER
                                        ? member.variants().of(name.text())
                                        : member,
                                file(member, name),
                                member.pinned().contains(name))));
        for (Declaration declaration : member.declarations()) {
            declaration
                    .names()
                    .forEach(name -> own.replace(name, new Claim(member.claim(declaration), Optional.empty(), true)));
        }
        return own;
    }
}
