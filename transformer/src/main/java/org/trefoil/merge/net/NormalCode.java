package org.trefoil.merge.net;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.trefoil.component.NodeText;
import org.trefoil.ctl.edit.Fingerprint;
import org.trefoil.ctl.edit.Rename;
import org.trefoil.ctl.edit.Renames;
import org.trefoil.ctl.edit.Rewritten;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.facts.Uses;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.CtlToken;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.document.Code;
import org.trefoil.document.Graph;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Schema;

/** A step's code without its layout, comments and own names. */
final class NormalCode {
    private static final Pattern WORD = Pattern.compile("\\w+$");

    private final Graph graph;
    private final Function<String, String> lookups;
    private final Map<String, String> records = new HashMap<>();
    private final Map<List<Object>, String> known = new HashMap<>();

    /** @param lookups gives for the name of a lookup table one that all tables with the same rows share */
    NormalCode(Graph graph, Function<String, String> lookups) {
        this.graph = graph;
        this.lookups = lookups;
        Map<String, String> firstOfShape = new HashMap<>();
        graph.metadata().values().stream()
                .filter(metadata ->
                        metadata.record().stream().flatMap(XmlElement::values).noneMatch(raw -> raw.contains("${")))
                .flatMap(metadata -> metadata.schema().stream())
                .forEach(schema -> records.put(
                        schema.name(),
                        firstOfShape.computeIfAbsent(
                                NormalRecords.of(schema, false, name -> name), shape -> schema.name())));
    }

    String of(Transform transform, Transform.Program program, Map<String, String> fields) {
        Code code = program.code();
        if (code.rawTexts().stream().anyMatch(raw -> raw.contains("${"))
                && code.whyNotPlain().isPresent()) {
            return String.join("\0", code.rawTexts());
        }
        return known.computeIfAbsent(List.of(code.rawTexts(), program.site(), fields), unseen -> {
            try {
                return fingerprint(transform.facts(), program, fields);
            } catch (CtlSyntaxException e) {
                return String.join("\0", code.rawTexts());
            }
        });
    }

    private String fingerprint(Facts facts, Transform.Program program, Map<String, String> fields) {
        Uses uses = facts.uses();
        String raw = program.code().raw();
        if (facts.widenable()
                && !(uses.lookups().isEmpty() && uses.recordTypes().isEmpty())) {
            Renames alike = new Renames(
                    uses.recordTypes().stream()
                            .collect(Collectors.toMap(name -> name, name -> records.getOrDefault(name, name))),
                    uses.lookups().stream().collect(Collectors.toMap(name -> name, lookups)),
                    Map.of(),
                    Map.of(),
                    Map.of());
            raw = Rename.of(program.editable(graph.parameters()), alike)
                    .result()
                    .map(Rewritten::text)
                    .orElse(raw);
        }
        Site site = program.site();
        if (!fields.isEmpty()) {
            site = new Site(
                    site.template(), renamed(site.inputs(), fields), renamed(site.outputs(), fields), site.missing());
        }
        return site.template() == Template.FILTER
                ? Fingerprint.ofFilter(renamed(raw, fields), site)
                : Fingerprint.of(
                        Script.load(
                                renamed(raw, fields),
                                url -> renamed(program.code().rawImport(url), fields)),
                        site);
    }

    private static List<Schema> renamed(List<Schema> schemas, Map<String, String> fields) {
        return schemas.stream()
                .map(schema -> new Schema(
                        schema.name(),
                        schema.fields().stream()
                                .map(field -> field.renamed(fields.getOrDefault(field.name(), field.name())))
                                .toList(),
                        schema.attributes()))
                .toList();
    }

    private static String renamed(String code, Map<String, String> fields) {
        if (fields.isEmpty()) {
            return code;
        }
        StringBuilder text = new StringBuilder();
        int from = 0;
        for (CtlToken token : Ctl.tokens(code)) {
            if (token.kind() == CtlToken.Kind.FIELD) {
                text.append(code, from, token.span().start())
                        .append(WORD.matcher(token.text())
                                .replaceFirst(name -> fields.getOrDefault(name.group(), name.group())));
                from = token.span().end();
            }
        }
        return text.append(code, from, code.length()).toString();
    }

    /** For a text of a black box, where only what is certain to be layout may go. */
    static String ofText(NodeText text) {
        String raw = text.raw();
        try {
            return switch (text.kind()) {
                case SCRIPT, FILTER ->
                    raw.contains("${") || raw.contains("COMPILE")
                            ? raw
                            : Ctl.tokens(raw).stream()
                                    .filter(token -> token.kind() != CtlToken.Kind.COMMENT)
                                    .map(CtlToken::text)
                                    .collect(Collectors.joining(" "));
                case JAVA ->
                    raw.contains("\"\"\"")
                            ? raw
                            : raw.lines()
                                    .map(String::strip)
                                    .filter(line -> !line.isEmpty() && !line.matches("//[^*$]*"))
                                    .collect(Collectors.joining("\n"));
                default ->
                    raw.matches("(?s)\\s*<(Mappings|Context).*") ? raw.strip().replaceAll(">\\s+<", "><") : raw;
            };
        } catch (CtlSyntaxException e) {
            return raw;
        }
    }
}
