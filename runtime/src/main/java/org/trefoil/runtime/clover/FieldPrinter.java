package org.trefoil.runtime.clover;

import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Row;

/**
 * Writes one field as a flat file has it. The engine formats the value, except where a short cut from the row's bytes
 * is seen to give the same.
 */
final class FieldPrinter {
    private static final int NO_QUOTE = -1;

    private final Value field;
    private final CharsetEncoder encoder;
    private final boolean utf8;
    private final int quote;
    private final Buffer buffer = new Buffer();
    private final boolean delimited;
    private final boolean byteBased;
    private final int size;
    private final boolean plainText;
    private final boolean plainNumber;
    private @Nullable Row nullText;

    /**
     * @param isText whether the field is a string whose bytes start with their length
     * @param quote null if fields are not quoted
     */
    FieldPrinter(Value field, boolean isText, Charset charset, @Nullable Character quote) {
        this.field = field;
        encoder = charset.newEncoder();
        utf8 = charset.equals(StandardCharsets.UTF_8);
        this.quote = quote == null || field.type.endsWith("byte") ? NO_QUOTE : quote;
        delimited = (boolean) Api.get(field.metadata, "isDelimited");
        byteBased = (boolean) Api.get(field.metadata, "isByteBased");
        size = ((Number) Api.get(field.metadata, "getSize")).intValue();
        boolean plain = delimited && !(boolean) Api.get(field.metadata, "hasFormat");
        plainText = plain && isText && agrees("Az 09\n~\\".repeat(20), true);
        plainNumber =
                plain && (field.type.equals("integer") || field.type.equals("long")) && agrees(-1234567890, false);
    }

    private boolean agrees(Object sample, boolean text) {
        Row row = field.set(sample).serialize(buffer.clear()).appendWritten(new Row());
        Row quick = new Row();
        return (text ? text(row, 0, row.length, quick) : number(row, 0, row.length, quick))
                && quick.sameAs(byEngine(row, 0, row.length, new Row()));
    }

    /** Appends the field that lies in {@code row} from {@code start} up to {@code end}. */
    void print(Row row, int start, int end, Row to) {
        if (plainText && row.data[start] == 0) {
            if (nullText == null) {
                nullText = byEngine(row, start, end, new Row());
            }
            to.add(nullText);
        } else if (!(plainText ? text(row, start, end, to) : plainNumber && number(row, start, end, to))) {
            byEngine(row, start, end, to);
        }
    }

    /** Returns false, and appends nothing, if a character needs the engine. */
    private boolean text(Row row, int start, int end, Row to) {
        byte[] in = row.data;
        int at = start;
        while (in[at] < 0) {
            at++;
        }
        int before = to.extend(2 * (end - start) + 2);
        byte[] out = to.data;
        int length = quoted(out, before);
        for (at++; at < end; at += 2) {
            char c = (char) (in[at] << 8 | (in[at + 1] & 255));
            if (c < 0x80 && c != quote) {
                out[length++] = (byte) c;
            } else if (!utf8 || c == quote || Character.isSurrogate(c)) {
                to.length = before;
                return false;
            } else {
                if (c >= 0x800) {
                    out[length++] = (byte) (0xE0 | c >> 12);
                }
                out[length++] = (byte) ((c >= 0x800 ? 0x80 : 0xC0) | (c >> 6 & 63));
                out[length++] = (byte) (0x80 | (c & 63));
            }
        }
        to.length = quoted(out, length);
        return true;
    }

    /** Returns false for the smallest value, which is null. */
    private boolean number(Row row, int start, int end, Row to) {
        boolean wide = end - start == Long.BYTES;
        long value = wide ? (long) row.intAt(start) << 32 | (row.intAt(start + 4) & 0xFFFFFFFFL) : row.intAt(start);
        if (value == (wide ? Long.MIN_VALUE : Integer.MIN_VALUE)) {
            return false;
        }
        int width = value < 0 ? 2 : 1;
        for (long rest = value / 10; rest != 0; rest /= 10) {
            width++;
        }
        int before = to.extend(width + 2);
        int first = quoted(to.data, before);
        to.data[first] = '-';
        long rest = Math.abs(value);
        for (int at = first + width - 1; at >= first + (value < 0 ? 1 : 0); at--, rest /= 10) {
            to.data[at] = (byte) ('0' + rest % 10);
        }
        to.length = quoted(to.data, first + width);
        return true;
    }

    private int quoted(byte[] out, int at) {
        if (quote == NO_QUOTE) {
            return at;
        }
        out[at] = (byte) quote;
        return at + 1;
    }

    private Row byEngine(Row row, int start, int end, Row to) {
        field.deserialize(buffer.holding(row, start, end));
        try {
            if (!delimited) {
                return fixed(to);
            }
            if (quote == NO_QUOTE) {
                field.format(buffer.clear(), encoder, -1);
                return buffer.appendWritten(to);
            }
            String mark = String.valueOf((char) quote);
            return put(mark + field.text().replace(mark, mark + mark) + mark, to);
        } catch (CharacterCodingException e) {
            throw new TaskException("A value of " + Api.get(field.metadata, "getName") + " has a character that "
                    + encoder.charset() + " lacks.");
        }
    }

    /** Text is cut or padded to a number of characters. Bytes are only cut. */
    private Row fixed(Row to) throws CharacterCodingException {
        int start = to.length;
        int characters = field.format(buffer.clear(), encoder, size);
        buffer.appendWritten(to);
        if (!byteBased) {
            return put(" ".repeat(size - characters), to);
        }
        to.length = Math.min(to.length, start + size);
        return to;
    }

    private Row put(String text, Row to) throws CharacterCodingException {
        return Buffer.append(encoder.encode(CharBuffer.wrap(text)), to);
    }
}
