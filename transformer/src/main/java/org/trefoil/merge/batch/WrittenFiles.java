package org.trefoil.merge.batch;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.Place;

/** The files that some graphs write, but for those of their sequences. */
final class WrittenFiles {
    private final Map<Optional<String>, Set<Place>> byName = new HashMap<>();

    void add(BatchMember member) {
        EffectFinder finder = new EffectFinder(member.graph());
        Set<Place> counters = member.graph().resources().stream()
                .filter(Declaration::isPersistentSequence)
                .flatMap(sequence -> finder.places(sequence.raw("fileURL").orElseThrow()).stream())
                .collect(Collectors.toSet());
        member.live().stream()
                .flatMap(node -> member.effects(node).writes().stream())
                .filter(place -> place.kind() == Place.Kind.FILE || place.kind() == Place.Kind.EVERYTHING)
                .filter(place -> !counters.contains(place))
                .forEach(place -> byName.computeIfAbsent(place.fixedName(), name -> new HashSet<>())
                        .add(place));
    }

    /** Whether a write may reach a raw URL of {@code member}, under any parameters. */
    boolean mayReach(BatchMember member, String url) {
        return reach(new EffectFinder(member.graph()).places(url), Place::mayOverlap);
    }

    /** The first of the files that one of the {@code counted} writes reaches under today's parameters, as a URL. */
    Optional<String> firstReached(BatchMember member, Collection<Path> files, Predicate<Place> counted) {
        EffectFinder finder = new EffectFinder(member.graph());
        return files.stream()
                .map(member.graph().project()::url)
                .filter(url -> reach(finder.places(url), (file, write) -> counted.test(write) && file.overlaps(write)))
                .findFirst();
    }

    private boolean reach(List<Place> places, BiPredicate<Place, Place> same) {
        return places.stream()
                .filter(place -> place.kind() != Place.Kind.DICTIONARY)
                .anyMatch(place -> (place.fixedName().isPresent()
                                ? Stream.of(place.fixedName(), Optional.<String>empty())
                                : byName.keySet().stream())
                        .flatMap(name -> byName.getOrDefault(name, Set.of()).stream())
                        .anyMatch(write -> same.test(place, write)));
    }
}
