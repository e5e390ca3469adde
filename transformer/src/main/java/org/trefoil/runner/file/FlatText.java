package org.trefoil.runner.file;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.trefoil.document.Configured;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.schema.Schema;

/**
 * A flat file cut into rows and fields, none of which is parsed. Each field keeps its quotes and its delimiter, so rows
 * can be put together from the fields of others.
 *
 * @param header what a reader skips
 * @param rows a malformed one is a single piece
 * @param tail a malformed end, which no row can follow
 * @param blank a row of empty fields
 */
public record FlatText(
        Charset charset, List<String> fields, String header, List<List<String>> rows, String tail, List<String> blank) {

    /**
     * @param owner the reader, writer or lookup table that names the file
     * @return empty if the record's layout is not one that can be cut
     */
    public static Optional<FlatText> of(byte[] content, Configured owner, Schema schema, boolean skipsHeader) {
        Attributes attributes = new Attributes(owner, Set.of());
        try {
            TextScanner.Format format =
                    new TextScanner.Format(new TextLayout(schema, attributes, ""), attributes, true);
            int headerRows = FlatReader.headerRows(schema, attributes) + attributes.integer("skipRows", 0);
            return Optional.of(cut(content, attributes.charset(), format, skipsHeader ? headerRows : 0));
        } catch (Refusal | Failure e) {
            return Optional.empty();
        }
    }

    /** Only the header and the layout. */
    public FlatText withoutRows() {
        return new FlatText(charset, fields, header, List.of(), "", blank);
    }

    /** The file with other rows. */
    public byte[] toBytes(List<List<String>> others) {
        StringBuilder text = new StringBuilder(header);
        others.forEach(row -> row.forEach(text::append));
        return text.append(tail).toString().getBytes(charset);
    }

    private static FlatText cut(byte[] content, Charset charset, TextScanner.Format format, int headerRows) {
        String text = new String(content, charset);
        Map<String, String> empty = format.emptyFields();
        List<String> blank = List.copyOf(empty.values());
        TextScanner scanner = new TextScanner(format, text);
        for (int row = 0; row < headerRows && scanner.hasNext(); row++) {
            scanner.skip();
        }
        String header = text.substring(0, scanner.position());
        List<List<String>> rows = new ArrayList<>();
        String tail = "";
        while (scanner.hasNext()) {
            List<String> row = pieces(scanner, text);
            if (row.size() == blank.size()) {
                if (scanner.hitEnd()) {
                    row.set(row.size() - 1, row.get(row.size() - 1) + blank.get(row.size() - 1));
                }
                rows.add(List.copyOf(row));
            } else if (scanner.hasNext()) {
                rows.add(List.of(scanner.lastRecord()));
            } else {
                tail = scanner.lastRecord();
            }
        }
        return new FlatText(charset, List.copyOf(empty.keySet()), header, rows, tail, blank);
    }

    private static List<String> pieces(TextScanner scanner, String text) {
        List<String> pieces = new ArrayList<>();
        scanner.next(new TextScanner.Sink() {
            private int start = scanner.position();

            @Override
            public void field(int position, String value) {
                pieces.add(text.substring(start, scanner.position()));
                start = scanner.position();
            }

            @Override
            public void malformed(int position, String cause) {
                pieces.clear();
            }
        });
        return pieces;
    }
}
