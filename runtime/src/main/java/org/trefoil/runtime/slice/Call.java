package org.trefoil.runtime.slice;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/** An aggregate function, its argument and the field that takes its result. */
final class Call {
    private static final Pattern FORM = Pattern.compile("(\\w+)\\((.*)\\)");

    enum Function {
        COUNT,
        COUNTNONNULL,
        SUM,
        AVG,
        MIN,
        MAX,
        FIRST,
        FIRSTNONNULL,
        LAST,
        LASTNONNULL
    }

    private final Function function;
    private final String argument;
    private final Layout output;
    private final int field;
    private final int scale;
    private final boolean floating;
    private final Row rank = new Row();

    /** @param text as in {@code sum(amount)} */
    Call(String text, Layout input, Layout output, int field) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()
                || !Arrays.toString(Function.values()).contains(parts.group(1).toUpperCase(Locale.ROOT))) {
            throw new TaskException(Attributes.TOTALS, text + " is no function that is known. Derive the graph again.");
        }
        function = Function.valueOf(parts.group(1).toUpperCase(Locale.ROOT));
        argument = parts.group(2);
        this.output = output;
        this.field = field;
        int index = input.names().indexOf(argument);
        String type = index < 0 ? "" : input.type(index);
        scale = Decimals.scale(type);
        floating = adds() && resultType().equals("number") && !type.equals("integer");
    }

    Function function() {
        return function;
    }

    /** Empty for {@code count()}. */
    String argument() {
        return argument;
    }

    boolean adds() {
        return function == Function.SUM || function == Function.AVG;
    }

    /** Whether it rounds at each row, so that it must see its whole group in order. */
    boolean isFloating() {
        return floating;
    }

    String resultType() {
        return output.type(field);
    }

    void encode(@Nullable Object result, Row to) {
        output.encode(field, result, to);
    }

    Tally newTally() {
        return function.compareTo(Function.AVG) <= 0 ? new Sum(this) : new Witness(this);
    }

    /** Bytes that are least for the row whose value counts, or null if this row's cannot. Valid until the next call. */
    @Nullable
    Row rank(@Nullable Object value, Row position) {
        if (value == null && function != Function.FIRST && function != Function.LAST) {
            return null;
        }
        rank.clear();
        if (function == Function.MIN || function == Function.MAX) {
            SortKey.append(value, scale, rank);
            if (function == Function.MAX) {
                SortKey.invert(rank, 0);
            }
        }
        rank.add(position);
        if (function == Function.LAST || function == Function.LASTNONNULL) {
            SortKey.invert(rank, 0);
        }
        return rank;
    }
}
