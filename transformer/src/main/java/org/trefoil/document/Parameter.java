package org.trefoil.document;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.trefoil.document.xml.XmlElement;

/**
 * The definition of a graph parameter that won.
 *
 * @param declaration a GraphParameter element, whichever syntax the file used
 * @param file the parameter file that holds it, if it is not in the graph
 * @param overridden whether the caller's value has replaced the declared one
 * @param original the declaration as it is written; empty if only the caller gives the parameter
 */
public record Parameter(
        XmlElement declaration, Optional<Path> file, boolean overridden, Optional<XmlElement> original) {
    public Parameter(XmlElement declaration, Optional<Path> file) {
        this(declaration, file, false, Optional.of(declaration));
    }

    /** A parameter that only the caller gives. */
    public static Parameter given(String name, String value) {
        return new Parameter(of(name, value).declaration(), Optional.empty(), true, Optional.empty());
    }

    /** A plain parameter of the graph itself. */
    public static Parameter of(String name, String value) {
        return new Parameter(XmlElement.of("GraphParameter").with("name", name).with("value", value), Optional.empty());
    }

    public String name() {
        return declaration.attribute("name").orElse("");
    }

    /** Whether it is marked secure or holds an encrypted value. */
    public boolean secret() {
        return declaration
                        .attribute("secure")
                        .map(String::strip)
                        .filter(Set.of("true", "1")::contains)
                        .isPresent()
                || written().contains("enc#");
    }

    /** The value with its references not yet resolved. Empty if it is secret or computed. */
    public Optional<String> raw() {
        return secret() || dynamicValue().isPresent() ? Optional.empty() : Optional.of(written());
    }

    /** The CTL that computes the value. */
    public Optional<String> dynamicValue() {
        return Optional.ofNullable(declaration.properties().get("dynamicValue")).filter(code -> !code.isBlank());
    }

    public Parameter overriddenBy(String value) {
        return new Parameter(declaration.with("value", value).withLines(List.of()), file, true, original);
    }

    private String written() {
        return declaration.properties().getOrDefault("value", "");
    }
}
