package org.trefoil.emit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.trefoil.component.Widening;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.JoinKeys;

/**
 * Builds semijoins, and computes each set of keys once. A semijoin is a hash join. Null keys never
 * match there, so keys whose nulls must match are compared as text.
 */
public final class Semijoins {
    /** Some fields of the rows of a flow, or of those that meet a CTL condition. */
    public record KeySource(Flow rows, List<String> fields, Optional<String> condition) {
        public static KeySource of(Flow rows, List<String> fields) {
            return new KeySource(rows, fields, Optional.empty());
        }
    }

    /** The rows whose fields equal a key from any of the sources, which have the same types. */
    public record Match(List<String> fields, boolean nullsMatch, List<KeySource> keys) {}

    /** A quicker way than CTL to bring keys together, where there is one. */
    public interface KeyCollector {
        Optional<Flow> collect(Steps steps, String name, List<KeySource> sources, Outlet keys);
    }

    private record KeySet(List<KeySource> sources, boolean asText) {}

    private final Map<KeySet, Flow> keySets = new HashMap<>();
    private final String textField;
    private final KeyCollector collector;

    /** No record may have a field whose name starts with {@code textField}. */
    public Semijoins(String textField) {
        this(textField, (steps, name, sources, keys) -> Optional.empty());
    }

    public Semijoins(String textField, KeyCollector collector) {
        this.collector = collector;
        this.textField = textField;
    }

    /**
     * The rows that meet any match, once and in order.
     *
     * @param changeTag a field by which rows that are not preserved pass too
     */
    public Flow semijoin(Steps steps, String name, Flow rows, List<Match> matches, Optional<String> changeTag) {
        boolean inner = matches.size() == 1 && changeTag.isEmpty();
        String changed = changeTag.map(tag -> " || $in.0." + tag + " != \"=\"").orElse("");
        UnaryOperator<String> code =
                met -> (inner ? "" : "if (!(" + met + changed + ")) {\n\treturn SKIP;\n}\n") + CtlText.COPY;
        Step join = join(steps, name, rows, matches, inner, code);
        List<JoinKey> keys = ((Operator.Join) join.operator()).keys();
        return join.meaning(new Operator.Semijoin(keys, false)).output(0);
    }

    /** All rows, in order, each made by the statements that {@code code} builds from the condition "meets a match". */
    public Flow mark(Steps steps, String name, Flow rows, List<Match> matches, UnaryOperator<String> code) {
        return join(steps, name, rows, matches, false, code).output(0);
    }

    /** The rows with one more field for each key, which holds it as text. */
    public Flow withKeyTexts(Steps steps, Flow rows, List<List<String>> keys) {
        List<Field> texts =
                IntStream.range(0, keys.size()).mapToObj(this::textField).toList();
        List<String> declarations = new ArrayList<>();
        List<String> statements = new ArrayList<>(List.of(CtlText.COPY));
        for (int i = 0; i < keys.size(); i++) {
            declarations.add(CtlText.textFunction("key" + i, rows.schema(), keys.get(i)));
            statements.add("$out.0." + texts.get(i).name() + " = key" + i + "();");
        }
        declarations.add(CtlText.transform(String.join("\n", statements), "return OK;"));
        Outlet widened = Outlet.of(Widening.record(rows.schema(), texts));
        return steps.reformat("Key as text: " + rows.step().name(), rows, widened, declarations.toArray(String[]::new));
    }

    public Field textField(int index) {
        return Field.of(textField + index, FieldType.STRING);
    }

    private Step join(
            Steps steps, String name, Flow rows, List<Match> matches, boolean inner, UnaryOperator<String> code) {
        List<List<String>> texts = new ArrayList<>();
        List<Flow> inputs = new ArrayList<>(List.of(rows));
        List<JoinKey> keys = new ArrayList<>();
        List<String> met = new ArrayList<>();
        for (Match match : matches) {
            boolean asText = match.fields().isEmpty()
                    || (match.nullsMatch()
                            && match.fields().stream().map(rows.schema()::field).anyMatch(Field::nullable));
            Flow set = keySet(steps, new KeySet(match.keys(), asText));
            keys.add(new JoinKey(
                    asText ? List.of(textField(texts.size()).name()) : match.fields(),
                    set.schema().fieldNames()));
            met.add("!isnull($in." + inputs.size() + ".key0)");
            inputs.add(set);
            if (asText) {
                texts.add(match.fields());
            }
        }
        if (!texts.isEmpty()) {
            inputs.set(0, withKeyTexts(steps, rows, texts));
        }
        String transform = CtlText.program(CtlText.transform(code.apply(String.join(" || ", met)), "return OK;"));
        Map<String, String> attributes = Map.of(
                "joinKey", JoinKeys.printHash(keys), "joinType", inner ? "inner" : "leftOuter", "transform", transform);
        return steps.stock("EXT_HASH_JOIN", name, attributes, inputs, List.of(rows.outlet()));
    }

    /** The keys of the sources as one flow of the fields key0, key1 and so on. It may hold duplicates. */
    public Flow keys(Steps steps, List<KeySource> sources) {
        return keySet(steps, new KeySet(sources, false));
    }

    private Flow keySet(Steps steps, KeySet set) {
        Flow known = keySets.get(set);
        if (known != null) {
            return known;
        }
        Flow keys = newKeySet(steps, set);
        keySets.put(set, keys);
        return keys;
    }

    private Flow newKeySet(Steps steps, KeySet set) {
        List<KeySource> sources = set.sources();
        String name = "All needed " + describe(sources.get(0).fields());
        Optional<Flow> collected = set.asText()
                ? Optional.empty()
                : collector.collect(steps, name, sources, record(keyFields(sources.get(0))));
        if (collected.isPresent()) {
            return collected.get();
        }
        if (sources.size() == 1) {
            return project(steps, sources.get(0), set.asText());
        }
        return steps.gather(
                name,
                sources.stream()
                        .map(source -> keySet(steps, new KeySet(List.of(source), set.asText())))
                        .toList());
    }

    private static List<Field> keyFields(KeySource source) {
        return IntStream.range(0, source.fields().size())
                .mapToObj(i -> source.rows()
                        .schema()
                        .field(source.fields().get(i))
                        .bare()
                        .renamed("key" + i))
                .toList();
    }

    private static Outlet record(List<Field> keyFields) {
        return Outlet.of(Schema.of("trefoil_keys", keyFields));
    }

    private static Flow project(Steps steps, KeySource source, boolean asText) {
        Schema schema = source.rows().schema();
        List<Field> fields = asText ? List.of(Field.of("key0", FieldType.STRING)) : keyFields(source);
        List<String> declarations = new ArrayList<>();
        List<String> statements = new ArrayList<>();
        source.condition().ifPresent(condition -> statements.add("if (!(" + condition + ")) {\n\treturn SKIP;\n}"));
        if (asText) {
            declarations.add(CtlText.textFunction("keyText", schema, source.fields()));
            statements.add("$out.0.key0 = keyText();");
        } else {
            for (int i = 0; i < fields.size(); i++) {
                statements.add(
                        CtlText.assign(fields.get(i).name(), 0, source.fields().get(i)));
            }
        }
        declarations.add(CtlText.transform(String.join("\n", statements), "return OK;"));
        return steps.reformat(
                "Keys: " + describe(source.fields()) + " of "
                        + source.rows().step().name(),
                source.rows(),
                record(fields),
                declarations.toArray(String[]::new));
    }

    public static String describe(List<String> fields) {
        return fields.isEmpty() ? "any row" : String.join(", ", fields);
    }
}
