package org.trefoil.merge.batch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.trefoil.component.NodeText;
import org.trefoil.document.Graph;
import org.trefoil.document.Parameter;
import org.trefoil.document.subgraph.SubgraphUrls;
import org.trefoil.document.xml.XmlElement;

/** Finds the declared parameters that a graph may use. Any word outside their declarations may name one. */
final class UsedParameters {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Set<String> WITHOUT_USES = Set.of("GraphParameters", "Property", "Note", "RichTextNote");

    private UsedParameters() {}

    /** @param pinned they count as used, since code that computes names pins them all */
    static SortedSet<String> of(Graph graph, Stream<NodeText> texts, Set<GlobalName> pinned) {
        Deque<String> open = new ArrayDeque<>(SubgraphUrls.of(graph));
        addValues(graph.document().root(), open);
        texts.flatMap(text -> text.code().stream()).forEach(code -> open.addAll(code.rawTexts()));
        graph.resources().forEach(resource -> open.addAll(resource.attributes().values()));
        graph.metadata().values().forEach(metadata -> metadata.record().ifPresent(record -> addValues(record, open)));
        pinned.stream().filter(name -> name.kind() == GlobalName.Kind.PARAMETER).forEach(name -> open.add(name.text()));

        SortedSet<String> used = new TreeSet<>();
        Map<String, Parameter> declared = graph.parameters().declared();
        Set<String> searched = new HashSet<>();
        while (!open.isEmpty() && used.size() < declared.size()) {
            String text = open.pop();
            if (searched.add(text)) {
                WORD.matcher(text).results().map(MatchResult::group).forEach(word -> {
                    Parameter parameter = declared.get(word);
                    if (parameter != null && used.add(word)) {
                        parameter.original().ifPresent(declaration -> addValues(declaration, open));
                    }
                });
            }
        }
        return used;
    }

    private static void addValues(XmlElement element, Deque<String> values) {
        if (!WITHOUT_USES.contains(element.name())) {
            values.addAll(element.attributes().values());
            values.add(element.text());
            element.children().forEach(child -> addValues(child, values));
        }
    }
}
