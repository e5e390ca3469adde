package org.trefoil.document.xml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.TrefoilException;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Builds an XML tree with line numbers. It stops at a DOCTYPE, so no entity is ever declared or loaded. */
public final class XmlParser extends DefaultHandler2 {
    private record Open(String name, Map<String, String> attributes, List<XmlContent> content, int line) {}

    /** Our words for the parser's, which quote the file and so may quote a password. */
    private static final List<Map.Entry<String, String>> FAULTS = List.of(
            Map.entry("same entity|Premature end", "It ends too early"),
            Map.entry("entity|[Cc]haracter reference|representation", "An & is not written as &amp;"),
            Map.entry("'<' character", "A < in a value is not written as &lt;"),
            Map.entry("end-tag", "An element lacks its end tag"),
            Map.entry("already specified", "An element has an attribute twice"),
            Map.entry("[Aa]ttribute", "An attribute is malformed, or a quote in its value is not written as &quot;"),
            Map.entry("UTF-8|encoding|invalid XML character", "A character is not valid in its encoding"),
            Map.entry("prolog|trailing|following the root", "There is text outside the root element"));

    private final Path file;
    private final boolean builds;
    private final Deque<Open> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private @Nullable Locator locator;
    private long size;

    private XmlParser(Path file, boolean builds) {
        this.file = file;
        this.builds = builds;
        open.push(new Open("", Map.of(), new ArrayList<>(), 0));
    }

    /** The root element with the comments and instructions around it. */
    public static List<XmlContent> parse(byte[] bytes, Path file) {
        if (bytes.length > Limits.XML_NODES.max()) {
            // Counting first refuses a file of too many parts before they fill the memory.
            parse(bytes, new XmlParser(file, false));
        }
        return parse(bytes, new XmlParser(file, true));
    }

    private static List<XmlContent> parse(byte[] bytes, XmlParser handler) {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            XMLReader reader = factory.newSAXParser().getXMLReader();
            reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            reader.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
            reader.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
            reader.setContentHandler(handler);
            reader.setErrorHandler(handler);
            reader.parse(new InputSource(new ByteArrayInputStream(bytes)));
        } catch (SAXParseException e) {
            throw handler.malformed(
                    fault(e) + (e.getColumnNumber() > 0 ? " near column " + e.getColumnNumber() : ""),
                    e.getLineNumber());
        } catch (IOException e) {
            throw handler.malformed("It cannot be decoded", 1);
        } catch (SAXException | ParserConfigurationException e) {
            throw handler.malformed(fault(e), handler.line());
        }
        return handler.open.element().content();
    }

    private static String fault(Exception failure) {
        String message = String.valueOf(failure.getMessage()).replaceAll("\"[^\"]*\"", "");
        return FAULTS.stream()
                .filter(fault ->
                        Pattern.compile(fault.getKey()).matcher(message).find())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("It breaks off or has a stray character");
    }

    private TrefoilException malformed(String cause, int line) {
        return refuse(
                Diagnostic.of(
                        "malformed-xml",
                        "The file is not well-formed XML. " + cause,
                        "Repair it, and check that it is saved in the encoding that it declares"),
                line);
    }

    private TrefoilException refuse(Diagnostic diagnostic, int line) {
        return TrefoilException.badInput(diagnostic.in(file).atLine(Math.max(line, 0)));
    }

    private int line() {
        return locator == null ? 0 : locator.getLineNumber();
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
    }

    @Override
    public void startDTD(String name, String publicId, String systemId) {
        throw refuse(
                Diagnostic.of("xml-doctype", "The file has a DOCTYPE, which Trefoil never loads", "Remove it"), line());
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) {
        flush();
        if (open.size() > Limits.XML_DEPTH.max()) {
            throw refuse(Limits.XML_DEPTH.exceeded(), line());
        }
        size += attributes.getLength();
        Map<String, String> ordered = new LinkedHashMap<>();
        for (int i = 0; i < attributes.getLength(); i++) {
            ordered.put(attributes.getQName(i), attributes.getValue(i));
        }
        open.push(new Open(name, ordered, new ArrayList<>(), line()));
    }

    @Override
    public void endElement(String uri, String localName, String name) {
        flush();
        Open done = open.pop();
        add(new XmlElement(done.name(), done.attributes(), done.content(), done.line()));
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
    }

    @Override
    public void startCDATA() {
        flush();
    }

    @Override
    public void endCDATA() {
        add(new XmlContent.Text(text.toString(), true));
        text.setLength(0);
    }

    @Override
    public void comment(char[] characters, int start, int length) {
        flush();
        add(new XmlContent.Comment(new String(characters, start, length)));
    }

    @Override
    public void processingInstruction(String target, String data) {
        flush();
        add(new XmlContent.Instruction(target, data));
    }

    private void flush() {
        if (!text.isEmpty()) {
            keep(new XmlContent.Text(text.toString(), false));
            text.setLength(0);
        }
    }

    private void add(XmlContent part) {
        Limits.XML_NODES.check(++size, file);
        keep(part);
    }

    private void keep(XmlContent part) {
        if (builds) {
            open.element().content().add(part);
        }
    }
}
