package org.trefoil.document.xml;

/** A part of an immutable XML tree. */
public sealed interface XmlContent permits XmlElement, XmlContent.Text, XmlContent.Comment, XmlContent.Instruction {
    record Text(String text, boolean cdata) implements XmlContent {}

    record Comment(String text) implements XmlContent {}

    record Instruction(String target, String data) implements XmlContent {}
}
