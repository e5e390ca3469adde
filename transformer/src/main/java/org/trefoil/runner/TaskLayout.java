package org.trefoil.runner;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runner.file.CloverFiles;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** The runner's rows as bytes for the tasks: each value after its length. */
record TaskLayout(Schema schema) implements Layout {
    @Override
    public List<String> names() {
        return schema.fieldNames();
    }

    @Override
    public String type(int index) {
        Field field = schema.fields().get(index);
        String type = field.type().text()
                + (field.type() == FieldType.DECIMAL ? "(" + field.precision() + "," + field.scale() + ")" : "");
        return field.container() == Field.Container.SINGLE ? type : field.container() + " of " + type;
    }

    @Override
    public String description(int fields) {
        return schema.fields().subList(0, fields).toString();
    }

    @Override
    public int end(int field, Row row, int start) {
        return start + Integer.BYTES + row.intAt(start);
    }

    @Override
    public void encode(int field, @Nullable Object value, Row to) {
        write(value, to, streamInto(to));
    }

    @Override
    public @Nullable Object decode(int field, Row bytes) {
        return valueAt(bytes, 0);
    }

    void pack(Object[] values, Row into) {
        DataOutputStream out = streamInto(into.clear());
        for (int field = 0; field < values.length; field++) {
            write(values[field], into, out);
        }
    }

    private static void write(@Nullable Object value, Row row, DataOutputStream intoRow) {
        int start = row.extend(Integer.BYTES);
        try {
            CloverFiles.write(intoRow, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteBuffer.wrap(row.data).putInt(start, row.length - start - Integer.BYTES);
    }

    private static DataOutputStream streamInto(Row row) {
        return new DataOutputStream(new OutputStream() {
            @Override
            public void write(int value) {
                int at = row.extend(1);
                row.data[at] = (byte) value;
            }

            @Override
            public void write(byte[] bytes, int start, int count) {
                row.add(bytes, start, start + count);
            }
        });
    }

    Object[] unpack(Row row) {
        Object[] values = new Object[schema.fields().size()];
        int at = 0;
        for (int field = 0; field < values.length; field++) {
            values[field] = valueAt(row, at);
            at = end(field, row, at);
        }
        return values;
    }

    private static @Nullable Object valueAt(Row row, int start) {
        return CloverFiles.read(ByteBuffer.wrap(row.data, start + Integer.BYTES, row.intAt(start)));
    }
}
