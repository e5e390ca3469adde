package org.trefoil.runtime.clover;

import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import org.trefoil.runtime.host.Row;

/** A CloverBuffer on the heap, which grows as the engine writes to it. */
final class Buffer {
    private static final String NAME = "util.bytes.CloverBuffer";
    static final Class<?> TYPE = Api.type(NAME);
    private static final MethodHandle BYTES = Api.handle(NAME, "buf");
    private static final MethodHandle WRAP = Api.handle(NAME, "wrap", byte[].class);

    /** The engine's object. */
    Object clover;

    Buffer() {
        clover = allocate(256);
    }

    /** Over the array itself. */
    Buffer(byte[] data) {
        try {
            clover = (Object) WRAP.invokeExact((Object) data);
        } catch (Throwable e) {
            throw Api.unchecked(e);
        }
    }

    private static Object allocate(int size) {
        return Api.get(TYPE, "allocate", size, Integer.MAX_VALUE);
    }

    /** Valid until the buffer grows. */
    ByteBuffer bytes() {
        try {
            return (ByteBuffer) (Object) BYTES.invokeExact(clover);
        } catch (Throwable e) {
            throw Api.unchecked(e);
        }
    }

    /** Ready for the engine to write to. */
    Buffer clear() {
        bytes().clear();
        return this;
    }

    /** Ready for the engine to read a part of a row from. */
    Buffer holding(Row row, int start, int end) {
        ByteBuffer bytes = bytes();
        if (bytes.capacity() < end - start) {
            clover = allocate(Math.max(end - start, 2 * bytes.capacity()));
            bytes = bytes();
        }
        System.arraycopy(row.data, start, bytes.array(), bytes.arrayOffset(), end - start);
        bytes.clear().limit(end - start);
        return this;
    }

    /** Appends what was written since {@link #clear}. */
    Row appendWritten(Row to) {
        return append(bytes().flip(), to);
    }

    /** Appends the bytes that remain. */
    static Row append(ByteBuffer bytes, Row to) {
        return to.add(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.arrayOffset() + bytes.limit());
    }
}
