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
record Declaration(List<GlobalName> names, Object identity, XmlElement element, Optional<XmlElement> record) {
    static List<Declaration> of(Graph graph, ParameterVariants variants) {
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

    private static Declaration of(Metadata metadata, Graph graph, ParameterVariants variants) {
        List<GlobalName> names = new ArrayList<>(List.of(GlobalName.id(metadata.id())));
        metadata.record()
                .flatMap(record -> record.attribute("name"))
                .ifPresent(name -> names.add(new GlobalName(
                        GlobalName.Kind.RECORD, graph.parameters().resolve(name))));
        Object identity = metadata.record()
                .<Object>map(record ->
                        variants.qualify(metadata.element().attribute("fileURL").orElse("") + CanonicalXml.of(record)))
                .orElseGet(Object::new);
        return new Declaration(names, identity, metadata.element(), metadata.record());
    }

    private static List<GlobalName> names(Resource resource) {
        GlobalName id = GlobalName.id(resource.id());
        return switch (resource.kind()) {
            case CONNECTION -> List.of(id);
            case LOOKUP_TABLE -> List.of(id, new GlobalName(GlobalName.Kind.LOOKUP, resource.name()));
            case SEQUENCE -> List.of(id, new GlobalName(GlobalName.Kind.SEQUENCE, resource.name()));
            case DICTIONARY_ENTRY -> List.of(new GlobalName(GlobalName.Kind.ENTRY, resource.id()));
        };
    }

    /** What lives in memory starts afresh in each graph, and so equals nothing else. */
    static Object identity(Resource resource, ParameterVariants variants) {
        Map<String, String> definition = new TreeMap<>(resource.attributes());
        definition.keySet().removeAll(Set.of("id", "name", "cached"));
        boolean outside = resource.kind() == Resource.Kind.CONNECTION
                ? resource.flag("threadSafeConnection", true)
                : isPersistentSequence(resource);
        return outside
                ? variants.qualify(
                        CanonicalXml.of(XmlElement.of(resource.kind().name()).withAttributes(definition)))
                : new Object();
    }

    static boolean isPersistentSequence(Resource resource) {
        return resource.kind() == Resource.Kind.SEQUENCE
                && resource.raw("fileURL").isPresent();
    }
}
