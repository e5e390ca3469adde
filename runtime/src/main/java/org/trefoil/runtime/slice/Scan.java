package org.trefoil.runtime.slice;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.file.SourceFiles;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Scratch;

/**
 * Finds the stale records in the bytes of a reader's files, and gives the reader a file with only these. Where it cannot be
 * sure how the reader splits the files, it gives their own URLs. Its inputs have no rows: they end when the indexes have.
 */
final class Scan implements SliceTask {
    /** What a reader would not take as part of a file's name. */
    private static final Pattern NOT_ONE_FILE = Pattern.compile("[;*?#%]|\\$\\{");

    private final Host host;
    private final Layout output;

    /** What {@link Track} needs to know of the reader's rows. */
    record Scanned(Ledger ledger, SourceFiles files, Path extract) {}

    Scan(Host host) {
        this.host = host;
        output = Config.requireOnlyField(host, "string", "the URL");
    }

    @Override
    public void run(Unit unit) throws IOException, InterruptedException {
        String slot = Config.required(host, Attributes.SLOT);
        Ledger ledger = new Ledger(unit, unit.task(Task.TRACK, slot));
        Path extract = unit.scratch.create(Scratch.TEMPORARY).toAbsolutePath();
        SourceFiles files = NOT_ONE_FILE.matcher(extract.toString()).find() ? null : SourceFiles.open(host);
        boolean regular = files != null && digest(unit.scratch.closing(files), ledger);
        Ports.drain(host, 0, Integer.MAX_VALUE);
        if (files != null && regular) {
            BitSet chosen = ledger.choose();
            if (chosen.isEmpty() || files.extract(chosen, extract)) {
                unit.publish(slot, new Scanned(ledger, files, extract));
                if (!chosen.isEmpty()) {
                    write(extract.toString());
                }
                return;
            }
        }
        Files.delete(extract);
        readAll();
    }

    private static boolean digest(SourceFiles files, Ledger ledger) throws IOException {
        return files.digest(ledger.seed(), digest -> {
            try {
                ledger.add(digest);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void readAll() throws IOException, InterruptedException {
        for (String url : SourceFiles.urls(host)) {
            write(url);
        }
    }

    private void write(String url) throws IOException, InterruptedException {
        Row row = new Row();
        output.encode(0, url, row);
        host.write(0, row);
    }
}
