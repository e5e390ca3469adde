package org.trefoil.runtime;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** One input of a {@link Sieve}: the columns that hold its key, and one bit for each hash of a key that it has. */
final class KeySet {
    private static final int HASH_BITS = 23;
    private static final int MOST_DIGITS = 18;

    // By byte, 1 if a plain value cannot have it.
    private static final byte[] NO_DIGIT = allBut('0', '9');
    private static final byte[] NO_ASCII = allBut(' ', Byte.MAX_VALUE);

    private final Host host;
    private final int port;
    private final int[] columns;
    private final boolean[] numeric;
    private long[] hashes = {};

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

    private static byte[] allBut(int first, int last) {
        byte[] table = new byte[256];
        Arrays.fill(table, (byte) 1);
        Arrays.fill(table, first, last + 1, (byte) 0);
        return table;
    }

    /** A null in a key needs no bit, since an empty field always passes. */
    void read() throws IOException, InterruptedException {
        hashes = new long[(1 << HASH_BITS) / Long.SIZE];
        Layout set = Config.input(host, port);
        Fields fields = new Fields(set, set.names(), null);
        Row row = new Row();
        Row part = new Row();
        while (host.read(port, row)) {
            fields.locate(row);
            long hash = 0;
            for (int i = 0; i < columns.length; i++) {
                hash = mix(hash, -1);
                for (byte each : String.valueOf(fields.value(i, row, part)).getBytes(StandardCharsets.UTF_8)) {
                    hash = mix(hash, each);
                }
            }
            hashes[bit(hash) >>> 6] |= 1L << bit(hash);
        }
    }

    /**
     * False only if the line's key is plain and not in the set. A plain number is the one way to write a value that is
     * not negative, and plain text is printable ASCII that trimming leaves alone.
     *
     * @param borders from {@code first} on, the places of the bytes before each field of the line, and after the last
     */
    boolean mayMeet(byte[] bytes, int[] borders, int first) {
        long hash = 0;
        int odd = 0;
        for (int i = 0; i < columns.length; i++) {
            int from = borders[first + columns[i]] + 1;
            int to = borders[first + columns[i] + 1];
            if (to <= from
                    || (numeric[i]
                            ? to - from > MOST_DIGITS || (bytes[from] == '0' && to - from > 1)
                            : bytes[from] == ' ' || bytes[to - 1] == ' ')) {
                return true;
            }
            byte[] excluded = numeric[i] ? NO_DIGIT : NO_ASCII;
            hash = mix(hash, -1);
            for (int at = from; at < to; at++) {
                odd |= excluded[bytes[at] & 255];
                hash = mix(hash, bytes[at]);
            }
        }
        int bit = bit(hash);
        return odd != 0 || (hashes[bit >>> 6] & 1L << bit) != 0;
    }

    private static long mix(long hash, int next) {
        return hash * 131 + next;
    }

    private static int bit(long hash) {
        return (int) ((hash * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - HASH_BITS));
    }
}
