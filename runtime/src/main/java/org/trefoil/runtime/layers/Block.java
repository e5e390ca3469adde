package org.trefoil.runtime.layers;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.trefoil.runtime.host.Row;

/**
 * A piece of a stored file. Each page is checked against its checksum when it is first read, so a run pays only for what
 * it uses. One thread uses it at a time.
 */
public final class Block {
    static final int PAGE_BITS = 12;

    private final ByteBuffer bytes;
    private final int length;
    private final BitSet checked = new BitSet();
    private final CRC32C checksum = new CRC32C();
    private final Supplier<RuntimeException> damage;

    /** @param bytes {@code length} bytes of data, and then the checksum of each page */
    Block(ByteBuffer bytes, int length, Supplier<RuntimeException> damage) {
        this.bytes = bytes;
        this.length = length;
        this.damage = damage;
    }

    static int pages(int length) {
        return (int) ((length + (1L << PAGE_BITS) - 1) >> PAGE_BITS);
    }

    int length() {
        return length;
    }

    int intAt(int at) {
        check(at, at + Integer.BYTES);
        return bytes.getInt(at);
    }

    /** Appends some bytes, and returns {@code into}. */
    Row copy(int from, int to, Row into) {
        check(from, to);
        int start = into.extend(to - from);
        bytes.get(from, into.data, start, to - from);
        return into;
    }

    ByteBuffer slice(int from, int to) {
        check(from, to);
        return bytes.slice(from, to - from);
    }

    private void check(int from, int to) {
        int end = pages(to);
        for (int page = from >> PAGE_BITS; page < end; page++) {
            if (!checked.get(page)) {
                checkPage(page);
            }
        }
    }

    private void checkPage(int page) {
        int start = page << PAGE_BITS;
        checksum.reset();
        checksum.update(
                bytes.limit(start + Math.min(length - start, 1 << PAGE_BITS)).position(start));
        if ((int) checksum.getValue() != bytes.clear().getInt(length + Integer.BYTES * page)) {
            throw damage.get();
        }
        checked.set(page);
    }
}
