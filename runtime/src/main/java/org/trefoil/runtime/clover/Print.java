package org.trefoil.runtime.clover;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/**
 * Gives the bytes that a flat file writer with the same attributes would write, in blocks. It goes by the metadata as
 * it is at run time.
 */
public final class Print {
    private static final int BLOCK_BYTES = 1 << 15;

    private final Host host;
    private final CloverLayout input;
    private final Layout output;
    private final FieldPrinter[] printers;
    private final byte[][] endings;
    private final Row text = new Row();
    private final Row block = new Row();

    public Print(CloverHost host) {
        this.host = host;
        input = (CloverLayout) Config.input(host, 0);
        output = Config.output(host, 0);
        Object metadata = input.metadata;
        Charset charset = charset(host);
        Character quote = quote(host, metadata);
        Value[] fields = new CloverRecord(metadata).fields;
        printers = new FieldPrinter[fields.length];
        endings = new byte[printers.length][];
        for (int i = 0; i < printers.length; i++) {
            printers[i] = new FieldPrinter(fields[i], input.isPlainText(i), charset, quote);
            String ending = first(Api.call(fields[i].metadata, "getDelimitersWithoutRecordDelimiter", false));
            endings[i] = (i == printers.length - 1 ? ending + first(Api.call(metadata, "getRecordDelimiters")) : ending)
                    .getBytes(charset);
        }
        if (Config.text(host, "outputFieldNames").equals("true")) {
            byte[] header = ((String) Api.get(metadata, "getFieldNamesHeader", quote != null, quote)).getBytes(charset);
            text.add(header, 0, header.length);
        }
    }

    /** Fails if the task prints, and the engine does not tell it in which charset. */
    public static void check(Host host) {
        if (host.task() == Task.PRINT) {
            charset(host);
        }
    }

    private static Charset charset(Host host) {
        String name = Config.text(host, "charset");
        return Charset.forName(name.isEmpty() ? RunSettings.defaultCharset() : name);
    }

    /** The metadata decides, unless the node says whether strings are quoted. */
    private static @Nullable Character quote(Host host, Object metadata) {
        String quoted = Config.text(host, "quotedStrings");
        if (!quoted.isEmpty()) {
            return quoted.equals("true") ? (Config.text(host, "quoteCharacter") + '"').charAt(0) : null;
        }
        if (!(boolean) Api.get(metadata, "isQuotedStrings")) {
            return null;
        }
        return Api.call(metadata, "getQuoteChar") instanceof Character stated ? stated : Character.valueOf('"');
    }

    private static String first(@Nullable Object alternatives) {
        return alternatives == null ? "" : ((String[]) alternatives)[0];
    }

    public void run() throws IOException, InterruptedException {
        Row row = new Row();
        boolean waiting = text.length > 0;
        while (host.read(0, row)) {
            if (text.length >= BLOCK_BYTES) {
                flush();
            }
            print(row);
            waiting = true;
        }
        // Also rows without any byte make a writer open its file.
        if (waiting) {
            flush();
        }
    }

    private void print(Row row) {
        int start = 0;
        for (int i = 0; i < printers.length; i++) {
            int end = input.end(i, row, start);
            printers[i].print(row, start, end, text);
            int at = text.extend(endings[i].length);
            for (byte each : endings[i]) {
                text.data[at++] = each;
            }
            start = end;
        }
    }

    private void flush() throws IOException, InterruptedException {
        for (int at = 0; at == 0 || at < text.length; at += 2 * BLOCK_BYTES) {
            int end = Math.min(text.length, at + 2 * BLOCK_BYTES);
            output.encode(0, Arrays.copyOfRange(text.data, at, end), block.clear());
            host.write(0, block);
        }
        text.clear();
    }
}
