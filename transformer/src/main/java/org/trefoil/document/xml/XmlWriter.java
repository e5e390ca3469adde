package org.trefoil.document.xml;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;

/** Writes an XML tree as UTF-8, so that a parser reads back the same characters. */
public final class XmlWriter {
    private final StringBuilder out = new StringBuilder();
    private final boolean version11;
    private boolean hasControls;

    private XmlWriter(boolean version11) {
        this.version11 = version11;
    }

    /** Only XML 1.1 can hold control characters, so it is used where there are any. */
    public static byte[] write(List<XmlContent> document) {
        XmlWriter writer = new XmlWriter(false).document(document);
        if (writer.hasControls) {
            writer = new XmlWriter(true).document(document);
        }
        return writer.out.toString().getBytes(StandardCharsets.UTF_8);
    }

    private XmlWriter document(List<XmlContent> parts) {
        out.append("<?xml version=\"").append(version11 ? "1.1" : "1.0").append("\" encoding=\"UTF-8\"?>\n");
        for (XmlContent part : parts) {
            part(part);
            out.append('\n');
        }
        return this;
    }

    private void part(XmlContent part) {
        if (part instanceof XmlElement element) {
            element(element);
        } else if (part instanceof XmlContent.Comment comment) {
            out.append("<!--").append(comment.text()).append("-->");
        } else if (part instanceof XmlContent.Instruction instruction) {
            out.append("<?" + instruction.target() + " " + instruction.data() + "?>");
        } else if (part instanceof XmlContent.Text text) {
            if (text.cdata()) {
                cdata(text.text());
            } else {
                escaped(text.text(), false);
            }
        }
    }

    private void element(XmlElement element) {
        out.append('<').append(element.name());
        element.attributes().forEach((key, value) -> {
            out.append(' ').append(key).append("=\"");
            escaped(value, true);
            out.append('"');
        });
        if (element.content().isEmpty()) {
            out.append("/>");
        } else {
            out.append('>');
            element.content().forEach(this::part);
            out.append("</").append(element.name()).append('>');
        }
    }

    private void cdata(String text) {
        if (version11) {
            // The JDK's XML 1.1 scanner misses the end of a CDATA section whose text ends in a bracket.
            escaped(text, false);
            return;
        }
        out.append("<![CDATA[");
        text.replace("]]>", "]]]]><![CDATA[>").codePoints().forEach(point -> {
            if (needsReference(point)) {
                out.append("]]>&#").append(point).append(";<![CDATA[");
            } else {
                out.appendCodePoint(point);
            }
        });
        out.append("]]>");
    }

    private void escaped(String text, boolean quoted) {
        text.codePoints().forEach(point -> {
            if (needsReference(point) || (quoted && (point == '\n' || point == '\t'))) {
                out.append("&#").append(point).append(';');
                return;
            }
            switch (point) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append(quoted ? "&quot;" : "\"");
                default -> out.appendCodePoint(point);
            }
        });
    }

    private boolean needsReference(int point) {
        if (point == 0 || point == 0xFFFE || point == 0xFFFF || (point >= 0xD800 && point <= 0xDFFF)) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "unwritable-character",
                    String.format(Locale.ROOT, "A value holds the character U+%04X, which XML cannot hold", point),
                    "Remove it, or write it as an escape"));
        }
        if (point < ' ' && point != '\n' && point != '\t') {
            hasControls |= point != '\r';
            return true;
        }
        return version11 && ((point >= 0x7F && point <= 0x9F) || point == 0x2028);
    }
}
