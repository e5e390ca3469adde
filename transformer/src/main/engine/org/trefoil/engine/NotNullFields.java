package org.trefoil.engine;

import java.util.Arrays;
import org.jetel.data.DataRecord;
import org.jetel.data.DataRecordFactory;
import org.jetel.metadata.DataRecordMetadata;
import org.jetel.util.bytes.CloverBuffer;
import org.trefoil.runtime.Layout;
import org.trefoil.runtime.Row;

/**
 * Filters, copies and sorts hand on raw bytes, so a null can arrive in a field that allows none. A component that
 * decodes the row then sees the field's default, or fails. This does the same for a task.
 */
final class NotNullFields {
    private final Layout layout;
    private final DataRecord record;
    private final CloverBuffer buffer = CloverBuffer.allocate(256, Integer.MAX_VALUE);

    /** Up to the last such field, its null as bytes. The other fields have an empty row. */
    private final Row[] nulls;

    NotNullFields(DataRecordMetadata metadata, Layout layout) {
        this.layout = layout;
        record = DataRecordFactory.newRecord(metadata);
        Row[] all = new Row[metadata.getNumFields()];
        int needed = 0;
        for (int i = 0; i < all.length; i++) {
            all[i] = new Row();
            if (!metadata.getField(i).isNullable()) {
                layout.encode(i, null, all[i]);
                needed = i + 1;
            }
        }
        nulls = Arrays.copyOf(all, needed);
    }

    void fill(Row row) {
        for (int i = 0, at = 0; i < nulls.length; i++) {
            int end = layout.end(i, row, at);
            if (Arrays.equals(row.data, at, end, nulls[i].data, 0, nulls[i].length)) {
                record.deserialize(buffer.clear().put(row.data, 0, row.length).flip());
                record.serialize(buffer.clear());
                EngineLayout.append(buffer.flip(), row.clear());
                return;
            }
            at = end;
        }
    }
}
