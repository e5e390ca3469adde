package org.trefoil.runtime;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Copies the lines of a delimited file that may meet a key set, without parsing them, and gives the URL of the copy to
 * a reader. It drops a line only if it is sure. For a file with any line of another form, it gives the file's own URL.
 *
 * <p>A run is over before the JIT compiler has done its best, so the loops have few branches and calls.
 */
final class Sieve {
    private static final int BUFFER = 1 << 17;
    private static final int ODD = -1;

    private final Host host;
    private final String url;
    private final boolean endsInCr;
    private final int columns;
    private final KeySet[] sets;
    private final Layout output;

    /** By byte, 1 if it ends a field. */
    private final byte[] isBorder = new byte[256];

    private int headerLines;

    Sieve(Host host) {
        this.host = host;
        Config.limitPorts(host, Integer.MAX_VALUE, 1);
        url = Config.required(host, Attributes.FILE);
        isBorder['\n'] = 1;
        isBorder[number(Attributes.DELIMITER, Byte.MAX_VALUE)] = 1;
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
    void run(Scratch scratch) throws IOException, InterruptedException {
        for (KeySet set : sets) {
            set.read();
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
        byte[] buffer = new byte[BUFFER];
        int[] borders = new int[BUFFER + 2];
        int filled = 0;
        int read;
        while ((read = in.readNBytes(buffer, filled, buffer.length - filled)) > 0) {
            filled += read;
            int done = copyLines(buffer, borders, findBorders(buffer, filled, borders), out);
            if (done == ODD) {
                return false;
            }
            filled -= done;
            System.arraycopy(buffer, done, buffer, 0, filled);
        }
        out.write(buffer, 0, filled);
        return filled < buffer.length;
    }

    /** Notes the place before the first field, and the end of each. Returns how many places that is. */
    private int findBorders(byte[] bytes, int limit, int[] borders) {
        byte[] border = isBorder;
        borders[0] = -1;
        int count = 1;
        int at = 0;
        for (; at < limit - 3; at += 4) {
            borders[count] = at;
            count += border[bytes[at] & 255];
            borders[count] = at + 1;
            count += border[bytes[at + 1] & 255];
            borders[count] = at + 2;
            count += border[bytes[at + 2] & 255];
            borders[count] = at + 3;
            count += border[bytes[at + 3] & 255];
        }
        for (; at < limit; at++) {
            borders[count] = at;
            count += border[bytes[at] & 255];
        }
        return count;
    }

    /** Returns where the last whole line ends, or ODD. */
    private int copyLines(byte[] bytes, int[] borders, int count, OutputStream out) throws IOException {
        int first = 0;
        for (; first + columns < count; first += columns) {
            int start = borders[first] + 1;
            int end = borders[first + columns];
            if (!isWholeLine(bytes, borders, first)) {
                return ODD;
            }
            borders[first + columns] = endsInCr ? end - 1 : end;
            boolean passes = headerLines > 0;
            headerLines -= passes ? 1 : 0;
            for (int i = 0; !passes && i < sets.length; i++) {
                passes = sets[i].mayMeet(bytes, borders, first);
            }
            borders[first + columns] = end;
            if (passes) {
                out.write(bytes, start, end + 1 - start);
            }
        }
        return borders[first] + 1;
    }

    private boolean isWholeLine(byte[] bytes, int[] borders, int first) {
        for (int field = 1; field < columns; field++) {
            if (bytes[borders[first + field]] == '\n') {
                return false;
            }
        }
        int end = borders[first + columns];
        return bytes[end] == '\n' && (!endsInCr || (end > borders[first] + 1 && bytes[end - 1] == '\r'));
    }
}
