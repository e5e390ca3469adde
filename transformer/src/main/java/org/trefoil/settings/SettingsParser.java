package org.trefoil.settings;

import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Unmarshaller;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.document.xml.XmlElement;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** Validates a settings file against its schema, and binds it. */
final class SettingsParser {
    private static final Pattern RULE_NUMBER = Pattern.compile("^cvc-[\\w.-]+: ");

    private SettingsParser() {}

    static SettingsXml parse(Path file) {
        // This refuses a DOCTYPE, and what is malformed or too large, before other parsers see the file.
        XmlElement root = InputFiles.xml(file);
        if (!root.name().equals("trefoil")) {
            throw invalid(file, root.line(), "The root element is " + root.name() + ", not trefoil");
        }
        byte[] bytes = InputFiles.bytes(file);
        try {
            validate(bytes);
            return bind(bytes);
        } catch (SAXParseException e) {
            throw invalid(
                    file,
                    e.getLineNumber(),
                    RULE_NUMBER.matcher(String.valueOf(e.getMessage())).replaceFirst(""));
        } catch (SAXException | IOException | JAXBException | XMLStreamException e) {
            throw invalid(file, 0, e.toString());
        }
    }

    private static void validate(byte[] bytes) throws SAXException, IOException {
        SchemaFactory.newDefaultInstance()
                .newSchema(SettingsParser.class.getResource("trefoil.xsd"))
                .newValidator()
                .validate(new StreamSource(new ByteArrayInputStream(bytes)));
    }

    private static SettingsXml bind(byte[] bytes) throws JAXBException, XMLStreamException {
        XMLStreamReader reader =
                XMLInputFactory.newDefaultFactory().createXMLStreamReader(new ByteArrayInputStream(bytes));
        Unmarshaller unmarshaller = context().createUnmarshaller();
        unmarshaller.setListener(new Unmarshaller.Listener() {
            @Override
            public void beforeUnmarshal(Object target, Object parent) {
                if (target instanceof SettingsXml.Located located) {
                    located.line = reader.getLocation().getLineNumber();
                }
            }
        });
        return unmarshaller.unmarshal(reader, SettingsXml.class).getValue();
    }

    /** JAXB looks for its implementation in the thread's class loader, which in a plug-in is the host's. */
    private static JAXBContext context() throws JAXBException {
        Thread thread = Thread.currentThread();
        ClassLoader host = thread.getContextClassLoader();
        thread.setContextClassLoader(SettingsParser.class.getClassLoader());
        try {
            return JAXBContext.newInstance(SettingsXml.class);
        } finally {
            thread.setContextClassLoader(host);
        }
    }

    private static TrefoilException invalid(Path file, int line, String cause) {
        return TrefoilException.badInput(
                Diagnostic.of("invalid-settings", cause, "Correct it as docs/settings.md describes")
                        .in(file)
                        .atLine(line));
    }
}
