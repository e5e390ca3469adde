package org.trefoil.schema;

import java.util.regex.Pattern;

/** What the patterns of dates mean to Java and to Joda. */
public final class DatePatterns {
    private static final Pattern LETTERS = Pattern.compile("([yYx])\\1*+");

    private DatePatterns() {}

    /** Whether parsing may take the century from the present time, so that one text gives another date some day. */
    public static boolean hasTwoDigitYear(String pattern) {
        return !pattern.regionMatches(true, 0, "iso-8601:", 0, "iso-8601:".length())
                && LETTERS.matcher(pattern.replaceAll("'[^']*'", " "))
                        .results()
                        .anyMatch(run -> run.group().length() <= 2);
    }
}
