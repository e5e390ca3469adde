package org.trefoil.runtime.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The record on one port, and how its host turns fields into bytes. One thread uses it at a time. */
public interface Layout {
    List<String> names();

    /** A field's type, such as string, decimal(12,2) or list of long. Bytes may be copied between equal types. */
    String type(int field);

    /** All that could change how the values of the record's first fields are computed, for the stamp. */
    String description(int fields);

    /** Where the field that starts at {@code start} ends. */
    int end(int field, Row row, int start);

    /** Appends a String, a number, a Date, a byte array or null. */
    void encode(int field, @Nullable Object value, Row to);

    /** The value of a field that is alone in {@code bytes}. A decimal is a BigDecimal. */
    @Nullable
    Object decode(int field, Row bytes);
}
