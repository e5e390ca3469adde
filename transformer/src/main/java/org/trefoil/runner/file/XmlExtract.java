package org.trefoil.runner.file;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** XML_EXTRACT with plain mappings: attributes and child elements fill the fields of their names. */
public final class XmlExtract implements Component {
    private static final Set<String> KNOWN = Set.of("element", "outPort", "parentKey", "generatedKey");

    private record Mapping(
            int port,
            RowType type,
            List<Integer> parentKey,
            List<Integer> generatedKey,
            Map<String, Mapping> children) {}

    private final Setup setup;
    private final SourceUrls sources;
    private final Map<String, Mapping> roots;

    public XmlExtract(Setup setup) {
        this.setup = setup.ports(0, 0, 1, Setup.ANY);
        setup.outputs().forEach(AutoFill::refuse);
        if (!setup.attributes().flag("useNestedNodes", true)
                || !setup.attributes().flag("trim", true)) {
            throw new Refusal("an XML_EXTRACT without useNestedNodes or trim");
        }
        sources = new SourceUrls(setup, setup.attributes().url("sourceUri"));
        String text = setup.attributes()
                .raw("mapping")
                .orElseThrow(() -> new Refusal("an XML_EXTRACT without the attribute mapping"));
        roots = mappings(
                InputFiles.xml(
                        text.strip().getBytes(StandardCharsets.UTF_8),
                        setup.run().graph().file()),
                Optional.empty());
    }

    private Map<String, Mapping> mappings(XmlElement holder, Optional<Schema> parent) {
        Map<String, Mapping> all = new HashMap<>();
        for (XmlElement element : holder.children()) {
            String name = element.attribute("element").orElse("");
            String port = element.attribute("outPort").orElse("");
            if (!element.name().equals("Mapping")
                    || !KNOWN.containsAll(element.attributes().keySet())
                    || !port.matches("\\d{1,4}")
                    || !name.matches("[\\w.-]+")) {
                throw new Refusal("an XML mapping with other parts than element, outPort, parentKey and generatedKey");
            }
            Schema schema = setup.output(Integer.parseInt(port));
            List<Integer> from = positions(element, "parentKey", parent.orElse(schema));
            List<Integer> to = positions(element, "generatedKey", schema);
            if (from.size() != to.size() || (parent.isEmpty() && !from.isEmpty())) {
                throw new Refusal("an XML mapping whose keys do not pair with a parent's");
            }
            all.put(
                    name,
                    new Mapping(
                            Integer.parseInt(port),
                            new RowType(schema),
                            from,
                            to,
                            mappings(element, Optional.of(schema))));
        }
        return all;
    }

    private static List<Integer> positions(XmlElement mapping, String key, Schema schema) {
        return Keys.names(mapping.attribute(key).orElse(""), schema).stream()
                .map(schema::indexOf)
                .toList();
    }

    @Override
    public void run(Ports ports) throws IOException {
        for (SourceUrls.Source source : sources.resolve(ports)) {
            if (source.file() == null) {
                throw new Refusal("XML that is not in a file");
            }
            find(InputFiles.xml(source.file()), ports);
        }
    }

    private void find(XmlElement element, Ports ports) {
        Mapping mapping = roots.get(element.name());
        if (mapping == null) {
            element.children().forEach(child -> find(child, ports));
        } else {
            extract(element, mapping, new Object[0], ports);
        }
    }

    /** A child sees only the part of its parent that stands before it. */
    private void extract(XmlElement element, Mapping mapping, Object[] parent, Ports ports) {
        Object[] row = mapping.type().blank();
        Set<Integer> filled = new HashSet<>(mapping.generatedKey());
        for (int i = 0; i < mapping.generatedKey().size(); i++) {
            int field = mapping.generatedKey().get(i);
            row[field] = mapping.type().store(field, parent[mapping.parentKey().get(i)]);
        }
        BiConsumer<String, String> fill = (name, text) -> {
            int field = mapping.type().schema().indexOf(name);
            if (name.contains(":") || (field >= 0 && !filled.add(field))) {
                throw new Refusal("XML with a prefix or a second value for " + name);
            }
            if (field >= 0) {
                row[field] = mapping.type().parse(field, text.trim());
            }
        };
        element.attributes().forEach(fill);
        if (!element.text().isBlank()) {
            throw new Refusal("text directly inside the mapped element " + element.name());
        }
        for (XmlElement child : element.children()) {
            Mapping nested = mapping.children().get(child.name());
            if (nested != null) {
                extract(child, nested, row, ports);
            } else if (child.children().isEmpty() && child.attributes().isEmpty()) {
                fill.accept(child.name(), child.text());
            } else {
                throw new Refusal("the element " + child.name() + ", which has parts and no mapping");
            }
        }
        ports.write(mapping.port(), row);
    }
}
