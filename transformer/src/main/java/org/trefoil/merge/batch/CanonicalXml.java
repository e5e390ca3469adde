package org.trefoil.merge.batch;

import java.util.TreeMap;
import org.trefoil.document.xml.XmlElement;

/** A text that is equal for two elements just when they say the same. */
public final class CanonicalXml {
    private CanonicalXml() {}

    public static String of(XmlElement element) {
        StringBuilder text = new StringBuilder();
        append(element, text);
        return text.toString();
    }

    private static void append(XmlElement element, StringBuilder text) {
        text.append(element.name()).append('\0');
        new TreeMap<>(element.attributes())
                .forEach((key, value) ->
                        text.append(key).append('=').append(value).append('\0'));
        String body = element.text();
        text.append(body.isBlank() ? "" : body).append('\1');
        element.children().forEach(child -> append(child, text));
        text.append('\2');
    }
}
