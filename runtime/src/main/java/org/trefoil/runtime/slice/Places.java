package org.trefoil.runtime.slice;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/**
 * The last field of a record, whose bytes are a row's position, its slice and the length of the position. Where the host
 * writes bytes as they are after a header, the field is found from the row's end.
 */
final class Places {
    private static final int TRAILER = 2 * Integer.BYTES;
    private static final int SHORT = 1 << 8;

    private final Layout layout;
    private final int field;
    private final boolean plain;
    private final @Nullable Row[] headers = new Row[SHORT];
    private final Row place = new Row();

    Places(Layout layout) {
        this.layout = layout;
        field = layout.names().size() - 1;
        if (!layout.type(field).equals("byte")) {
            throw new TaskException("The record's last field must be a byte field. Derive the graph again.");
        }
        byte[] sample = "a position and a slice".getBytes(StandardCharsets.US_ASCII);
        Row encoded = new Row();
        layout.encode(field, sample, encoded);
        plain = encoded.length >= sample.length
                && encoded.sameAs(new Row().add(header(sample.length)).add(sample, 0, sample.length));
    }

    /** Completes a row that has all other fields. */
    Row append(Row position, int slice, Row to) {
        if (plain) {
            return to.add(header(position.length + TRAILER))
                    .add(position)
                    .addInt(slice)
                    .addInt(position.length);
        }
        place.clear().add(position).addInt(slice).addInt(position.length);
        layout.encode(field, Arrays.copyOf(place.data, place.length), to);
        return to;
    }

    /** Takes the field off a row, appends its position to {@code position}, and returns its slice. */
    int cut(Row row, Row position) {
        Row bytes = plain ? row : decoded(row);
        int length = bytes.intAt(bytes.length - Integer.BYTES);
        int end = bytes.length - TRAILER;
        position.add(bytes.data, end - length, end);
        if (plain) {
            row.length = end - length - header(length + TRAILER).length;
        }
        return bytes.intAt(end);
    }

    private Row decoded(Row row) {
        int start = 0;
        for (int i = 0; i < field; i++) {
            start = layout.end(i, row, start);
        }
        byte[] bytes =
                (byte[]) requireNonNull(layout.decode(field, place.clear().add(row.data, start, row.length)));
        row.length = start;
        return place.clear().add(bytes, 0, bytes.length);
    }

    private Row header(int length) {
        Row header = length < SHORT ? headers[length] : null;
        if (header == null) {
            header = new Row();
            layout.encode(field, new byte[length], header);
            header.length -= length;
            if (length < SHORT) {
                headers[length] = header;
            }
        }
        return header;
    }
}
