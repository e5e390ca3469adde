package org.trefoil.merge.batch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.trefoil.document.build.Names;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.merge.batch.Name.Kind;
import org.trefoil.merge.result.Renamed;

/** Gives the graphs of one output names that do not clash. A name changes only if it is taken. */
final class Naming {
    private final Map<Kind, Names> taken = new EnumMap<>(Kind.class);
    private final Map<Member, Map<Name, String>> names = new LinkedHashMap<>();
    private final Map<Member, Translation> translations = new HashMap<>();
    private final Map<Object, List<String>> standIns = new HashMap<>();
    private final Map<Member, List<Declaration>> owned = new HashMap<>();
    private final ParameterNaming parameters;

    Naming(List<Member> members) {
        for (Member member : members) {
            names.put(member, new HashMap<>());
            owned.put(member, new ArrayList<>());
            member.pinned().forEach(name -> taken(name.kind()).reserve(name.text()));
        }
        parameters = new ParameterNaming(members, taken(Kind.PARAMETER), this::namesOf);
        for (boolean pinned : List.of(true, false)) {
            for (Member member : members) {
                member.declarations().stream()
                        .filter(declaration ->
                                declaration.names().stream().anyMatch(member.pinned()::contains) == pinned)
                        .forEach(declaration -> declare(member, declaration));
            }
        }
        for (Member member : members) {
            member.graph()
                    .writtenNodes()
                    .forEach(node -> namesOf(member).put(Name.id(node.id()), choose(member, Name.id(node.id()))));
            translations.put(member, new Translation(member, namesOf(member)));
        }
    }

    private Names taken(Kind kind) {
        return taken.computeIfAbsent(kind, unused -> new Names());
    }

    private Map<Name, String> namesOf(Member member) {
        return requireNonNull(names.get(member));
    }

    private void declare(Member member, Declaration declaration) {
        List<String> chosen = standIns.get(member.claim(declaration));
        if (chosen == null) {
            chosen = declaration.names().stream()
                    .map(name -> choose(member, name))
                    .toList();
            standIns.put(member.claim(declaration), chosen);
            standIns.putIfAbsent(List.of(declaration.identity(), List.of()), chosen);
            requireNonNull(owned.get(member)).add(declaration);
        }
        for (int i = 0; i < chosen.size(); i++) {
            namesOf(member).putIfAbsent(declaration.names().get(i), chosen.get(i));
        }
    }

    /** A graph that uses a name twice goes on doing so. */
    private String choose(Member member, Name name) {
        String earlier = namesOf(member).get(name);
        if (earlier != null) {
            return earlier;
        }
        return member.pinned().contains(name) ? name.text() : free(member, name);
    }

    private String free(Member member, Name name) {
        Names space = taken(name.kind());
        return space.reserve(name.text()) ? name.text() : space.fresh(member.stem() + "_" + name.text());
    }

    /** An id for something that no code names, such as an edge or a note. */
    String freeId(Member member, String wanted) {
        return free(member, Name.id(wanted));
    }

    Translation translation(Member member) {
        return requireNonNull(translations.get(member));
    }

    /** The metadata and resources that this graph is the first to need. */
    List<XmlElement> declarations(Member member) {
        return requireNonNull(owned.get(member)).stream()
                .map(translation(member)::declaration)
                .map(element -> element.name().equals("Entry")
                                && element.attribute("id").isPresent()
                        ? element.with(
                                "id", freeId(member, element.attribute("id").orElseThrow()))
                        : element)
                .toList();
    }

    List<XmlElement> parameters() {
        return parameters.declarations(this::translation);
    }

    /** The names that callers may use and that have changed. */
    List<Renamed> renamed() {
        List<Renamed> all = new ArrayList<>();
        names.forEach((member, chosen) -> chosen.entrySet().stream()
                .filter(entry -> Set.of(Kind.PARAMETER, Kind.ENTRY)
                        .contains(entry.getKey().kind()))
                .filter(entry -> !entry.getValue().equals(entry.getKey().text()))
                .sorted(Comparator.comparing(entry -> entry.getKey().toString()))
                .forEach(entry -> all.add(new Renamed(
                        member.url(),
                        entry.getKey().kind().words(),
                        entry.getKey().text(),
                        entry.getValue(),
                        entry.getKey().kind() == Kind.PARAMETER
                                && parameters.leads(entry.getKey().text())))));
        return all;
    }
}
