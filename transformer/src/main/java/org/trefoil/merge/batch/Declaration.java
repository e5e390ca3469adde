package org.trefoil.merge.batch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.trefoil.document.Graph;
import org.trefoil.document.Metadata;
import org.trefoil.document.Resource;
import org.trefoil.document.xml.XmlElement;

/**
 * A metadata element or a resource.
 *
 * @param names its id and the name by which code refers to it, as far as it has them
 * @param identity equal for declarations, of any graphs, that one can stand for
 * @param element as written
 * @param record a metadata element's record, here or in a linked file
 */
record Declaration(List<Name> names, Object identity, XmlElement element, Optional<XmlElement> record) {
    static List<Declaration> of(Graph graph, Variants variants) {
        List<Declaration> all = new ArrayList<>();
        graph.metadata().values().forEach(metadata -> all.add(of(metadata, graph, variants)));
        Map<Object, Integer> seen = new HashMap<>();
        for (Resource resource : graph.resources()) {
            Object identity = identity(resource, variants);
            all.add(new Declaration(
                    names(resource),
                    List.of(identity, seen.merge(identity, 1, Integer::sum)),
                    resource.element(),
                    Optional.empty()));
        }
        return all;
    }

    private static Declaration of(Metadata metadata, Graph graph, Variants variants) {
        List<Name> names = new ArrayList<>(List.of(Name.id(metadata.id())));
        metadata.record()
                .flatMap(record -> record.attribute("name"))
                .ifPresent(name ->
                        names.add(new Name(Name.Kind.RECORD, graph.parameters().resolve(name))));
        Object identity = metadata.record()
                .<Object>map(record ->
                        variants.qualify(metadata.element().attribute("fileURL").orElse("") + XmlText.of(record)))
                .orElseGet(Object::new);
        return new Declaration(names, identity, metadata.element(), metadata.record());
    }

    private static List<Name> names(Resource resource) {
        Name id = Name.id(resource.id());
        return switch (resource.kind()) {
            case CONNECTION -> List.of(id);
            case LOOKUP_TABLE -> List.of(id, new Name(Name.Kind.LOOKUP, resource.name()));
            case SEQUENCE -> List.of(id, new Name(Name.Kind.SEQUENCE, resource.name()));
            case DICTIONARY_ENTRY -> List.of(new Name(Name.Kind.ENTRY, resource.id()));
        };
    }

    /** What lives in memory starts afresh in each graph, and so equals nothing else. */
    static Object identity(Resource resource, Variants variants) {
        Map<String, String> definition = new TreeMap<>(resource.attributes());
        definition.keySet().removeAll(Set.of("id", "name", "cached"));
        boolean outside = resource.kind() == Resource.Kind.CONNECTION
                ? resource.flag("threadSafeConnection", true)
                : isPersistentSequence(resource);
        return outside
                ? variants.qualify(
                        XmlText.of(XmlElement.of(resource.kind().name()).withAttributes(definition)))
                : new Object();
    }

    static boolean isPersistentSequence(Resource resource) {
        return resource.kind() == Resource.Kind.SEQUENCE
                && resource.raw("fileURL").isPresent();
    }
}
