package org.trefoil.document;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Limits;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.xml.XmlElement;

/**
 * A graph's parameters, and the pasting of {@code ${NAME}} into text. An undeclared name is looked up in the
 * environment and the system properties. A name that is undefined, secret, or computed while there is no evaluator
 * stays in the text.
 */
public final class Parameters {
    public static final Parameters NONE = new Parameters(Map.of(), null, null);

    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([a-zA-Z_]\\w*)}");

    /** Runs the CTL of a {@code dynamicValue}. */
    @FunctionalInterface
    public interface Evaluator {
        /** The result of {@code getValue()} in {@code code}, whose references are already resolved. */
        String evaluate(String name, String code, Parameters parameters);
    }

    private final Map<String, Parameter> declared;
    private final @Nullable Evaluator evaluator;
    private final @Nullable Path graphFile;
    private final Map<String, Optional<String>> values = new HashMap<>();
    private final Set<String> resolving = new LinkedHashSet<>();
    private long expanded;
    private long pasted;

    public Parameters(Map<String, Parameter> declared, @Nullable Evaluator evaluator, @Nullable Path graphFile) {
        this.declared = Collections.unmodifiableMap(new LinkedHashMap<>(declared));
        this.evaluator = evaluator;
        this.graphFile = graphFile;
    }

    /** By name, in order of definition. */
    public Map<String, Parameter> declared() {
        return declared;
    }

    /** The resolved value of a name, if it is known. */
    public synchronized Optional<String> value(String name) {
        Optional<String> known = values.get(name);
        if (known != null) {
            return known;
        }
        if (resolving.size() >= Limits.PARAMETER_DEPTH.max()) {
            throw refuse(Limits.PARAMETER_DEPTH.exceeded());
        }
        if (!resolving.add(name)) {
            throw refuse(Diagnostic.of(
                    "recursive-parameter",
                    "Parameter " + name + " refers to itself: " + String.join(" -> ", resolving) + " -> " + name,
                    "Give one of these a value that does not refer to the others"));
        }
        try {
            Optional<String> value = compute(name);
            expanded += value.map(String::length).orElse(0);
            checkExpansion(expanded);
            values.put(name, value);
            return value;
        } finally {
            resolving.remove(name);
        }
    }

    private Optional<String> compute(String name) {
        Parameter parameter = declared.get(name);
        if (parameter == null) {
            return name.isEmpty() ? Optional.empty() : fromEnvironment(name).map(this::resolve);
        }
        Optional<String> code = parameter.dynamicValue();
        Optional<FollowingParameter> follower = code.flatMap(FollowingParameter::parse);
        if (follower.isPresent()) {
            return follower.get().value(this);
        }
        if (evaluator != null && code.isPresent() && !parameter.secret()) {
            return Optional.of(resolve(evaluator.evaluate(name, resolve(code.get()), this)));
        }
        return parameter.raw().map(this::resolve);
    }

    private static Optional<String> fromEnvironment(String name) {
        return Optional.ofNullable(System.getenv(name))
                .or(() -> Optional.ofNullable(System.getProperty(name.replace('_', '.'))))
                .or(() -> Optional.ofNullable(System.getProperty(name)));
    }

    /** {@code raw} with every known parameter pasted in. Escapes such as {@code \n} stay as written. */
    public String resolve(String raw) {
        return expand(raw, this::value);
    }

    /** For a name or a record, which reports show. Secrets stay references, unless the graph is read to be run. */
    public String resolveShown(String raw) {
        return evaluator != null
                ? resolve(raw)
                : expand(raw, name -> Secrets.reach("${" + name + "}", this) ? Optional.empty() : value(name));
    }

    /** Works on the output, so that a pasted value can complete a name, as in {@code ${DIR_${STAGE}}}. */
    private String expand(String raw, Function<String, Optional<String>> lookUp) {
        if (!raw.contains("${")) {
            return raw;
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < raw.length(); i++) {
            int start = raw.charAt(i) == '}' ? startOfOpenReference(out) : -1;
            Optional<String> value = start < 0 ? Optional.empty() : lookUp.apply(out.substring(start + 2));
            if (value.isPresent()) {
                out.replace(start, out.length(), value.get());
                checkExpansion((long) out.length() - raw.length());
            } else {
                out.append(raw.charAt(i));
            }
        }
        return out.toString();
    }

    private static int startOfOpenReference(StringBuilder text) {
        int name = text.length();
        while (name > 0 && isNamePart(text.charAt(name - 1))) {
            name--;
        }
        boolean opened = name >= 2 && text.charAt(name - 1) == '{' && text.charAt(name - 2) == '$';
        return opened && name < text.length() && !Character.isDigit(text.charAt(name)) ? name - 2 : -1;
    }

    private static boolean isNamePart(char character) {
        return character == '_' || (character < 0x80 && Character.isLetterOrDigit(character));
    }

    /** Refuses recursion and runaway growth in an element now, and not whenever one of its values is first used. */
    public synchronized void admit(XmlElement element) {
        for (String raw : element.values().filter(text -> text.contains("${")).toList()) {
            pasted += resolve(raw).length() - raw.length();
            if (pasted > Limits.PASTED_TEXT.max()) {
                throw refuse(Limits.PASTED_TEXT.exceeded());
            }
        }
    }

    /** Whether resolving {@code raw} leaves no reference in it. */
    public boolean isResolved(String raw) {
        return !REFERENCE.matcher(resolve(raw)).find();
    }

    /** The names that {@code raw} itself refers to, in order. */
    public static Set<String> references(String raw) {
        Set<String> names = new LinkedHashSet<>();
        for (Matcher matcher = REFERENCE.matcher(raw); matcher.find(); ) {
            names.add(matcher.group(1));
        }
        return names;
    }

    /** {@code raw} with the name in each reference changed. */
    public static String renameReferences(String raw, UnaryOperator<String> newName) {
        return REFERENCE
                .matcher(raw)
                .replaceAll(match -> Matcher.quoteReplacement("${" + newName.apply(match.group(1)) + "}"));
    }

    /** The names that {@code raw} refers to, directly or through the values and code of other parameters. */
    public SortedSet<String> transitiveReferences(String raw) {
        SortedSet<String> names = new TreeSet<>();
        Deque<String> texts = new ArrayDeque<>(List.of(raw));
        while (!texts.isEmpty()) {
            expand(texts.pop(), name -> {
                Parameter parameter = declared.get(name);
                if (names.add(name) && parameter != null) {
                    parameter.raw().or(parameter::dynamicValue).ifPresent(texts::push);
                    parameter
                            .dynamicValue()
                            .flatMap(FollowingParameter::parse)
                            .ifPresent(own -> texts.push(own.references()));
                }
                return value(name);
            });
        }
        return names;
    }

    private void checkExpansion(long characters) {
        if (characters > Limits.PARAMETER_EXPANSION.max()) {
            throw refuse(Limits.PARAMETER_EXPANSION.exceeded());
        }
    }

    private TrefoilException refuse(Diagnostic diagnostic) {
        return TrefoilException.badInput(graphFile == null ? diagnostic : diagnostic.in(graphFile));
    }
}
