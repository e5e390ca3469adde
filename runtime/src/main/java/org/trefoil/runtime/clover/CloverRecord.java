package org.trefoil.runtime.clover;

import org.trefoil.runtime.host.Row;

/** A DataRecord. It turns into a row and back field by field, whatever else the engine puts on an edge. */
final class CloverRecord {
    /** The engine's object. */
    final Object clover;

    final Value[] fields;
    private final Buffer buffer = new Buffer();

    CloverRecord(Object metadata) {
        clover = Api.get(Api.type("data.DataRecordFactory"), "newRecord", metadata);
        Object[] all = (Object[]) Api.get(clover, "getFields");
        fields = new Value[all.length];
        for (int i = 0; i < all.length; i++) {
            fields[i] = new Value(all[i]);
        }
    }

    /** With every field nullable. A new field that may not be null cannot always be serialised. */
    static CloverRecord lenient(Object metadata) {
        Object[] described = fieldsOf(metadata);
        Object copy = null;
        for (int i = 0; i < described.length; i++) {
            if (!isNullable(described[i])) {
                copy = copy == null ? Api.get(metadata, "duplicate") : copy;
                Api.call(Api.get(copy, "getField", i), "setNullable", true);
            }
        }
        return new CloverRecord(copy == null ? metadata : copy);
    }

    /** The metadata of a record's fields. */
    static Object[] fieldsOf(Object metadata) {
        return (Object[]) Api.get(metadata, "getFields");
    }

    static boolean isNullable(Object fieldMetadata) {
        return (boolean) Api.get(fieldMetadata, "isNullable");
    }

    void load(Row row) {
        buffer.holding(row, 0, row.length);
        for (Value field : fields) {
            field.deserialize(buffer);
        }
    }

    /** Replaces the content of {@code row}. */
    Row store(Row row) {
        buffer.clear();
        for (Value field : fields) {
            field.serialize(buffer);
        }
        return buffer.appendWritten(row.clear());
    }

    /** Whether the engine serialises the record, as it stands, as its fields and nothing else. */
    boolean isItsFields() {
        Api.call(clover, "serialize", buffer.clear().clover);
        return buffer.appendWritten(new Row()).sameAs(store(new Row()));
    }
}
