package org.trefoil.emit;

import java.util.ArrayList;
import java.util.List;
import org.trefoil.component.Dependencies;
import org.trefoil.document.Graph;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Digest;

/** A file or text that the shape of a derived graph depends on. If it differs at run time, its unit is bypassed. */
public record Pin(String attribute, String written, String digest) {
    /** The files, and then the parameters, that what is known of some steps depends on. */
    public static List<Pin> all(Dependencies dependencies, Graph graph) {
        List<Pin> pins = new ArrayList<>();
        dependencies.files().forEach((url, file) -> pins.add(file(url, InputFiles.bytes(file))));
        for (String parameter : dependencies.shapeParameters()) {
            String reference = "${" + parameter + "}";
            pins.add(text(reference, graph.parameters().resolve(reference)));
        }
        return pins;
    }

    public static Pin file(String url, byte[] content) {
        return new Pin(Attributes.PIN_FILE, url, Digest.ofFile(content));
    }

    /** {@code written} holds parameter references, and {@code value} is what it resolves to now. */
    public static Pin text(String written, String value) {
        return new Pin(Attributes.PIN_TEXT, written, Digest.ofText(value));
    }
}
