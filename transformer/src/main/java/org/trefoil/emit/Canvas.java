package org.trefoil.emit;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.trefoil.document.Edge;
import org.trefoil.document.Node;
import org.trefoil.document.build.PhaseElements;
import org.trefoil.document.xml.XmlElement;

/** The Designer's drawing area: notes in rows at the top, and the nodes below them. */
final class Canvas {
    private static final int MARGIN = 25;
    private static final int NOTES_WIDTH = 1600;
    private static final int NOTE_WIDTH = 600;
    private static final int NOTE_LINE_HEIGHT = 20;
    private static final int NOTE_LINE_LENGTH = 70;
    private static final int NODE_WIDTH = 130;
    private static final int NODE_HEIGHT = 90;
    private static final int LETTER_WIDTH = 7;
    private static final int ICON_WIDTH = 50;

    private int noteLeft = MARGIN;
    private int noteTop = MARGIN;
    private int free = MARGIN;

    /** What is free below the nodes and notes of a graph. */
    static Canvas below(XmlElement graph) {
        Canvas canvas = new Canvas();
        canvas.noteTop = MARGIN
                + Stream.of("Node", "RichTextNote", "Note")
                        .flatMap(tag -> graph.descendants(tag).stream())
                        .mapToInt(part -> isNote(part)
                                ? size(part, "y") + size(part, "height")
                                : size(part, "guiY") + NODE_HEIGHT)
                        .max()
                        .orElse(0);
        return canvas;
    }

    static boolean isNote(XmlElement element) {
        return element.name().equals("RichTextNote") || element.name().equals("Note");
    }

    static XmlElement note(String id, String text) {
        int lines = text.lines()
                .mapToInt(line -> 1 + line.length() / NOTE_LINE_LENGTH)
                .sum();
        return XmlElement.of("RichTextNote")
                .with("backgroundColor", "FAF6D6")
                .with("folded", "false")
                .with("fontSize", "medium")
                .with("height", String.valueOf((lines + 2) * NOTE_LINE_HEIGHT))
                .with("id", id)
                .with("textColor", "444444")
                .with("width", String.valueOf(NOTE_WIDTH))
                .withLines(List.of(XmlElement.attr("text", text)));
    }

    /** The note at the next free place. */
    XmlElement placeNote(XmlElement note) {
        int width = size(note, "width");
        if (noteLeft > MARGIN && noteLeft + width > NOTES_WIDTH) {
            noteLeft = MARGIN;
            noteTop = free;
        }
        XmlElement placed = note.with("x", String.valueOf(noteLeft)).with("y", String.valueOf(noteTop));
        noteLeft += width + MARGIN;
        free = Math.max(free, noteTop + size(note, "height") + MARGIN);
        return placed;
    }

    private static int size(XmlElement note, String key) {
        return note.attribute(key)
                .filter(text -> text.matches("\\d{1,5}"))
                .map(Integer::parseInt)
                .orElse(NOTE_WIDTH);
    }

    /** The phases, with the nodes laid out below the notes placed so far. */
    List<XmlElement> placeNodes(Collection<Node> nodes, List<Edge> edges) {
        List<LayeredLayout.Box> boxes = nodes.stream()
                .sorted(Comparator.comparingInt(Node::phase))
                .map(node -> new LayeredLayout.Box(
                        node.id(),
                        Math.max(
                                NODE_WIDTH,
                                ICON_WIDTH + LETTER_WIDTH * node.name().length()),
                        NODE_HEIGHT))
                .toList();
        List<LayeredLayout.Link> links = edges.stream()
                .sorted(Comparator.comparingInt(Edge::fromPort).thenComparingInt(Edge::toPort))
                .map(edge -> new LayeredLayout.Link(edge.from(), edge.to()))
                .toList();
        Map<String, LayeredLayout.Bounds> places = LayeredLayout.place(boxes, links);
        return PhaseElements.toElements(nodes, edges, node -> {
            LayeredLayout.Bounds bounds = requireNonNull(places.get(node.id()));
            XmlElement element = node.toElement();
            Map<String, String> attributes = new TreeMap<>(element.attributes());
            attributes.put("guiX", String.valueOf(MARGIN + bounds.x()));
            attributes.put("guiY", String.valueOf(free + MARGIN + bounds.y()));
            return element.withAttributes(attributes);
        });
    }
}
