package org.trefoil.runtime.clover;

import java.util.Arrays;
import org.trefoil.runtime.host.Row;

/**
 * Filters, copies and sorts hand on raw bytes, so a null can arrive in a field that allows none. A component that
 * decodes the row then sees the field's default, or fails. This does the same for a task.
 */
final class NotNullFields {
    private final CloverLayout layout;
    private final CloverRecord record;

    /** Up to the last such field, its null as bytes. The other fields have an empty row. */
    private final Row[] nulls;

    NotNullFields(CloverLayout layout) {
        this.layout = layout;
        record = new CloverRecord(layout.metadata);
        Row[] all = new Row[record.fields.length];
        int needed = 0;
        for (int i = 0; i < all.length; i++) {
            all[i] = new Row();
            if (!CloverRecord.isNullable(record.fields[i].metadata)) {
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
                record.load(row);
                record.store(row);
                return;
            }
            at = end;
        }
    }
}
