package org.trefoil.document.subgraph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.trefoil.document.Metadata;
import org.trefoil.document.Resource;
import org.trefoil.document.build.GlobalElement;
import org.trefoil.document.build.UniqueNames;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Schema;

/** Brings a subgraph's metadata and resources into its caller. An id or name changes only if it is in use there. */
final class GlobalImport {
    private final SubgraphCall call;
    private final GlobalElement globals;
    private final Map<Resource.Kind, UniqueNames> resourceNames;
    private final ParameterScope.Import parameters;
    private final SubgraphTexts texts;
    private final Map<String, String> ids = new HashMap<>();
    private final List<Metadata> metadata = new ArrayList<>();
    private final List<XmlElement> resources = new ArrayList<>();

    GlobalImport(
            SubgraphCall call,
            GlobalElement globals,
            Map<Resource.Kind, UniqueNames> resourceNames,
            ParameterScope.Import parameters) {
        this.call = call;
        this.globals = globals;
        this.resourceNames = resourceNames;
        this.parameters = parameters;
        this.texts = new SubgraphTexts(call);
        texts.linkedFiles()
                .forEach((file, raw) -> Unexpandable.unless(
                        parameters.translate(raw).equals(raw),
                        "its file " + call.caller().project().url(file) + " uses a parameter of the subgraph"));
        call.subgraph().resources().stream()
                .filter(resource -> resource.kind() != Resource.Kind.DICTIONARY_ENTRY)
                .forEach(resource -> ids.put(resource.id(), apart(resource.id(), globals.ids())));
        call.subgraph().metadata().values().forEach(this::addMetadata);
        call.subgraph().resources().forEach(this::addResource);
    }

    /** The name itself if it is free. Otherwise a new one, provided that no code refers to the old. */
    private String apart(String name, UniqueNames taken) {
        if (taken.reserve(name)) {
            return name;
        }
        Unexpandable.unless(
                !texts.mentions(name), "its code uses the name " + name + ", which means something else in the caller");
        return taken.fresh(call.node().id() + "_" + name);
    }

    private void addMetadata(Metadata own) {
        Optional<String> same =
                globals.findSame(own).map(Metadata::id).filter(id -> !texts.mentions(own.id()) || id.equals(own.id()));
        if (same.isPresent()
                && own.parameters().stream()
                        .allMatch(name -> parameters.newName(name).equals(name))) {
            ids.put(own.id(), same.get());
            return;
        }
        String id = apart(own.id(), globals.ids());
        ids.put(own.id(), id);
        XmlElement element = translate(own.element()).with("id", id);
        Optional<XmlElement> record = own.record().map(written -> {
            String name = call.subgraph()
                    .parameters()
                    .resolve(written.attribute("name").orElse(""));
            String newName = apart(name, globals.recordNames());
            XmlElement translated = written.mapValues(parameters::translate);
            return newName.equals(name) ? translated : translated.with("name", newName);
        });
        if (!record.equals(own.record())) {
            element = XmlElement.of("Metadata")
                    .with("id", id)
                    .withLines(record.stream().toList());
        }
        Set<String> used = own.parameters().stream().map(parameters::newName).collect(Collectors.toSet());
        Optional<Schema> schema = own.schema().filter(known -> record.equals(own.record()));
        metadata.add(new Metadata(id, schema, own.file(), used, element, record));
    }

    private void addResource(Resource resource) {
        boolean namedInCode = resource.kind() != Resource.Kind.CONNECTION;
        String name = namedInCode
                ? apart(resource.name(), requireNonNull(resourceNames.get(resource.kind())))
                : resource.name();
        XmlElement element = translate(resource.element());
        if (resource.kind() != Resource.Kind.DICTIONARY_ENTRY) {
            element = element.with("id", id(resource.id()));
        }
        if (!name.equals(resource.name())) {
            Unexpandable.unless(
                    resource.file().isEmpty(), "the name of its linked " + resource + " is in use in the caller");
            element = element.with("name", name);
        }
        resources.add(element);
    }

    private XmlElement translate(XmlElement element) {
        return element.mapValues(parameters::translate).withAttributes(translate(element.attributes()));
    }

    /** Raw attributes of the subgraph, as the caller must write them. */
    Map<String, String> translate(Map<String, String> attributes) {
        Map<String, String> translated = new LinkedHashMap<>(attributes);
        translated.replaceAll(
                (key, raw) -> parameters.translate(SubgraphTexts.ID_ATTRIBUTES.contains(key) ? id(raw) : raw));
        return translated;
    }

    /** The caller's id for a global element of the subgraph. */
    String id(String own) {
        return ids.getOrDefault(own, own);
    }

    void commit() {
        parameters.commit(globals);
        metadata.forEach(globals::add);
        resources.forEach(globals::add);
    }
}
