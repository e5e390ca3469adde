package org.trefoil.merge.batch;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.trefoil.component.NodeText;
import org.trefoil.ctl.edit.Rename;
import org.trefoil.ctl.edit.Renames;
import org.trefoil.ctl.edit.Rewritten;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.merge.batch.GlobalName.Kind;

/** Rewrites the parts of one graph for the names that they have in the merged graph. */
final class NameTranslation {
    static final Pattern JAVA_ID =
            Pattern.compile("\\bget(?:LookupTable|Sequence|Connection|DataRecordMetadata)\\(\\s*\"(\\w+)\"\\s*\\)");
    static final Pattern ENTRY_URL = Pattern.compile("\\bdict:(\\w+)\\b(?!\\$)");
    static final Pattern RECORD_FIELD = Pattern.compile("\\$([A-Za-z_]\\w*)\\.");
    static final Pattern PARAMETER_BY_NAME = Pattern.compile("ParamValue\\(\\s*\"(\\w+)\"");

    private static final Pattern SEQUENCE_ID = Pattern.compile("\\bsequenceId=[\"'](\\w+)[\"']");
    private static final Pattern GENERATED_FIELD = Pattern.compile("=\\s*+(\\w++)");
    private static final Pattern ID_KEY = Pattern.compile(
            "metadata|stateMetadata|lookupTable|partition|sequence|sequenceId|connection|connectionId|\\w+Connection|\\w+MetadataId");
    private static final Pattern WORD = Pattern.compile("(\\w+)");
    private static final Set<String> QUALIFYING = Set.of("joinKey", "mapping");

    private final BatchMember member;
    private final Map<GlobalName, String> names;
    private final Map<Kind, Map<String, String>> changed = new EnumMap<>(Kind.class);
    private final Set<String> changedInCode = new HashSet<>();

    NameTranslation(BatchMember member, Map<GlobalName, String> names) {
        this.member = member;
        this.names = names;
        names.forEach((name, text) -> {
            if (!text.equals(name.text())) {
                changed.computeIfAbsent(name.kind(), kind -> new HashMap<>()).put(name.text(), text);
                if (name.kind() != Kind.ID) {
                    changedInCode.add(name.text());
                }
            }
        });
    }

    static boolean holdsIds(String key) {
        return ID_KEY.matcher(key).matches();
    }

    static Renames renames(Function<Kind, Map<String, String>> names) {
        return new Renames(
                names.apply(Kind.RECORD),
                names.apply(Kind.LOOKUP),
                names.apply(Kind.SEQUENCE),
                names.apply(Kind.ENTRY),
                names.apply(Kind.PARAMETER));
    }

    /** A setting without the places where this class can change a name. */
    static String withoutEditedNames(String key, String raw) {
        if (key.equals("sequenceFields")) {
            return GENERATED_FIELD.matcher(raw).replaceAll("");
        }
        String rest = ENTRY_URL.matcher(SEQUENCE_ID.matcher(raw).replaceAll("")).replaceAll("");
        return QUALIFYING.contains(key) ? RECORD_FIELD.matcher(rest).replaceAll("") : rest;
    }

    String of(GlobalName name) {
        return names.getOrDefault(name, name.text());
    }

    String id(String own) {
        return of(GlobalName.id(own));
    }

    String references(String raw) {
        return changed.containsKey(Kind.PARAMETER)
                ? Parameters.renameReferences(raw, name -> of(GlobalName.parameter(name)))
                : raw;
    }

