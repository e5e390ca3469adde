package org.trefoil.runtime.slice;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Row;

/** What one aggregate function knows of one group. */
interface Tally {
    /** @param bytes of the function's field, and {@code value} what they stand for */
    void add(Row bytes, @Nullable Object value, Row position);

    /** Returns false if the function must see the rest of the group again. */
    boolean remove(@Nullable Object value, Row position);

    void store(Row to);

    void load(ByteBuffer from);

    /** Appends the function's result as a field. */
    void result(Row to);

    static void storeBytes(Row bytes, Row to) {
        to.addInt(bytes.length).add(bytes);
    }

    /** Replaces the content of {@code into}. */
    static Row loadBytes(ByteBuffer from, Row into) {
        int length = from.getInt();
        into.clear().extend(length);
        from.get(into.data, 0, length);
        return into;
    }
}
