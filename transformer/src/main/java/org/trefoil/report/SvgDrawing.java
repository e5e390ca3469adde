package org.trefoil.report;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.trefoil.emit.LayeredLayout;
import org.trefoil.plan.Provenance;
import org.trefoil.report.GraphView.EdgeView;
import org.trefoil.report.GraphView.NodeView;

/** A graph as SVG. It flows downwards, which lets two stand side by side. Each role has a shape and a word. */
final class SvgDrawing {
    private static final int WIDTH = 176;
    private static final int HEIGHT = 52;
    private static final int MARGIN = 16;
    private static final int ROW = 3;
    private static final int CORNER = 12;
    private static final int LETTERS = 23;

    /** The layout's gaps are made for the Designer, and are drawn at half their size. */
    private static final int SHRINK = 2;

    private record Point(int x, int y) {}

    private final GraphView graph;
    private final Map<String, Point> corners = new HashMap<>();

    /** Nodes without edges stand in rows: above the flows if they run first, and else below. */
    SvgDrawing(GraphView graph) {
        this.graph = graph;
        Set<String> linked = new HashSet<>();
        graph.edges().forEach(edge -> linked.addAll(List.of(edge.from(), edge.to())));
        Map<Boolean, List<NodeView>> nodes =
                graph.nodes().stream().collect(Collectors.partitioningBy(node -> linked.contains(node.id())));
        List<NodeView> flowing = nodes.getOrDefault(true, List.of());
        List<NodeView> alone = nodes.getOrDefault(false, List.of());
        int firstPhase = flowing.stream().mapToInt(NodeView::phase).min().orElse(0);
        placeInRows(alone.stream().filter(node -> node.phase() < firstPhase).toList());
        placeInLayers(flowing);
        placeInRows(alone.stream().filter(node -> node.phase() >= firstPhase).toList());
    }

    private void placeInRows(List<NodeView> nodes) {
        int top = height();
        for (int i = 0; i < nodes.size(); i++) {
            corners.put(
                    nodes.get(i).id(),
                    new Point(MARGIN + i % ROW * (WIDTH + MARGIN), top + i / ROW * (HEIGHT + MARGIN)));
        }
    }

    private void placeInLayers(List<NodeView> nodes) {
        int top = height();
        LayeredLayout.place(
                        nodes.stream()
                                .map(node -> new LayeredLayout.Box(node.id(), HEIGHT * SHRINK, WIDTH * SHRINK))
                                .distinct()
                                .toList(),
                        graph.edges().stream()
                                .filter(edge -> !edge.from().equals(edge.to()))
                                .sorted(Comparator.comparingInt(EdgeView::fromPort)
                                        .thenComparingInt(EdgeView::toPort))
                                .map(edge -> new LayeredLayout.Link(edge.from(), edge.to()))
                                .toList())
                .forEach((id, box) -> corners.put(id, new Point(MARGIN + box.y() / SHRINK, top + box.x() / SHRINK)));
    }

    int width() {
        return corners.values().stream().mapToInt(at -> at.x() + WIDTH).max().orElse(0) + MARGIN;
    }

    private int height() {
        return corners.values().stream().mapToInt(at -> at.y() + HEIGHT).max().orElse(0) + MARGIN;
    }

    private Point corner(String id) {
        return requireNonNull(corners.get(id));
    }

    /**
     * @param keys by id, a word that is unique on the page
     * @param origins the keys of the nodes that one stems from, between blanks
     */
    void draw(Html page, UnaryOperator<String> keys, Function<NodeView, String> origins) {
        page.add("<svg viewBox=\"0 0 {} {}\" width=\"{}\" height=\"{}\">\n", width(), height(), width(), height());
        graph.edges().forEach(edge -> edge(page, edge, keys));
        for (NodeView node : graph.nodes()) {
            Point at = corner(node.id());
            page.add(
                    "<g class=\"node {}\" tabindex=\"0\" role=\"button\" data-key=\"{}\" data-origins=\"{}\"",
                    English.lower(node.role()),
                    keys.apply(node.id()),
                    origins.apply(node));
            page.add(" transform=\"translate({} {})\"><title>{} ({})</title>", at.x(), at.y(), node.name(), node.id());
            page.add(
                    "<rect class=\"ring\" x=\"-5\" y=\"-5\" width=\"{}\" height=\"{}\" rx=\"6\"/>",
                    WIDTH + 10,
                    HEIGHT + 10);
            shape(page, node.role(), WIDTH, HEIGHT);
            label(page, node);
            page.add("</g>\n");
        }
        page.add("</svg>\n");
    }

    /** An edge that passes other nodes in a straight line bows out, so that they do not hide it. */
    private void edge(Html page, EdgeView edge, UnaryOperator<String> keys) {
        Point from = corner(edge.from());
        Point to = corner(edge.to());
        int drop = to.y() - from.y() - HEIGHT;
        int bow = drop > 2 * HEIGHT && Math.abs(to.x() - from.x()) < WIDTH / 2 ? WIDTH * 3 / 4 : 0;
        int bend = bow > 0 ? HEIGHT / 2 : drop / 2;
        page.add(
                "<path class=\"edge\" data-ends=\"{} {}\" d=\"M{} {}c{} {} {} {} {} {}\"/>\n",
                keys.apply(edge.from()),
                keys.apply(edge.to()),
                from.x() + WIDTH / 2,
                from.y() + HEIGHT,
                bow,
                bend,
                to.x() - from.x() + bow,
                drop - bend,
                to.x() - from.x(),
                drop);
    }

    static void shape(Html page, Provenance.Role role, int width, int height) {
        if (role == Provenance.Role.DELTA) {
            page.add(
                    "<path class=\"shape\" d=\"M{} 0H{}L{} {}L{} {}H{}L0 {}z\"/>",
                    CORNER,
                    width - CORNER,
                    width,
                    height / 2,
                    width - CORNER,
                    height,
                    CORNER,
                    height / 2);
        } else {
            page.add(
                    "<rect class=\"shape\" width=\"{}\" height=\"{}\" rx=\"{}\"/>",
                    width,
                    height,
                    role == Provenance.Role.STATE ? CORNER + 4 : 2);
        }
    }

    private static void label(Html page, NodeView node) {
        List<String> lines = lines(node.name());
        for (int i = 0; i < lines.size(); i++) {
            page.add(
                    "<text x=\"{}\" y=\"{}\">{}</text>",
                    WIDTH / 2,
                    (lines.size() == 1 ? 23 : 16) + 15 * i,
                    lines.get(i));
        }
        String role = node.role() == Provenance.Role.UNTOUCHED ? "" : English.lower(node.role()) + ": ";
        page.add(
                "<text class=\"kind\" x=\"{}\" y=\"{}\">{}</text>",
                WIDTH / 2,
                lines.size() == 1 ? 39 : 45,
                English.shortened(role + node.type(), LETTERS + 3));
    }

    private static List<String> lines(String name) {
        int blank = name.lastIndexOf(' ', LETTERS);
        return name.length() <= LETTERS || blank < 1
                ? List.of(English.shortened(name, LETTERS))
                : List.of(name.substring(0, blank), English.shortened(name.substring(blank + 1), LETTERS));
    }
}
