package org.trefoil.runtime.clover;

import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/**
 * A record in the engine's own serialisation. The engine promises nothing about those bytes, so each short cut is tried
 * on samples first. Where one does not hold, the engine does the work.
 */
final class CloverLayout implements Layout {
    private static final int UNKNOWN = 0;
    private static final int TEXT = -1;

    /** A small and a large value of each type that may have a short cut. */
    @SuppressWarnings("JavaUtilDate") // The engine's dates are of this class.
    private static final Map<String, List<Object>> SAMPLES = Map.of(
            "string", List.of("a", "ab\u0159".repeat(100)),
            "integer", List.of(1, -1_234_567_890),
            "long", List.of(1L, -1_234_567_890_123_456_789L),
            "number", List.of(1.0, -Math.PI),
            "date", List.of(new Date(0), new Date(1_234_567_890_123L)),
            "boolean", List.of(false, true));

    final Object metadata;

    /** Whether a record on an edge is a row: the bytes of its fields, and no more. In a jobflow it is not. */
    final boolean travelsAsRow;

    private final Value[] fields;
    private final Object[] described;
    private final List<String> names = new ArrayList<>();
    private final Buffer buffer = new Buffer();
    private Buffer view = buffer;
    private byte[] viewed = new byte[0];

    /** The bytes that each field takes, or TEXT, or UNKNOWN if only the engine can tell. */
    private final int[] widths;

    CloverLayout(Object metadata) {
        this.metadata = metadata;
        described = CloverRecord.fieldsOf(metadata);
        CloverRecord record = CloverRecord.lenient(metadata);
        fields = record.fields;
        widths = new int[fields.length];
        for (int i = 0; i < fields.length; i++) {
            names.add((String) Api.get(described[i], "getName"));
            fields[i].set(null);
        }
        boolean holdsForNulls = record.isItsFields();
        for (int i = 0; i < fields.length; i++) {
            widths[i] = width(i);
        }
        travelsAsRow = holdsForNulls && record.isItsFields();
    }

    /** Leaves a sample in the field. */
    private int width(int field) {
        List<Object> samples = SAMPLES.get(type(field));
        if (samples == null) {
            return UNKNOWN;
        }
        List<Row> rows = List.of(new Row(), new Row(), new Row());
        boolean fixed = true;
        boolean text = type(field).equals("string");
        for (int i = 0; i < rows.size(); i++) {
            encode(field, i == 0 ? null : samples.get(i - 1), rows.get(i));
            fixed &= rows.get(i).length == rows.get(0).length;
            text = text && textEnd(rows.get(i), 0) == rows.get(i).length;
        }
        return text ? TEXT : fixed ? rows.get(0).length : UNKNOWN;
    }

    /** The length plus 1, seven bits to a byte, and then two bytes to a character. */
    private static int textEnd(Row row, int start) {
        int at = start;
        int length = 0;
        int shift = 0;
        do {
            length |= (row.data[at] & 127) << shift;
            shift += 7;
        } while (row.data[at++] < 0);
        return length == 0 ? at : at + 2 * (length - 1);
    }

    /** Whether the field was seen to be written as {@link #textEnd} expects. */
    boolean isPlainText(int field) {
        return widths[field] == TEXT;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public String type(int field) {
        return fields[field].type;
    }

    @Override
    public String description(int count) {
        List<@Nullable Object> parts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            parts.add(names.get(i));
            parts.add(type(i));
            for (String getter :
                    List.of("isNullable", "getDefaultValueStr", "getFormatStr", "getLocaleStr", "getTimeZoneStr")) {
                parts.add(Api.call(described[i], getter));
            }
        }
        return parts.toString();
    }

    @Override
    public int end(int field, Row row, int start) {
        if (widths[field] == TEXT) {
            return textEnd(row, start);
        }
        if (widths[field] == UNKNOWN) {
            load(field, row, start);
            return view.bytes().position();
        }
        return start + widths[field];
    }

    @Override
    public void encode(int field, @Nullable Object value, Row to) {
        fields[field].set(value).serialize(buffer.clear()).appendWritten(to);
    }

    @Override
    public @Nullable Object decode(int field, Row bytes) {
        return load(field, bytes, 0).get();
    }

    private Value load(int field, Row row, int start) {
        if (viewed != row.data) {
            viewed = row.data;
            view = new Buffer(viewed);
        }
        view.bytes().clear().position(start);
        fields[field].deserialize(view);
        return fields[field];
    }
}
