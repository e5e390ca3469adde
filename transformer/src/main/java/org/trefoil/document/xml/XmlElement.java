package org.trefoil.document.xml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.CharUtils;

/**
 * An immutable element that keeps its attributes in order.
 *
 * @param line where its start tag ends, or 0 if it was not read from a file
 */
public record XmlElement(String name, Map<String, String> attributes, List<XmlContent> content, int line)
        implements XmlContent {
    private static final String ATTR = "attr";
    private static final int LONGEST_INLINE_VALUE = 120;

    public XmlElement {
        attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
        content = List.copyOf(content);
    }

    public static XmlElement of(String name) {
        return new XmlElement(name, Map.of(), List.of(), 0);
    }

    /** An element as the Designer writes it, with long and multi-line values as {@code attr} children. */
    public static XmlElement withProperties(String name, Map<String, String> properties) {
        Map<String, String> inline = new LinkedHashMap<>();
        List<XmlContent> children = new ArrayList<>();
        properties.forEach((key, value) -> {
            boolean fits = value.length() <= LONGEST_INLINE_VALUE && value.indexOf('\n') < 0;
            boolean identifies = key.equals("id") || key.equals("type") || key.equals("guiName");
            if (identifies || (fits && isAttributeName(key))) {
                inline.put(key, value);
            } else {
                children.add(attr(key, value));
            }
        });
        return new XmlElement(name, inline, List.of(), 0).withLines(children);
    }

    private static boolean isAttributeName(String key) {
        for (int i = 0; i < key.length(); i++) {
            char c = key.charAt(i);
            boolean mayFollow = CharUtils.isAsciiNumeric(c) || c == '.' || c == '-';
            if (!(CharUtils.isAsciiAlpha(c) || c == '_' || (i > 0 && mayFollow))) {
                return false;
            }
        }
        return !key.isEmpty();
    }

    /** {@code <attr name="key">} holding {@code value} as CDATA. */
    public static XmlElement attr(String key, String value) {
        return new XmlElement(ATTR, Map.of("name", key), List.of(new Text(value, true)), 0);
    }

    public Optional<String> attribute(String key) {
        return Optional.ofNullable(attributes.get(key));
    }

    /** The attributes and the {@code attr} children, which the engine treats alike. A child wins. */
    public Map<String, String> properties() {
        Map<String, String> all = new LinkedHashMap<>(attributes);
        for (XmlElement child : children()) {
            if (child.isAttr() && !child.text().isEmpty()) {
                child.attribute("name").ifPresent(key -> all.put(key, child.text()));
            }
        }
        return all;
    }

    public boolean isAttr() {
        return name.equalsIgnoreCase(ATTR);
    }

    /** The text directly inside this element. */
    public String text() {
        StringBuilder joined = new StringBuilder();
        for (XmlContent part : content) {
            if (part instanceof Text text) {
                joined.append(text.text());
            }
        }
        return joined.toString();
    }

    public List<XmlElement> children() {
        List<XmlElement> children = new ArrayList<>();
        for (XmlContent part : content) {
            if (part instanceof XmlElement child) {
                children.add(child);
            }
        }
        return children;
    }

    public List<XmlElement> children(String childName) {
        return children().stream().filter(child -> child.name.equals(childName)).toList();
    }

    public Optional<XmlElement> child(String childName) {
        return children(childName).stream().findFirst();
    }

    /** The elements of a name at any depth below this one, in document order. */
    public List<XmlElement> descendants(String wanted) {
        List<XmlElement> found = new ArrayList<>();
        collect(wanted, found);
        return found;
    }

    private void collect(String wanted, List<XmlElement> found) {
        for (XmlContent part : content) {
            if (part instanceof XmlElement child) {
                if (child.name.equals(wanted)) {
                    found.add(child);
                }
                child.collect(wanted, found);
            }
        }
    }

    public XmlElement with(String key, String value) {
        Map<String, String> changed = new LinkedHashMap<>(attributes);
        changed.put(key, value);
        return withAttributes(changed);
    }

    public XmlElement withAttributes(Map<String, String> replaced) {
        return new XmlElement(name, replaced, content, line);
    }

    /** This element holding only {@code parts}, each on a line of its own. */
    public XmlElement withLines(List<? extends XmlContent> parts) {
        Text newline = new Text("\n", false);
        List<XmlContent> lines = new ArrayList<>();
        for (XmlContent part : parts) {
            lines.add(newline);
            lines.add(part);
        }
        if (!parts.isEmpty()) {
            lines.add(newline);
        }
        return new XmlElement(name, attributes, lines, line);
    }

    /** The content without the white space between its parts. */
    public List<XmlContent> parts() {
        return content.stream()
                .filter(part -> !(part instanceof Text text && text.text().isBlank()))
                .toList();
    }

    /** This element with more parts at its end. */
    public XmlElement plus(List<? extends XmlContent> extra) {
        List<XmlContent> all = new ArrayList<>(parts());
        all.addAll(extra);
        return withLines(all);
    }

    /** This element with every attribute value and text changed, at any depth. */
    public XmlElement mapValues(UnaryOperator<String> change) {
        Map<String, String> changed = new LinkedHashMap<>(attributes);
        changed.replaceAll((key, value) -> change.apply(value));
        List<XmlContent> parts = new ArrayList<>();
        for (XmlContent part : content) {
            if (part instanceof XmlElement child) {
                parts.add(child.mapValues(change));
            } else {
                parts.add(part instanceof Text text ? new Text(change.apply(text.text()), text.cdata()) : part);
            }
        }
        return new XmlElement(name, changed, parts, line);
    }

    /** Every attribute value and text, at any depth. */
    public Stream<String> values() {
        return Stream.concat(
                Stream.concat(attributes.values().stream(), Stream.of(text())),
                children().stream().flatMap(XmlElement::values));
    }

    /** Leaves the values out, as they may be secret. */
    @Override
    public String toString() {
        return "<" + name + "> at line " + line;
    }
}
