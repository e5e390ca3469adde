package org.trefoil.runtime.join;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Scratch;

/**
 * Copies the lines of a delimited file that may meet a key set, without parsing them, and gives the URL of the copy to
 * a reader. It drops a line only if it is sure. For a file with any line of another form, it gives the file's own URL.
 *
 * <p>A run is over before the JIT compiler has done its best, so the loops have few branches and calls.
 */
public final class Sieve {
    private static final int BUFFER = 1 << 17;
    private static final int ODD = -1;

    private final Host host;
    private final String url;
    private final boolean endsInCr;
    private final int columns;
    private final KeySet[] sets;
    private final Layout output;

    /** By byte, what it adds to a count of fields in the low half and of lines in the high half. */
    private final long[] counts = new long[256];

    private int headerLines;

    public Sieve(Host host) {
        this.host = host;
        Config.limitPorts(host, Integer.MAX_VALUE, 1);
        url = Config.required(host, Attributes.FILE);
        counts[number(Attributes.DELIMITER, Byte.MAX_VALUE)] = 1;
        counts['\n'] = 1L << 32 | 1;
        endsInCr = Config.flag(host, Attributes.CRLF);
        headerLines = number(Attributes.HEADER_LINES, Integer.MAX_VALUE);
        columns = number(Attributes.COLUMNS, BUFFER);
        output = Config.requireOnlyField(host, "string", "the URL");
        String[] parts = Config.keyParts(host, host.inputs().size());
        sets = new KeySet[parts.length];
        for (int port = 0; port < sets.length; port++) {
            sets[port] = new KeySet(host, port, Config.items(parts[port]), columns);
        }
    }

    private int number(String attribute, int most) {
        return Config.number(Config.required(host, attribute), attribute, most);
    }

    /** Leaves the copy in the scratch folder, for the host to delete when the phase has ended. */
    public void run(Scratch scratch) throws IOException, InterruptedException {
        for (KeySet set : sets) {
            set.read(scratch);
        }
        String result = url;
        if (url.matches("([A-Za-z]:)?[^:;*?#]*") && Files.isRegularFile(host.path(url))) {
            Path copy = scratch.create(Scratch.TEMPORARY);
            try (InputStream in = Files.newInputStream(host.path(url));
                    OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy))) {
                result = sift(in, out) ? copy.toAbsolutePath().toString() : url;
            }
        }
        Row row = new Row();
        output.encode(0, result, row);
        host.write(0, row);
    }

    /** A line that is longer than the buffer counts as odd. What follows the last whole line is left to the reader. */
    private boolean sift(InputStream in, OutputStream out) throws IOException {
        byte[] buffer = new byte[BUFFER + KeySet.SLACK];
        int[] borders = new int[BUFFER + 2];
        int filled = 0;
        int read;
        while ((read = in.readNBytes(buffer, filled, BUFFER - filled)) > 0) {
            filled += read;
            int done = copyLines(buffer, borders, findBorders(buffer, filled, borders), out);
            if (done == ODD) {
                return false;
            }
            filled -= done;
            System.arraycopy(buffer, done, buffer, 0, filled);
        }
        out.write(buffer, 0, filled);
        return filled < BUFFER;
    }

    /** Notes the place before the first field, and the end of each. Returns the counts of those places and of lines. */
    private long findBorders(byte[] bytes, int limit, int[] borders) {
        long[] added = counts;
        borders[0] = -1;
        long count = 1;
        int at = 0;
        for (; at < limit - 3; at += 4) {
            borders[(int) count] = at;
            count += added[bytes[at] & 255];
            borders[(int) count] = at + 1;
            count += added[bytes[at + 1] & 255];
            borders[(int) count] = at + 2;
            count += added[bytes[at + 2] & 255];
            borders[(int) count] = at + 3;
            count += added[bytes[at + 3] & 255];
        }
        for (; at < limit; at++) {
            borders[(int) count] = at;
            count += added[bytes[at] & 255];
        }
        return count;
    }

    /**
     * Returns where the last whole line ends, or ODD. If each line ends where its last field should, and there are no
     * more line ends than that, all have the right number of fields.
     */
    private int copyLines(byte[] bytes, int[] borders, long count, OutputStream out) throws IOException {
        int lines = ((int) count - 1) / columns;
        if (lines != count >> 32) {
            return ODD;
        }
        for (int line = 0; line < lines; line++) {
            if (!copyLine(bytes, borders, line * columns, out)) {
                return ODD;
            }
        }
        return borders[lines * columns] + 1;
    }

    private boolean copyLine(byte[] bytes, int[] borders, int first, OutputStream out) throws IOException {
        int start = borders[first] + 1;
        int end = borders[first + columns];
        if (bytes[end] != '\n' || (endsInCr && (end == start || bytes[end - 1] != '\r'))) {
            return false;
        }
        boolean passes = headerLines > 0;
        if (passes) {
            headerLines--;
        }
        borders[first + columns] = endsInCr ? end - 1 : end;
        for (int i = 0; i < sets.length && !passes; i++) {
            passes = sets[i].mayMeet(bytes, borders, first);
        }
        borders[first + columns] = end;
        if (passes) {
            out.write(bytes, start, end + 1 - start);
        }
        return true;
    }
}
