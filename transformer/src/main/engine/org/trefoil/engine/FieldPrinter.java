package org.trefoil.engine;

import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jetel.data.DataField;
import org.jetel.exception.JetelRuntimeException;
import org.jetel.metadata.DataFieldMetadata;
import org.jetel.util.bytes.CloverBuffer;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Row;

/**
 * Writes one field as a flat file has it. The engine formats the value, except where a short cut from the row's bytes
 * is seen to give the same.
 */
final class FieldPrinter {
    private static final int NO_QUOTE = -1;

    private final DataField field;
    private final DataFieldMetadata metadata;
    private final CharsetEncoder encoder;
    private final boolean utf8;
    private final int quote;
    private final CloverBuffer buffer = CloverBuffer.allocate(256, Integer.MAX_VALUE);
    private final boolean plainText;
    private final boolean plainNumber;
    private @Nullable Row nullText;

    /** @param quote null if fields are not quoted */
    FieldPrinter(DataField field, String type, Charset charset, @Nullable Character quote) {
        this.field = field;
        metadata = field.getMetadata();
        encoder = charset.newEncoder();
        utf8 = charset.equals(StandardCharsets.UTF_8);
        this.quote = quote == null || type.endsWith("byte") ? NO_QUOTE : quote;
        boolean plain = metadata.isDelimited() && !metadata.hasFormat();
        plainText = plain && type.equals("string") && agrees("Az 09\n~\\".repeat(20), true);
        plainNumber = plain && (type.equals("integer") || type.equals("long")) && agrees(-1234567890, false);
    }

    private boolean agrees(Object sample, boolean text) {
        field.setValue(sample);
        field.serialize(buffer.clear());
        Row row = new Row();
        EngineLayout.append(buffer.flip(), row);
        Row quick = new Row();
        Row sure = byEngine(row, 0, row.length, new Row());
        return (text ? text(row, 0, row.length, quick) : number(row, 0, row.length, quick))
                && Arrays.equals(quick.data, 0, quick.length, sure.data, 0, sure.length);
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
        field.deserialize(buffer.clear().put(row.data, start, end - start).flip());
        buffer.clear();
        try {
            if (!metadata.isDelimited()) {
                fixed(metadata.getSize());
            } else if (quote == NO_QUOTE) {
                field.toByteBuffer(buffer, encoder);
            } else {
                String mark = String.valueOf((char) quote);
                put(mark + field.toString().replace(mark, mark + mark) + mark);
            }
        } catch (CharacterCodingException e) {
            throw new JetelRuntimeException(
                    "A value of " + metadata.getName() + " has a character that " + encoder.charset() + " lacks.", e);
        }
        EngineLayout.append(buffer.flip(), to);
        return to;
    }

    /** Text is cut or padded to a number of characters. Bytes are only cut. */
    private void fixed(int size) throws CharacterCodingException {
        int characters = field.toByteBuffer(buffer, encoder, size);
        if (metadata.isByteBased()) {
            buffer.position(Math.min(size, buffer.position()));
        } else {
            put(" ".repeat(size - characters));
        }
    }

    private void put(String text) throws CharacterCodingException {
        buffer.put(encoder.encode(CharBuffer.wrap(text)));
    }
}
