package org.trefoil.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Small pieces of English. */
public final class English {
    private static final int MOST_LISTED = 8;

    private English() {}

    public static String count(long amount, String noun) {
        return amount + " " + noun + (amount == 1 ? "" : "s");
    }

    /** With at most two decimals. */
    static String number(double value) {
        return BigDecimal.valueOf(Math.min(value, Long.MAX_VALUE))
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** The first few, and how many more there are. */
    public static String some(List<String> items) {
        return items.size() <= MOST_LISTED
                ? String.join(", ", items)
                : String.join(", ", items.subList(0, MOST_LISTED - 1)) + " and " + (items.size() - MOST_LISTED + 1)
                        + " more";
    }

    static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** At most {@code most} characters. */
    static String shortened(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 3)) + "...";
    }
}
