package org.trefoil.runtime.cache;

import java.io.IOException;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Rows;

/** The last run's answers of a service. One that does not report success is asked for again. */
final class Answers {
    private static final int FIRST_SUCCESS = 200;
    private static final int LAST_SUCCESS = 299;
    /** The service has taken the request, but has no result yet. */
    private static final int ACCEPTED = 202;

    private final Splice splice;
    private final Layout output;
    private final int status;
    private final Rows entries;
    private final Row entry = new Row();
    private final Row value = new Row();

    Answers(Host fill, Rows entries) {
        this.entries = entries;
        output = Config.output(fill, 0);
        Fields.named(fill, Attributes.STATUS, output, "integer");
        status = output.names().indexOf(Config.required(fill, Attributes.STATUS));
        splice = new Splice(output, Config.text(fill, Attributes.COPIES));
    }

    boolean succeeded(long key) throws IOException {
        splice.cached(status, entries.get(key, entry), Integer.BYTES, value.clear());
        return value.length > 0
                && output.decode(status, value) instanceof Integer code
                && code >= FIRST_SUCCESS
                && code <= LAST_SUCCESS
                && code != ACCEPTED;
    }
}
