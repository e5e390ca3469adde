package org.trefoil.merge.net;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.component.Joins;
import org.trefoil.component.Lifter;
import org.trefoil.component.Tuning;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.document.Node;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.keys.AggregateMapping;
import org.trefoil.schema.keys.JoinKeys;
import org.trefoil.schema.keys.Keys;

/** A node's settings without their defaults, their spelling, and those that only tune it. */
final class NormalSettings {
    private static final Map<String, Map<String, String>> DEFAULTS = Map.of(
            "FLAT_FILE_READER", Map.of("charset", "UTF-8", "dataPolicy", "strict", "skipRows", "0", "verbose", "false"),
            "FLAT_FILE_WRITER",
                    Map.of(
                            "charset",
                            "UTF-8",
                            "append",
                            "false",
                            "outputFieldNames",
                            "false",
                            "makeDirs",
                            "false",
                            "createEmptyFiles",
                            "true"),
            "XML_EXTRACT", Map.of("useNestedNodes", "true", "trim", "true"),
            "DEDUP", Map.of("keep", "first", "noDupRecord", "1", "sorted", "true", "equalNULL", "true"),
            "AGGREGATE", Map.of("sorted", "true", "equalNULL", "false"),
            "DENORMALIZER", Map.of("equalNULL", "true", "order", "auto"),
            "ROLLUP", Map.of("equalNULL", "true", "inputSorted", "true"),
            "DATA_INTERSECTION", Map.of("equalNULL", "true", "keyDuplicates", "true"));
    private static final Set<String> JOIN_SETTINGS = Set.of(
            "joinKey",
            "joinType",
            "leftOuterJoin",
            "fullOuterJoin",
            "slaveDuplicates",
            "slaveOverrideKey",
            "ascendingInputs");
    private static final Pattern FIELD = Pattern.compile("\"[^\"]*+\"|\\w++");

    private NormalSettings() {}

    /** @param canonical gives the name by which a field is compared */
    static SortedMap<String, String> of(Step step, UnaryOperator<String> canonical) {
        Node node = step.node();
        Map<String, String> defaults = DEFAULTS.getOrDefault(node.type(), Map.of());
        SortedMap<String, String> parts = new TreeMap<>(node.settings());
        parts.entrySet()
                .removeIf(setting -> setting.getValue().isEmpty()
                        || setting.getKey().startsWith("gui")
                        || Tuning.isSize(setting.getKey())
                        || setting.getValue().equalsIgnoreCase(defaults.get(setting.getKey())));
        step.transform()
                .flatMap(Transform::program)
                .ifPresent(program -> parts.keySet()
                        .removeAll(List.of(program.inlineKey(), program.urlKey(), "charset", "transformUrlCharset")));
        if (Lifter.knows(node) && parts.values().stream().noneMatch(raw -> raw.contains("${"))) {
            keys(step, parts)
                    .forEach((key, text) -> parts.put(
                            key,
                            FIELD.matcher(text)
                                    .replaceAll(word -> Matcher.quoteReplacement(canonical.apply(word.group())))));
        }
        return parts;
    }

    /** Takes the spellings of keys out of {@code parts}, and returns their normal forms. */
    private static Map<String, String> keys(Step step, Map<String, String> parts) {
        Operator operator = step.operator();
        Node node = step.node();
        if (operator instanceof Operator.Join join) {
            parts.keySet().removeAll(JOIN_SETTINGS);
            parts.put(
                    "joinType",
                    join.kind().name().toLowerCase(Locale.ROOT)
                            + (join.kind() == Operator.Join.Kind.INNER ? "" : "Outer"));
            parts.put("slaveDuplicates", String.valueOf(join.matches() == Operator.Join.Matches.ALL));
            return Map.of(
                    "joinKey",
                    join.method() == Operator.Join.Method.MERGE
                            ? JoinKeys.printMerge(Joins.mergeOrder(step))
                            : JoinKeys.printHash(join.keys()));
        }
        if (operator instanceof Operator.Intersection intersection) {
            parts.remove("slaveOverrideKey");
            return Map.of("joinKey", JoinKeys.printHash(List.of(intersection.key())));
        }
        if (operator instanceof Operator.Sort sort) {
            parts.remove("sortOrder");
            return Map.of("sortKey", Keys.print(sort.key()));
        }
        if (operator instanceof Operator.Group group && node.type().equals("AGGREGATE")) {
            String mapping = AggregateMapping.parse(
                            node.unescaped("mapping").orElse(""),
                            group.key(),
                            step.input(0).schema(),
                            step.output(0).schema())
                    .items()
                    .stream()
                    .map(item -> item instanceof AggregateMapping.Constant constant
                            ? constant.output() + constant.kind() + Ctl.quote(constant.value())
                            : item.toString())
                    .sorted()
                    .collect(Collectors.joining(";"));
            return Map.of("aggregateKey", Keys.printNames(group.key()), "mapping", mapping);
        }
        return operator instanceof Operator.Grouping
                ? Stream.of("dedupKey", "key", "groupKeyFields")
                        .filter(parts::containsKey)
                        .collect(Collectors.toMap(
                                key -> key,
                                key -> Keys.print(Keys.directed(
                                        node.unescaped(key).orElse(""),
                                        step.input(0).schema()))))
                : Map.of();
    }
}
