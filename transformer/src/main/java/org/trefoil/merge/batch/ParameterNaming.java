package org.trefoil.merge.batch;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.trefoil.document.FollowingParameter;
import org.trefoil.document.GraphDocument;
import org.trefoil.document.Parameter;
import org.trefoil.document.build.UniqueNames;
import org.trefoil.document.xml.XmlElement;

/**
 * Keeps parameters apart, and still parameters. One that all graphs define alike stays. Otherwise each definition gets
 * a name of its own, and follows a value that the caller gives for the old name. A secret cannot follow, since its value
 * would have to pass through code. Those of parameter files stay there.
 */
final class ParameterNaming {
    private static final List<String> FOR_CALLERS = List.of("public", "required");

    private final List<BatchMember> members;
    private final UniqueNames taken;
    /** By name and variant, the graphs that define it so. */
    private final Map<String, Map<Integer, List<BatchMember>>> holders = new LinkedHashMap<>();

    private final Set<String> leaders = new HashSet<>();

    ParameterNaming(
            List<BatchMember> members, UniqueNames taken, Function<BatchMember, Map<GlobalName, String>> names) {
        this.members = members;
        this.taken = taken;
        for (BatchMember member : members) {
            for (String name : member.graph().parameters().declared().keySet()) {
                taken.reserve(name);
                if (member.variants().declaration(name).isPresent()
                        && member.variants().file(name).isEmpty()) {
                    holders.computeIfAbsent(name, unused -> new LinkedHashMap<>())
                            .computeIfAbsent(member.variants().of(name), unused -> new ArrayList<>())
                            .add(member);
                }
            }
        }
        holders.forEach((name, variants) -> {
            if (variants.size() > 1) {
                boolean secret =
                        variants.values().stream().anyMatch(group -> ParameterVariants.isSecure(written(group, name)));
                if (!secret) {
                    leaders.add(name);
                }
                variants.values().stream().skip(secret ? 1 : 0).forEach(group -> {
                    String own = taken.fresh(group.get(0).stem() + "_" + name);
                    group.forEach(member -> names.apply(member).put(GlobalName.parameter(name), own));
                });
            }
        });
    }

    private static XmlElement written(List<BatchMember> group, String name) {
        return group.get(0).variants().declaration(name).orElseThrow();
    }

    boolean leads(String name) {
        return leaders.contains(name);
    }

    /** The first definition of a name wins, so the links to files come last. */
    List<XmlElement> declarations(Function<BatchMember, NameTranslation> translations) {
        if (members.size() == 1) {
            return asWritten(members.get(0).graph().document());
        }
        List<XmlElement> all = new ArrayList<>();
        holders.forEach((name, variants) -> {
            if (leads(name)) {
                all.add(leader(name, variants.values()));
            }
            for (List<BatchMember> group : variants.values()) {
                NameTranslation translation = translations.apply(group.get(0));
                String own = translation.of(GlobalName.parameter(name));
                XmlElement declaration = written(group, name).mapValues(translation::references);
                if (leads(name)) {
                    String fallback = taken.fresh(own + "_default");
                    Map<String, String> attributes = new LinkedHashMap<>(declaration.attributes());
                    attributes.keySet().removeAll(FOR_CALLERS);
                    all.add(declaration.withAttributes(attributes).with("name", fallback));
                    all.add(new FollowingParameter(name, fallback).declaration(own));
                } else {
                    all.add(declaration.with("name", own));
                }
            }
        });
        members.stream()
                .flatMap(member -> BatchMember.parameterLinks(member.graph()).stream())
                .distinct()
                .forEach(link -> all.add(XmlElement.of("GraphParameterFile").with("fileURL", link)));
        return all;
    }

    private static List<XmlElement> asWritten(GraphDocument document) {
        return Stream.of(document.root(), document.global())
                .flatMap(parent -> parent.children().stream())
                .filter(child -> child.name().equals("Property") || child.name().equals("GraphParameters"))
                .toList();
    }

    /** Callers see it, and must give it, if any graph says so. */
    private static XmlElement leader(String name, Collection<List<BatchMember>> groups) {
        XmlElement leader = Parameter.of(name, FollowingParameter.UNSET).declaration();
        for (String key : FOR_CALLERS) {
            if (groups.stream()
                    .anyMatch(group -> written(group, name).attribute(key).equals(Optional.of("true")))) {
                leader = leader.with(key, "true");
            }
        }
        return leader;
    }
}