    /** Replaces the first group of each match. */
    private String replace(Pattern pattern, String text, Kind kind) {
        return pattern.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(text.substring(match.start(), match.start(1))
                        + of(new GlobalName(kind, match.group(1)))
                        + text.substring(match.end(1), match.end())));
    }

    private String setting(String key, String raw) {
        if (holdsIds(key) && !raw.contains("${")) {
            return names.containsKey(GlobalName.id(raw)) ? id(raw) : replace(WORD, raw, Kind.ID);
        }
        if (key.equals("sequenceFields")) {
            return references(replace(GENERATED_FIELD, raw, Kind.ID));
        }
        String text = raw.contains("dict:") ? replace(ENTRY_URL, raw, Kind.ENTRY) : raw;
        text = text.contains("sequenceId") ? replace(SEQUENCE_ID, text, Kind.ID) : text;
        return references(QUALIFYING.contains(key) ? replace(RECORD_FIELD, text, Kind.RECORD) : text);
    }

    /** A node that may run. */
    Node live(Node node) {
        Node result = idle(node);
        for (NodeText text : member.texts(node)) {
            if (text.kind() == NodeText.Kind.JAVA && !text.linked()) {
                result = result.with(text.key(), references(replace(JAVA_ID, text.raw(), Kind.ID)));
            } else if (text.kind() == NodeText.Kind.SCRIPT || text.kind() == NodeText.Kind.FILTER) {
                String code = ctl(text);
                if (!text.linked()) {
                    result = result.with(text.key(), code);
                } else if (!code.equals(text.raw())
                        && node.resolved(text.inlineKey()).isEmpty()) {
                    result = result.without(text.key()).with(text.inlineKey(), code);
                }
            }
        }
        return result;
    }

    /** Where renaming is declined, the names in the code are pinned. */
    private String ctl(NodeText text) {
        boolean affected = text.code().orElseThrow().rawTexts().stream()
                .filter(raw -> changedInCode.stream().anyMatch(raw::contains))
                .flatMap(raw -> WORD.matcher(raw).results())
                .anyMatch(word -> changedInCode.contains(word.group()));
        if (!affected) {
            return text.raw();
        }
        Set<String> words = text.code().orElseThrow().rawTexts().stream()
                .flatMap(raw -> WORD.matcher(raw).results().map(MatchResult::group))
                .collect(Collectors.toSet());
        Renames renames = renames(kind -> changed.getOrDefault(kind, Map.of()).entrySet().stream()
                .filter(entry -> words.contains(entry.getKey()))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        return Rename.of(text.editable(member.graph().parameters()), renames)
                .result()
                .map(Rewritten::text)
                .orElse(text.raw());
    }

    /** A node whose code need not run. */
    Node idle(Node node) {
        Map<String, String> attributes = new LinkedHashMap<>(node.attributes());
        attributes.replaceAll(this::setting);
        Node result = node.withId(id(node.id()))
                .withType(references(node.writtenType()))
                .withAttributes(attributes);
        boolean holdsMore = !node.children().isEmpty() || !node.element().text().isBlank();
        return holdsMore ? result.mapChildren(this::childValue) : result;
    }

    private String childValue(String raw) {
        return references(replace(SEQUENCE_ID, raw, Kind.ID));
    }

    /** The declaration under its new names. A linked record that would change is copied into the graph. */
    XmlElement declaration(Declaration declaration) {
        XmlElement written = declaration.element();
        Map<String, String> attributes = new LinkedHashMap<>(written.attributes());
        attributes.replaceAll(this::setting);
        XmlElement element = written.mapValues(this::references).withAttributes(attributes);
        for (GlobalName name : declaration.names()) {
            if (name.kind() == Kind.ID) {
                element = element.with("id", of(name));
            } else if (name.kind() != Kind.RECORD
                    && !of(name).equals(element.attribute("name").orElse(name.text()))) {
                element = element.with("name", of(name));
            } else if (name.kind() != Kind.RECORD
                    && written.attribute("name").isEmpty()
                    && !member.pinned().contains(name)) {
                element = element.with("name", of(name));
            }
        }
        Optional<XmlElement> record = declaration.record().map(own -> record(own, declaration));
        return record.equals(declaration.record())
                ? element
                : XmlElement.of("Metadata")
                        .with("id", of(declaration.names().get(0)))
                        .withLines(record.stream().toList());
    }

    private XmlElement record(XmlElement written, Declaration declaration) {
        GlobalName name = declaration.names().get(declaration.names().size() - 1);
        XmlElement record = written.mapValues(this::references);
        return name.kind() != Kind.RECORD || of(name).equals(name.text()) ? record : record.with("name", of(name));
    }
}
