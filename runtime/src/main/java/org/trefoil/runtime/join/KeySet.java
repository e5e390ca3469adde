package org.trefoil.runtime.join;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Longs;
import org.trefoil.runtime.store.Scratch;

/** One input of a {@link Sieve}: the columns that hold its key, and a Bloom filter of its keys. */
final class KeySet {
    /** Keys are read eight bytes at a time, so this many bytes must follow the last. */
    static final int SLACK = Long.BYTES - 1;

    private static final int MOST_WORDS = 1 << 17;
    private static final int MOST_DIGITS = 18;
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long HIGH_BITS = EACH_BYTE << 7;

    private final Host host;
    private final int port;
    private final int[] columns;
    private final boolean[] numeric;
    private long[] filter = {};
    private long hash;

    KeySet(Host host, int port, List<String> places, int columnCount) {
        this.host = host;
        this.port = port;
        Layout set = Config.input(host, port);
        columns = new int[set.names().size()];
        numeric = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            numeric[i] = List.of("integer", "long").contains(set.type(i));
            if (places.size() != columns.length || !(numeric[i] || set.type(i).equals("string"))) {
                throw new TaskException(
                        Attributes.KEY, "give a column for each field of a set: a string, integer or long.");
            }
            columns[i] = Config.number(places.get(i), Attributes.KEY, columnCount - 1);
        }
    }

    /** A null in a key needs no bits, since an empty field always passes. */
    void read(Scratch scratch) throws IOException, InterruptedException {
        Layout set = Config.input(host, port);
        Fields fields = new Fields(set, set.names(), null);
        Longs hashes = new Longs(scratch);
        Row row = new Row();
        Row part = new Row();
        long count = 0;
        while (host.read(port, row)) {
            hashOf(fields, row, part);
            hashes.set(count++, hash);
        }
        // The smaller the filter, the more of it stays in the processor's cache.
        filter = new long[(int) Math.min(MOST_WORDS, Long.highestOneBit(count + 1) * 2)];
        for (long i = 0; i < count; i++) {
            hash = hashes.get(i);
            filter[(int) hash & (filter.length - 1)] |= bits();
        }
    }

    private void hashOf(Fields fields, Row row, Row part) {
        fields.locate(row);
        hash = 0;
        for (int i = 0; i < columns.length; i++) {
            byte[] text = String.valueOf(fields.value(i, row, part)).getBytes(StandardCharsets.UTF_8);
            add(Arrays.copyOf(text, text.length + SLACK), 0, text.length, numeric[i]);
        }
    }

    /**
     * False only if the line's key is plain and not in the set. A plain number is the one way to write a value that is
     * not negative, and plain text is printable ASCII that trimming leaves alone.
     *
     * @param borders from {@code first} on, the places of the bytes before each field of the line, and after the last
     */
    boolean mayMeet(byte[] bytes, int[] borders, int first) {
        hash = 0;
        for (int i = 0; i < columns.length; i++) {
            int from = borders[first + columns[i]] + 1;
            int to = borders[first + columns[i] + 1];
            if (to <= from
                    || (numeric[i]
                            ? to - from > MOST_DIGITS || (bytes[from] == '0' && to - from > 1)
                            : bytes[from] == ' ' || bytes[to - 1] == ' ')
                    || add(bytes, from, to, numeric[i]) != 0) {
                return true;
            }
        }
        return (~filter[(int) hash & (filter.length - 1)] & bits()) == 0;
    }

    /** Adds a field to the hash. Returns 0 if all its bytes are digits, or else printable ASCII. */
    private long add(byte[] bytes, int from, int to, boolean digits) {
        long least = (digits ? '0' : ' ') * EACH_BYTE;
        long room = (digits ? Byte.MAX_VALUE - '9' : 0) * EACH_BYTE;
        long outside = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            int beyond = at + Long.BYTES - to;
            long own = -1L >>> (Byte.SIZE * (beyond & ~(beyond >> 31)));
            long word = (bytes[at] & 255L)
                    | (bytes[at + 1] & 255L) << 8
                    | (bytes[at + 2] & 255L) << 16
                    | (bytes[at + 3] & 255L) << 24
                    | (bytes[at + 4] & 255L) << 32
                    | (bytes[at + 5] & 255L) << 40
                    | (bytes[at + 6] & 255L) << 48
                    | (bytes[at + 7] & 255L) << 56;
            // A byte's high bit is set if it is beyond ASCII, too large or too small.
            outside |= (word | (word + room) | ~((word | HIGH_BITS) - least)) & HIGH_BITS & own;
            long mixed = (hash + (word & own)) * 0x9E3779B97F4A7C15L;
            mixed = (mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L;
            hash = mixed ^ mixed >>> 32;
        }
        return outside;
    }

    private long bits() {
        return 1L << (hash >>> 58) | 1L << (hash >>> 52);
    }
}
