package org.trefoil.runner.code;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Failure;
import org.trefoil.schema.keys.Keys;

/** The attribute {@code errorActions}: which negative results of a transform skip a row, and which fail the graph. */
public final class ErrorActions {
    private static final Pattern ACTION =
            Pattern.compile("(?:(-?\\d{1,9}|MIN_INT)\\s*:?=\\s*)?(STOP|CONTINUE)", Pattern.CASE_INSENSITIVE);
    private static final int ANY_OTHER = Integer.MIN_VALUE;

    /** Only SKIP skips. */
    public static final ErrorActions DEFAULT = new ErrorActions(Map.of(NodeCode.SKIP, true));

    private final Map<Integer, Boolean> skips;

    private ErrorActions(Map<Integer, Boolean> skips) {
        this.skips = skips;
    }

    public static ErrorActions of(Attributes attributes) {
        Optional<String> text = attributes.text("errorActions");
        if (text.isEmpty()) {
            return DEFAULT;
        }
        Map<Integer, Boolean> skips = new HashMap<>();
        for (String item : Keys.split(text.get().strip())) {
            Matcher action = ACTION.matcher(item);
            if (!action.matches()) {
                throw new Failure("\"" + item + "\" is not an error action");
            }
            String code = action.group(1);
            boolean other = code == null || code.equalsIgnoreCase("MIN_INT");
            skips.put(
                    other ? ANY_OTHER : Integer.parseInt(code), action.group(2).equalsIgnoreCase("CONTINUE"));
        }
        return new ErrorActions(skips);
    }

    /** Whether a result asks for a row. Fails if it is an error that does not skip. */
    public boolean accepts(int result) {
        if (result < 0 && !skips.getOrDefault(result, skips.getOrDefault(ANY_OTHER, false))) {
            throw new Failure("The transform returned " + result);
        }
        return result >= 0;
    }
}
