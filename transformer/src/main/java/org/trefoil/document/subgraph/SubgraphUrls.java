package org.trefoil.document.subgraph;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.trefoil.document.Graph;
import org.trefoil.document.Parameters;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.document.xml.XmlElement;

/** How a graph names the subgraphs that it calls at any depth. Expanding has removed their nodes. */
public final class SubgraphUrls {
    private static final String PASSED = "__";

    private SubgraphUrls() {}

    public static boolean isSubgraph(Path file) {
        return file.toString().endsWith(".sgrf");
    }

    /** Raw. Where a call passes a value for a parameter in one, it also stands with that value. */
    public static List<String> of(Graph graph) {
        List<Path> called =
                graph.files().stream().filter(SubgraphUrls::isSubgraph).toList();
        if (called.isEmpty()) {
            return List.of();
        }
        List<Map<String, String>> calls = Stream.concat(Stream.of(graph.file()), called.stream())
                .flatMap(file -> InputFiles.xml(file).descendants("Node").stream())
                .map(XmlElement::properties)
                .filter(node -> Subgraphs.TYPE.equals(node.get("type")))
                .toList();
        Map<String, Set<String>> passed = new HashMap<>();
        calls.forEach(call -> call.forEach((key, raw) -> {
            if (key.startsWith(PASSED)) {
                passed.computeIfAbsent(key.substring(PASSED.length()), name -> new TreeSet<>())
                        .add(raw);
            }
        }));
        Set<String> urls = new LinkedHashSet<>();
        calls.forEach(call -> add(call.getOrDefault("jobURL", ""), passed, urls));
        return List.copyOf(urls);
    }

    private static void add(String url, Map<String, Set<String>> passed, Set<String> urls) {
        if (urls.add(url)) {
            for (String name : Parameters.references(url)) {
                Map<String, Set<String>> others = new HashMap<>(passed);
                Objects.requireNonNullElse(others.remove(name), Set.<String>of())
                        .forEach(raw -> add(url.replace("${" + name + "}", raw), others, urls));
            }
        }
    }
}
