package org.trefoil.runtime.clover;

import java.io.IOException;
import java.util.Arrays;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Printer;
import org.trefoil.runtime.host.Row;

/** Gives the bytes that a flat file writer with the same attributes would write, in blocks. */
public final class Print {
    private static final int BLOCK_BYTES = 1 << 15;

    private final Host host;
    private final Printer printer;
    private final Layout output;
    private final Row text = new Row();
    private final Row block = new Row();

    public Print(Host host) {
        this.host = host;
        printer = host.printer(Config.input(host, 0));
        output = Config.output(host, 0);
    }

    /** Fails if the task prints, and the engine does not tell it in which charset. */
    public static void check(Host host) {
        if (host.task() == Task.PRINT || host.task() == Task.PATCH) {
            CloverPrinter.charset(host);
        }
    }

    public void run() throws IOException, InterruptedException {
        Row row = new Row();
        int fields = Config.input(host, 0).names().size();
        boolean waiting = printer.header(text).length > 0;
        while (host.read(0, row)) {
            if (text.length >= BLOCK_BYTES) {
                flush();
            }
            printer.print(row, 0, fields, text);
            waiting = true;
        }
        // Also rows without any byte make a writer open its file.
        if (waiting) {
            flush();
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
