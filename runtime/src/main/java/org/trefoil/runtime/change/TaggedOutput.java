package org.trefoil.runtime.change;

import java.io.IOException;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.host.Signs;

/** An output of {@link Capture}. */
final class TaggedOutput {
    private final Host host;
    private final int port;
    private final boolean changesOnly;
    private final Fields fields;
    private final Signs signs;
    private final Row tagged = new Row();

    TaggedOutput(Host host, int port, boolean changesOnly) {
        this.host = host;
        this.port = port;
        this.changesOnly = changesOnly;
        Layout output = Config.output(host, port);
        fields = Fields.makingAllBut(host, Attributes.TAG, "string", Config.input(host, 0), output);
        signs = new Signs(host, output);
    }

    boolean wants(boolean isPreserved) {
        return !(isPreserved && changesOnly);
    }

    void current(Row row, boolean isPreserved) throws IOException, InterruptedException {
        if (wants(isPreserved)) {
            write(row, isPreserved ? Signs.PRESERVED : Signs.INSERTED);
        }
    }

    void deleted(Row row) throws IOException, InterruptedException {
        write(row, Signs.DELETED);
    }

    private void write(Row row, int sign) throws IOException, InterruptedException {
        host.write(port, signs.append(sign, fields.copy(row, tagged.clear())));
    }

    void close() throws IOException, InterruptedException {
        host.close(port);
    }
}
