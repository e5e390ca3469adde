package org.trefoil.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.trefoil.plan.Provenance;
import org.trefoil.report.GraphView.NodeView;
import org.trefoil.report.GraphView.Rule;

/** The part of a page that shows the graphs side by side, and the details of the chosen node. */
final class GraphPanels {
    private static final int NARROWEST = 400;
    private static final int WIDEST = 1600;

    private final Html page;
    private final GraphReport report;

    /** By {@code FILE:ID}, and for the first original also by id. */
    private final Map<String, String> keys = new HashMap<>();

    GraphPanels(Html page, GraphReport report) {
        this.page = page;
        this.report = report;
        for (GraphView graph : report.before()) {
            graph.nodes().forEach(node -> keys.putIfAbsent(node.id(), key(graph, node.id())));
        }
    }

    private String key(GraphView graph, String id) {
        return keys.computeIfAbsent(graph.file() + ":" + id, unknown -> "n" + keys.size());
    }

    void write() {
        tools();
        page.add("<div class=\"board\">\n");
        side("Before", report.before());
        side("After", report.after());
        page.add(
                "</div><aside aria-live=\"polite\"><section><p>Choose a node, by a click or with Tab and Enter, to see its"
                        + " origin, rule and reason.</p></section>\n");
        report.before().forEach(this::details);
        report.after().forEach(this::details);
        page.add("</aside>\n");
    }

    private void tools() {
        page.add("""
                <div class="tools"><input id="find" type="search" placeholder="Find a node" aria-label="Find a node">
                <button id="in" aria-label="Zoom in">+</button><button id="out" aria-label="Zoom out">&minus;</button>
                <button id="fit">Fit</button>
                <svg width="0" height="0"><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8"
                 markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z" fill="#566275"/></marker></svg>
                """);
        for (Provenance.Role role : Provenance.Role.values()) {
            page.add(
                    "<span><svg class=\"{}\" viewBox=\"-3 -3 50 26\" width=\"50\" height=\"26\">", English.lower(role));
            SvgDrawing.shape(page, role, 44, 20);
            page.add("</svg> {}</span>\n", meaning(role));
        }
        page.add("</div>\n");
    }

    private static String meaning(Provenance.Role role) {
        return switch (role) {
            case UNTOUCHED -> "untouched";
            case DELTA -> "delta: works on changes or raw bytes";
            case STATE -> "state: kept between runs";
            case SHARED -> "shared: stands for several steps";
        };
    }

    private void side(String title, List<GraphView> graphs) {
        if (graphs.isEmpty()) {
            return;
        }
        List<SvgDrawing> drawings = graphs.stream().map(SvgDrawing::new).toList();
        int width = drawings.stream().mapToInt(SvgDrawing::width).reduce(NARROWEST, Math::max);
        page.add(
                "<section class=\"side\" style=\"flex-grow:{}\"><h2>{}</h2><div class=\"canvas\">\n",
                Math.min(width, WIDEST),
                title);
        for (int i = 0; i < graphs.size(); i++) {
            GraphView graph = graphs.get(i);
            page.add("<h3>{}</h3>\n", graph.file());
            drawings.get(i)
                    .draw(
                            page,
                            id -> key(graph, id),
                            node -> node.origins().stream()
                                    .map(keys::get)
                                    .filter(Objects::nonNull)
                                    .collect(Collectors.joining(" ")));
        }
        page.add("</div></section>\n");
    }

    private void details(GraphView graph) {
        Map<String, Rule> rules = new HashMap<>();
        graph.rules().forEach(rule -> rule.node().ifPresent(id -> rules.put(id, rule)));
        for (NodeView node : graph.nodes()) {
            page.add("<section hidden data-key=\"{}\"><h3>{}</h3><dl>", key(graph, node.id()), node.name());
            term("Node", node.id() + ", " + node.type() + ", phase " + node.phase());
            term("Role", meaning(node.role()));
            term("Origin", String.join(", ", node.origins()));
            term("Rule", node.rewrite());
            term("Reason", node.reason());
            Optional.ofNullable(rules.get(node.id())).ifPresent(rule -> {
                page.add("<div><dt>Algebra</dt><dd><code>{}</code></dd></div>", rule.formula());
                term("Facts", PlanAsRules.facts(rule));
                term("Notes", String.join(" ", rule.notes()));
            });
            page.add("</dl></section>\n");
        }
    }

    private void term(String term, String text) {
        if (!text.isEmpty()) {
            page.add("<div><dt>{}</dt><dd>{}</dd></div>", term, text);
        }
    }
}
