package org.trefoil.engine;

import java.util.ArrayList;
import java.util.List;
import org.jetel.data.DataField;
import org.jetel.data.DataRecord;
import org.jetel.data.DataRecordFactory;
import org.jetel.data.DecimalDataField;
import org.jetel.metadata.DataFieldContainerType;
import org.jetel.metadata.DataFieldMetadata;
import org.jetel.metadata.DataFieldType;
import org.jetel.metadata.DataRecordMetadata;
import org.jetel.util.bytes.CloverBuffer;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Layout;
import org.trefoil.runtime.Row;

/** A record in the engine's own serialisation, as it travels on edges. */
final class EngineLayout implements Layout {
    private static final int UNKNOWN = 0;
    private static final int TEXT = -1;

    /** Whether strings were seen to be written as {@link #textEnd} expects. All string fields are alike in that. */
    private static volatile boolean plainTextSeen;

    private final DataRecordMetadata metadata;
    private final DataRecord record;
    private final List<String> names = new ArrayList<>();
    private final CloverBuffer buffer = CloverBuffer.allocate(256, Integer.MAX_VALUE);
    private CloverBuffer view = buffer;

    /** The bytes that each field takes, or TEXT, or UNKNOWN if only the engine can tell. */
    private final int[] widths;

    EngineLayout(DataRecordMetadata metadata) {
        this.metadata = metadata;
        record = DataRecordFactory.newRecord(lenient(metadata));
        widths = new int[record.getNumFields()];
        int total = 0;
        for (int i = 0; i < widths.length; i++) {
            names.add(metadata.getField(i).getName());
            record.getField(i).setNull(true);
            record.getField(i).serialize(buffer.clear());
            total += buffer.position();
            widths[i] = switch (type(i)) {
                case "integer", "long", "number", "date", "boolean" -> buffer.position();
                default -> UNKNOWN;
            };
        }
        record.serialize(buffer.clear());
        if (buffer.position() != total) {
            throw new IllegalStateException("Record " + metadata.getName()
                    + " carries more than its fields, as in a jobflow. Trefoil's nodes run in graphs only.");
        }
        for (int i = 0; i < widths.length; i++) {
            if (type(i).equals("string") && writesPlainText(i)) {
                widths[i] = TEXT;
            }
        }
    }

    /** A new field that may not be null cannot always be serialised. */
    private static DataRecordMetadata lenient(DataRecordMetadata metadata) {
        DataRecordMetadata lenient = metadata;
        boolean copied = false;
        for (int i = 0; i < metadata.getNumFields(); i++) {
            if (!metadata.getField(i).isNullable()) {
                lenient = copied ? lenient : metadata.duplicate();
                copied = true;
                lenient.getField(i).setNullable(true);
            }
        }
        return lenient;
    }

    /** The serialisation is no public API, so the short cut past strings is taken only where it is seen to hold. */
    private boolean writesPlainText(int field) {
        if (!plainTextSeen && isPlainText(field, "a") && isPlainText(field, "ab\u0159".repeat(100))) {
            plainTextSeen = true;
        }
        return plainTextSeen;
    }

    private boolean isPlainText(int field, String sample) {
        Row row = new Row();
        encode(field, sample, row);
        return textEnd(row, 0) == row.length;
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

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public String type(int field) {
        DataFieldMetadata its = metadata.getField(field);
        String type = its.getDataType().getName();
        if (its.getDataType() == DataFieldType.DECIMAL) {
            type += "(" + its.getProperty("length") + "," + its.getProperty("scale") + ")";
        }
        DataFieldContainerType container = its.getContainerType();
        return container == DataFieldContainerType.SINGLE ? type : container + " of " + type;
    }

    @Override
    public String description() {
        List<Object> parts = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            DataFieldMetadata field = metadata.getField(i);
            parts.add(names.get(i));
            parts.add(type(i));
            parts.add(field.isNullable());
            parts.add(field.getDefaultValueStr());
            parts.add(field.getFormatStr());
            parts.add(field.getLocaleStr());
            parts.add(field.getTimeZoneStr());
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
            return view.position();
        }
        return start + widths[field];
    }

    @Override
    public void encode(int field, @Nullable Object value, Row to) {
        record.getField(field).setValue(value);
        record.getField(field).serialize(buffer.clear());
        append(buffer.flip(), to);
    }

    @Override
    public @Nullable Object decode(int field, Row bytes) {
        DataField value = load(field, bytes, 0);
        if (value.isNull()) {
            return null;
        }
        return value instanceof DecimalDataField decimal ? decimal.getBigDecimal() : value.getValue();
    }

    static void append(CloverBuffer bytes, Row to) {
        int start = to.extend(bytes.remaining());
        bytes.get(to.data, start, bytes.remaining());
    }

    private DataField load(int field, Row row, int start) {
        if (view.array() != row.data) {
            view = CloverBuffer.wrap(row.data);
        }
        record.getField(field).deserialize(view.clear().position(start));
        return record.getField(field);
    }
}
