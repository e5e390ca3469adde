package org.trefoil.engine;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jetel.data.DataRecord;
import org.jetel.data.DataRecordFactory;
import org.jetel.data.Defaults;
import org.jetel.graph.Node;
import org.jetel.metadata.DataFieldMetadata;
import org.jetel.metadata.DataRecordMetadata;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Host;
import org.trefoil.runtime.Layout;
import org.trefoil.runtime.Row;

/**
 * Gives the bytes that a flat file writer with the same attributes would write, in blocks. It goes by the metadata as
 * it is at run time.
 */
final class Print {
    private static final int BLOCK_BYTES = 1 << 15;

    private final Host host;
    private final Layout input;
    private final Layout output;
    private final FieldPrinter[] printers;
    private final byte[][] endings;
    private final Row text = new Row();
    private final Row block = new Row();

    Print(Host host, Node node) {
        this.host = host;
        DataRecordMetadata metadata = node.getInputPort(0).getMetadata();
        input = new EngineLayout(metadata);
        output = new EngineLayout(node.getOutputPort(0).getMetadata());
        Charset charset = Charset.forName(setting("charset", Defaults.DataFormatter.DEFAULT_CHARSET_ENCODER));
        Character quote = quote(metadata);
        DataRecord record = DataRecordFactory.newRecord(metadata);
        printers = new FieldPrinter[record.getNumFields()];
        endings = new byte[printers.length][];
        for (int i = 0; i < printers.length; i++) {
            printers[i] = new FieldPrinter(record.getField(i), input.type(i), charset, quote);
            DataFieldMetadata field = metadata.getField(i);
            String ending = first(field.getDelimitersWithoutRecordDelimiter(false));
            endings[i] = (i == printers.length - 1 ? ending + first(metadata.getRecordDelimiters()) : ending)
                    .getBytes(charset);
        }
        if (setting("outputFieldNames", "").equals("true")) {
            byte[] header = metadata.getFieldNamesHeader(quote != null, quote).getBytes(charset);
            text.add(header, 0, header.length);
        }
    }

    private String setting(String attribute, String absent) {
        String value = host.attribute(attribute);
        return value == null || value.isEmpty() ? absent : value;
    }

    /** The metadata decides, unless the node says whether strings are quoted. */
    private @Nullable Character quote(DataRecordMetadata metadata) {
        String quoted = setting("quotedStrings", "");
        if (!quoted.isEmpty()) {
            return quoted.equals("true") ? setting("quoteCharacter", "\"").charAt(0) : null;
        }
        Character stated = metadata.getQuoteChar();
        return !metadata.isQuotedStrings() ? null : stated == null ? Character.valueOf('"') : stated;
    }

    private static String first(String @Nullable [] alternatives) {
        return alternatives == null ? "" : alternatives[0];
    }

    void run() throws IOException, InterruptedException {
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
