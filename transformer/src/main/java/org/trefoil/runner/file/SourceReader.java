package org.trefoil.runner.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.file.SourceUrls.Source;

/** What file readers share: going through their sources, skipping and limiting rows, and autofilling. */
final class SourceReader implements Component {
    /** The records of one source. */
    interface Cursor {
        /** Passes a record. Returns whether there was one. */
        boolean skip();

        /** The next good record, which the caller may change, or null at the end. */
        Object @Nullable [] next();
    }

    /** Opens a source. */
    @FunctionalInterface
    interface Format {
        Cursor open(Source source, Ports ports) throws IOException;
    }

    private final SourceUrls sources;
    private final AutoFill autoFill;
    private final Format format;
    private final int headerRows;
    private final int skipRows;
    private final int mostRows;
    private final int mostSourceRows;
    private final int outputs;

    /** @param outputs how many ports get the rows */
    SourceReader(Setup setup, int headerRows, int outputs, Format format) {
        Attributes attributes = setup.attributes();
        sources = new SourceUrls(setup, attributes.url("fileURL"));
        autoFill = new AutoFill(setup.output(0));
        this.format = format;
        this.headerRows = headerRows;
        this.outputs = outputs;
        skipRows = attributes.integer("skipRows", 0);
        mostRows = limit(attributes.integer("numRecords", 0));
        mostSourceRows = limit(attributes.integer("numSourceRecords", 0));
    }

    static int limit(int stated) {
        return stated > 0 ? stated : Integer.MAX_VALUE;
    }

    @Override
    public void run(Ports ports) throws IOException {
        int skipped = 0;
        int read = 0;
        for (Source source : sources.resolve(ports)) {
            if (read == mostRows) {
                return;
            }
            Cursor cursor = format.open(source, ports);
            skip(cursor, headerRows);
            int skippedHere = skip(cursor, Math.min(skipRows - skipped, mostSourceRows));
            skipped += skippedHere;
            for (int here = skippedHere; here < mostSourceRows && read < mostRows; here++) {
                Object[] row = cursor.next();
                if (row == null) {
                    break;
                }
                autoFill.fill(row, source, read++, here, here - skippedHere);
                for (int port = 0; port < outputs; port++) {
                    ports.write(port, row);
                }
            }
        }
    }

    private static int skip(Cursor cursor, int count) {
        int skipped = 0;
        while (skipped < count && cursor.skip()) {
            skipped++;
        }
        return skipped;
    }
}
