package org.trefoil.component;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.trefoil.ctl.edit.EditableCode;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Language;
import org.trefoil.document.Code;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.Project;
import org.trefoil.document.xml.InputFiles;
import org.trefoil.document.xml.XmlElement;

/**
 * A setting of a node, or a file of code that it links, with the language that it is in.
 *
 * @param key the attribute, which for a linked file is the one with its URL; empty for a child element or body text
 * @param raw the text with its parameters not pasted; for a compiled class its bytes, if the project has them
 * @param code present if it is CTL or linked
 */
public record NodeText(String key, Kind kind, String raw, Optional<Code> code) {
    private static final Pattern CODE_URL = Pattern.compile(
            "(transform|normalize|denormalize|partition|generate|mapping|runnable|genericTransform|selector|rules"
                    + "|externalRules)(URL|Url)\\w*");

    /** What a text is. */
    public enum Kind {
        /** A CTL2 program. */
        SCRIPT,
        /** A CTL2 filter expression. */
        FILTER,
        JAVA,
        /** A compiled class that lies in the project. */
        CLASS,
        /** Code that cannot be found, or is in another language. */
        UNREADABLE,
        /** Anything else, such as a key, a query or a mapping. */
        PLAIN
    }

    /** Throws {@link TrefoilException} if a linked file of the project is missing. */
    public static List<NodeText> of(Graph graph, Node node) {
        List<NodeText> texts = new ArrayList<>();
        node.settings().forEach((key, raw) -> {
            if (!raw.isEmpty() && !key.startsWith("gui")) {
                texts.add(of(graph, node, key, raw));
            }
        });
        Stream.concat(
                        node.children().stream().flatMap(XmlElement::values),
                        Stream.of(node.element().text()))
                .filter(text -> !text.isBlank())
                .forEach(text -> texts.add(new NodeText("", Kind.PLAIN, text, Optional.empty())));
        return texts;
    }

    private static NodeText of(Graph graph, Node node, String key, String raw) {
        String text = graph.parameters().resolve(raw);
        if (!text.isEmpty() && (key.endsWith("Class") || key.endsWith("ClassName"))) {
            return compiled(graph.project(), key, text);
        }
        if (!text.isEmpty() && (CODE_URL.matcher(key).matches() || isQueryUrl(node, key))) {
            if (graph.project().localPath(text).isEmpty()) {
                return new NodeText(key, Kind.UNREADABLE, raw, Optional.empty());
            }
            Code code = graph.code(node, "", key, key.equals("transformUrl") ? "transformUrlCharset" : "charset")
                    .orElseThrow();
            return new NodeText(key, kind(key, code.text()), code.raw(), Optional.of(code));
        }
        Kind kind = kind(key, text);
        boolean ctl = kind == Kind.SCRIPT || kind == Kind.FILTER;
        return new NodeText(key, kind, raw, ctl ? graph.code(node, key, "", "charset") : Optional.empty());
    }

    private static boolean isQueryUrl(Node node, String key) {
        return key.equals("url") && node.type().startsWith("DB");
    }

    private static Kind kind(String key, String text) {
        if (key.equals("filterExpression")) {
            return Language.ofFilter(text) == Language.CTL2 ? Kind.FILTER : Kind.UNREADABLE;
        }
        boolean mayBeCode =
                text.contains("//#") || (text.contains("{") && (text.contains("function") || text.contains("class")));
        return switch (mayBeCode ? Language.ofTransform(text) : Language.UNKNOWN) {
            case CTL2 -> Kind.SCRIPT;
            case JAVA -> Kind.JAVA;
            case CTL1 -> Kind.UNREADABLE;
            case UNKNOWN -> Dependencies.CODE_KEYS.contains(key) && !text.isBlank() ? Kind.UNREADABLE : Kind.PLAIN;
        };
    }

    /** The Designer compiles a project's classes into trans or bin. */
    private static NodeText compiled(Project project, String key, String name) {
        return Stream.of("trans/", "bin/")
                .flatMap(folder -> project.localPath(folder + name.replace('.', '/') + ".class").stream())
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file -> new String(InputFiles.bytes(file), StandardCharsets.ISO_8859_1))
                .map(bytes -> new NodeText(key, Kind.CLASS, bytes, Optional.empty()))
                .orElseGet(() -> new NodeText(key, Kind.UNREADABLE, name, Optional.empty()));
    }

    /** Whether the text lies in a file of its own. */
    public boolean linked() {
        return kind == Kind.CLASS || code.flatMap(Code::file).isPresent();
    }

    /** All expressions of its CTL and of what that imports. Throws {@link CtlSyntaxException}. */
    Stream<Expr> expressions() {
        Stream<?> syntax = switch (kind) {
            case FILTER -> Ctl.parseExpression(code.orElseThrow().text()).walk().stream();
            case SCRIPT -> code.orElseThrow().script().units().stream().flatMap(unit -> unit.program().walk().stream());
            default -> Stream.empty();
        };
        return syntax.filter(Expr.class::isInstance).map(Expr.class::cast);
    }

    /** Whether it is Java with this string literal. A class file has each after its length. */
    boolean hasJavaString(String literal) {
        return (kind == Kind.JAVA && raw.contains('"' + literal + '"'))
                || (kind == Kind.CLASS && raw.contains((char) literal.length() + literal));
    }

    /** The attribute that would hold a linked text inline. */
    public String inlineKey() {
        return key.equals("partitionURL") ? "partitionSource" : key.replaceFirst("URL|Url", "");
    }

    /** A script or filter, for an edit. */
    public EditableCode editable(Parameters parameters) {
        return kind == Kind.FILTER
                ? EditableCode.filter(raw, parameters::value)
                : EditableCode.script(raw, code.orElseThrow()::rawImport, parameters::value);
    }

    /** Leaves the text out, as it may be secret. */
    @Override
    public String toString() {
        return key + " (" + kind + ")";
    }
}
