package org.trefoil.runtime.slice;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/** Turns fields into bytes that sort as the engine sorts the rows. No such bytes are the start of others. */
final class SortKey {
    private static final int WIDE = 255;

    private final Fields fields;
    private final boolean[] descending;
    private final int[] scales;
    private final Row buffer = new Row();

    /** @param key as in {@code a(a);b(d)} */
    SortKey(Layout layout, String key) {
        List<String> names = new ArrayList<>(Config.items(key));
        descending = new boolean[names.size()];
        scales = new int[names.size()];
        for (int i = 0; i < descending.length; i++) {
            descending[i] = names.get(i).endsWith("(d)");
            names.set(i, names.get(i).replaceFirst("\\([ad]\\)$", ""));
        }
        fields = new Fields(layout, names, Attributes.SORT_KEY);
        Arrays.setAll(scales, i -> Decimals.scale(layout.type(layout.names().indexOf(names.get(i)))));
    }

    Row append(Row row, Row to) {
        fields.locate(row);
        for (int i = 0; i < descending.length; i++) {
            int start = to.length;
            append(fields.value(i, row, buffer), scales[i], to);
            if (descending[i]) {
                invert(to, start);
            }
        }
        return to;
    }

    /** Reverses the order that the bytes from {@code start} on give. */
    static void invert(Row bytes, int start) {
        for (int at = start; at < bytes.length; at++) {
            bytes.data[at] = (byte) ~bytes.data[at];
        }
    }

    /** Null comes first. */
    @SuppressWarnings("JavaUtilDate") // The engine's dates are of this class.
    static void append(@Nullable Object value, int scale, Row to) {
        if (value == null) {
            to.addByte(0);
        } else if (value instanceof CharSequence text) {
            append(text, to.addByte(1));
        } else if (value instanceof BigDecimal decimal) {
            append(decimal.movePointRight(scale).longValue(), to);
        } else if (value instanceof Double number) {
            // The engine puts -0.0 before 0.0, as these bits do.
            long bits = Double.doubleToLongBits(number);
            append(bits < 0 ? bits ^ Long.MAX_VALUE : bits, to);
        } else if (value instanceof Number whole) {
            append(whole.longValue(), to);
        } else if (value instanceof Date date) {
            append(date.getTime(), to);
        } else {
            append((Boolean) value ? 1 : 0, to);
        }
    }

    /** The sign and the number of bytes, and then these. */
    private static void append(long value, Row to) {
        int bytes = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) / 8;
        to.addByte(value < 0 ? 127 - bytes : 128 + bytes);
        for (int i = bytes - 1; i >= 0; i--) {
            to.addByte((int) (value >> (8 * i)));
        }
    }

    private static void append(CharSequence text, Row to) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c + 1 < WIDE) {
                to.addByte(c + 1);
            } else {
                to.addByte(WIDE).addByte(c >> 8).addByte(c);
            }
        }
        to.addByte(0);
    }
}
