package org.trefoil.document;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.diagnostic.Diagnostic;

/**
 * Tells where the passwords and tokens of graphs flow, so that messages and reports quote nothing from there. Replacing
 * their values in other text would give away a password that is also an ordinary word.
 */
public final class Secrets {
    public static final String HIDDEN = "***";

    private static final String SECRET_WORDS =
            "passw|passphrase|pwd|secret|token|credential|(?:api|access|private)_?key";
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)" + SECRET_WORDS + "|(?:^|_)pass$");
    private static final List<Pattern> CREDENTIALS = List.of(
            Pattern.compile("(:[/\\\\]{1,4}+[^/\\\\:@\\s]{0,200}+:)\\S{1,400}(?=@)"),
            Pattern.compile("(:[/\\\\]{1,4}+)[^/\\\\:@\\s]{1,400}+(?=@)"),
            Pattern.compile("(\\w:)(?![/\\\\(])\\S{1,400}(?=@)"),
            Pattern.compile("(://[^?\\s]{1,400}+\\?)\\S++"),
            Pattern.compile("(?i)((?:" + SECRET_WORDS + ")\\w{0,40}+=)(?:\"[^\"]*+\"|'[^']*+'|\\S++)"),
            Pattern.compile("(enc#)[\\w+/=]++"));
    /** What may have a colon in the URL of a local file. */
    private static final Pattern LOCAL_PARTS = Pattern.compile(
            "\\b(?:zip|gzip|tar|tgz):\\(|\\b(?:port|dict|file):|\\b[A-Za-z]:[/\\\\]|:(?:source|stream|discrete)\\b");

    private static final Pattern SCHEME = Pattern.compile("(?:[a-z]++:\\()*+[A-Za-z][A-Za-z0-9+]*+:(?=[/\\\\(])");
    /** Shorter values would hide ordinary words and numbers, and so give themselves away. */
    private static final int SHORTEST = 4;

    private final List<String> values;

    private final Set<String> parameters;

    private Secrets(List<String> values, Set<String> parameters) {
        this.parameters = parameters;
        this.values = values;
    }

    /** The parameters that are secure or named like a secret, and the attributes of nodes and connections so named. */
    public static Secrets of(Collection<Graph> graphs, Map<String, String> given) {
        Set<String> found = new HashSet<>();
        Set<String> names = new HashSet<>();
        given.forEach((name, value) -> {
            if (isNamedSecret(name)) {
                found.add(value);
            }
        });
        for (Graph graph : graphs) {
            graph.parameters().declared().forEach((name, parameter) -> {
                if (reach("${" + name + "}", graph.parameters())) {
                    names.add(name);
                }
                if (parameter.secret() || isNamedSecret(name)) {
                    names.addAll(graph.parameters()
                            .transitiveReferences(
                                    parameter.declaration().properties().getOrDefault("value", "")));
                    String value = given.getOrDefault(
                            name, parameter.declaration().properties().getOrDefault("value", ""));
                    found.add(graph.parameters().resolve(value));
                }
            });
            graph.resources(Resource.Kind.CONNECTION).forEach(connection -> addAttributes(connection, found, names));
            graph.writtenNodes().forEach(node -> addAttributes(node, found, names));
        }
        return new Secrets(
                found.stream()
                        .filter(value -> value.length() >= SHORTEST && !value.matches("true|false|\\$\\{\\w+}"))
                        .sorted(Comparator.comparing(String::length)
                                .reversed()
                                .thenComparing(Comparator.naturalOrder()))
                        .toList(),
                names);
    }

    private static void addAttributes(Configured holder, Set<String> found, Set<String> names) {
        holder.attributes().forEach((key, raw) -> {
            String open = isNamedSecret(key) ? "" : withoutCredentials(raw);
            Parameters.references(raw).stream()
                    .filter(name -> !open.contains("${" + name + "}"))
                    .forEach(name -> names.addAll(holder.parameters().transitiveReferences("${" + name + "}")));
        });
        holder.attributes().keySet().stream()
                .filter(Secrets::isNamedSecret)
                .forEach(name -> holder.resolved(name).ifPresent(found::add));
        // A parameter need not be declared: it may come from the environment.
        holder.attributes().values().stream()
                .flatMap(raw -> Parameters.references(raw).stream())
                .filter(Secrets::isNamedSecret)
                .forEach(name -> holder.parameters().value(name).ifPresent(found::add));
    }

    /** Whether a name, or a piece of code, speaks of a password or the like. */
    public static boolean isNamedSecret(String name) {
        return SECRET_NAME.matcher(name).find();
    }

    /** Whether pasting the parameters of {@code raw} may bring a secret into it. */
    public static boolean reach(String raw, Parameters parameters) {
        return parameters.transitiveReferences(raw).stream()
                .anyMatch(name -> isNamedSecret(name)
                        || Optional.ofNullable(parameters.declared().get(name))
                                .filter(Parameter::secret)
                                .isPresent());
    }

    /** Whether the parameter is a secret, has one in its value, or gives its value to one. */
    public boolean holds(String parameter) {
        return isNamedSecret(parameter) || parameters.contains(parameter);
    }

    /** A URL as written if it names a local file, and else only its scheme, since any other part may be a credential. */
    public static String shownUrl(String url) {
        if (!StringUtils.containsAny(LOCAL_PARTS.matcher(url).replaceAll(""), ":@=&") && !url.contains("enc#")) {
            return url;
        }
        Matcher scheme = SCHEME.matcher(url);
        return scheme.lookingAt() ? scheme.group() + "//..." : "...";
    }

    /** Hides what the text itself marks as secret: the credentials and queries of URLs, and values that follow such a name. */
    public static String withoutCredentials(String text) {
        String safe = text;
        if (StringUtils.containsAny(text, "@?=#")) {
            for (Pattern pattern : CREDENTIALS) {
                safe = pattern.matcher(safe).replaceAll("$1" + HIDDEN);
            }
        }
        return safe;
    }

    public static Diagnostic withoutCredentials(Diagnostic diagnostic) {
        return new Diagnostic(
                diagnostic.code(),
                diagnostic.file(),
                diagnostic.line(),
                diagnostic.node(),
                withoutCredentials(diagnostic.cause()),
                withoutCredentials(diagnostic.remedy()));
    }

    /** For the log of a run, where the engine and the graph's code may print any value. */
    public String hide(String line) {
        String safe = line;
        for (String value : values) {
            safe = safe.replace(value, HIDDEN);
        }
        return withoutCredentials(safe);
    }
}
