package org.trefoil.document;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.trefoil.document.xml.XmlElement;

/**
 * A parameter that has the value of {@code leader} if a caller gives one, and else that of {@code fallback}. So graphs
 * with different defaults can stand in one file, and a value given at run time still reaches them all.
 */
public record FollowingParameter(String leader, String fallback) {
    /** The declared value of a leader. */
    public static final String UNSET = "(each graph has its own default)";

    private static final String CODE =
            "//#CTL2\nfunction string getValue() {\n\tstring given = getParamValue(\"%s\");\n" + "\treturn given == \""
                    + UNSET + "\" ? getParamValue(\"%s\") : given;\n}";
    private static final Pattern WRITTEN = Pattern.compile(Pattern.quote(CODE).replace("%s", "\\E(\\w+)\\Q"));

    /** The follower whose {@code dynamicValue} is {@code code}. */
    static Optional<FollowingParameter> parse(String code) {
        Matcher written = WRITTEN.matcher(code.strip());
        return written.matches()
                ? Optional.of(new FollowingParameter(written.group(1), written.group(2)))
                : Optional.empty();
    }

    public XmlElement declaration(String name) {
        return XmlElement.of("GraphParameter")
                .with("name", name)
                .withLines(List.of(XmlElement.attr("dynamicValue", CODE.formatted(leader, fallback))));
    }

    Optional<String> value(Parameters parameters) {
        return parameters
                .value(leader)
                .flatMap(given -> given.equals(UNSET) ? parameters.value(fallback) : Optional.of(given));
    }

    String references() {
        return "${" + leader + "}${" + fallback + "}";
    }
}
