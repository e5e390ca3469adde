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
import org.trefoil.document.build.UniqueNames;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.merge.batch.GlobalName.Kind;
import org.trefoil.merge.result.Renamed;

/** Gives the graphs of one output names that do not clash. A name changes only if it is taken. */
final class Naming {
    private final Map<Kind, UniqueNames> taken = new EnumMap<>(Kind.class);
    private final Map<BatchMember, Map<GlobalName, String>> names = new LinkedHashMap<>();
    private final Map<BatchMember, NameTranslation> translations = new HashMap<>();
    private final Map<Object, List<String>> standIns = new HashMap<>();
    private final Map<BatchMember, List<Declaration>> owned = new HashMap<>();
    private final ParameterNaming parameters;

    Naming(List<BatchMember> members) {
        for (BatchMember member : members) {
            names.put(member, new HashMap<>());
            owned.put(member, new ArrayList<>());
            member.pinned().forEach(name -> taken(name.kind()).reserve(name.text()));
        }
        parameters = new ParameterNaming(members, taken(Kind.PARAMETER), this::namesOf);
        for (boolean pinned : List.of(true, false)) {
            for (BatchMember member : members) {
                member.declarations().stream()
                        .filter(declaration ->
                                declaration.names().stream().anyMatch(member.pinned()::contains) == pinned)
                        .forEach(declaration -> declare(member, declaration));
            }
        }
        for (BatchMember member : members) {
            member.graph()
                    .writtenNodes()
                    .forEach(node ->
                            namesOf(member).put(GlobalName.id(node.id()), choose(member, GlobalName.id(node.id()))));
            translations.put(member, new NameTranslation(member, namesOf(member)));
        }
    }

    private UniqueNames taken(Kind kind) {
        return taken.computeIfAbsent(kind, unused -> new UniqueNames());
    }

    private Map<GlobalName, String> namesOf(BatchMember member) {
        return requireNonNull(names.get(member));
    }

    private void declare(BatchMember member, Declaration declaration) {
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
    private String choose(BatchMember member, GlobalName name) {
        String earlier = namesOf(member).get(name);
        if (earlier != null) {
            return earlier;
        }
        return member.pinned().contains(name) ? name.text() : free(member, name);
    }

    private String free(BatchMember member, GlobalName name) {
        UniqueNames space = taken(name.kind());
        return space.reserve(name.text()) ? name.text() : space.fresh(member.stem() + "_" + name.text());
    }

    /** An id for something that no code names, such as an edge or a note. */
    String freeId(BatchMember member, String wanted) {
        return free(member, GlobalName.id(wanted));
    }

    NameTranslation translation(BatchMember member) {
        return requireNonNull(translations.get(member));
    }

    /** The metadata and resources that this graph is the first to need. */
    List<XmlElement> declarations(BatchMember member) {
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
