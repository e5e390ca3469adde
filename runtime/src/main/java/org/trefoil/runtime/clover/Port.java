package org.trefoil.runtime.clover;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Row;

/** One end of an edge. Rows pass as raw bytes where the layout allows that, and else as the engine's records. */
final class Port {
    private static final Class<?> RECORD = Api.type("data.DataRecord");
    private static final MethodHandle RUNS = Api.handle("graph.Node", "runIt");
    private static final MethodHandle READ_RAW = Api.handle("graph.InputPortDirect", "readRecordDirect", Buffer.TYPE);
    private static final MethodHandle WRITE_RAW =
            Api.handle("graph.OutputPortDirect", "writeRecordDirect", Buffer.TYPE);
    private static final MethodHandle READ = Api.handle("graph.InputPort", "readRecord", RECORD);
    private static final MethodHandle WRITE = Api.handle("graph.OutputPort", "writeRecord", RECORD);
    private static final MethodHandle END = Api.handle("graph.OutputPort", "eof");

    private final Object node;
    private final Object port;
    private final Buffer buffer = new Buffer();
    private final @Nullable CloverRecord record;
    private final @Nullable NotNullFields notNull;

    /** @param fillsDefaults whether rows are read as a component that decodes them would see them */
    Port(Object node, Object port, CloverLayout layout, boolean fillsDefaults) {
        this.node = node;
        this.port = port;
        record = layout.travelsAsRow ? null : CloverRecord.lenient(layout.metadata);
        notNull = fillsDefaults ? new NotNullFields(layout) : null;
    }

    boolean read(Row row) throws IOException, InterruptedException {
        try {
            if (!(boolean) RUNS.invokeExact(node)) {
                throw new InterruptedException();
            }
            if (record == null) {
                if (!(boolean) READ_RAW.invokeExact(port, buffer.clover)) {
                    return false;
                }
                Buffer.append(buffer.bytes(), row.clear());
            } else {
                if ((Object) READ.invokeExact(port, record.clover) == null) {
                    return false;
                }
                record.store(row);
            }
        } catch (Throwable e) {
            throw Api.ofPort(e);
        }
        if (notNull != null) {
            notNull.fill(row);
        }
        return true;
    }

    void write(Row row) throws IOException, InterruptedException {
        try {
            if (record == null) {
                WRITE_RAW.invokeExact(port, buffer.holding(row, 0, row.length).clover);
            } else {
                record.load(row);
                WRITE.invokeExact(port, record.clover);
            }
        } catch (Throwable e) {
            throw Api.ofPort(e);
        }
    }

    void end() throws IOException, InterruptedException {
        try {
            END.invokeExact(port);
        } catch (Throwable e) {
            throw Api.ofPort(e);
        }
    }
}
