package org.trefoil.runtime.clover;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Printer;
import org.trefoil.runtime.host.Row;

/** Formats rows by the metadata as it is at run time. */
final class CloverPrinter implements Printer {
    private final CloverLayout input;
    private final FieldPrinter[] printers;
    private final byte[][] endings;
    private final Row header = new Row();

    CloverPrinter(Host host, CloverLayout input) {
        this.input = input;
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
            byte[] names = ((String) Api.get(metadata, "getFieldNamesHeader", quote != null, quote)).getBytes(charset);
            header.add(names, 0, names.length);
        }
    }

    static Charset charset(Host host) {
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

    @Override
    public Row header(Row to) {
        return to.add(header);
    }

    @Override
    public Row print(Row row, int first, int fields, Row to) {
        int start = 0;
        for (int i = 0; i < first; i++) {
            start = input.end(i, row, start);
        }
        for (int i = first; i < fields; i++) {
            int end = input.end(i, row, start);
            printers[i].print(row, start, end, to);
            int at = to.extend(endings[i].length);
            for (byte each : endings[i]) {
                to.data[at++] = each;
            }
            start = end;
        }
        return to;
    }
}
