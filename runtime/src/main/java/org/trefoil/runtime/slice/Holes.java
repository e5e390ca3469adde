package org.trefoil.runtime.slice;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;

/**
 * The columns of a result that have one value for the whole run. Their values come in one row on input 1, and the rows of the
 * original steps on the input after that.
 */
final class Holes {
    private final Host host;
    private final Layout record;
    private final List<String> names;
    /** The indexes of their fields, in order. */
    private final int[] fields;

    private final Row[] values;

    Holes(Host host) {
        this.host = host;
        record = Config.output(host, 0);
        List<String> constants = Config.items(Config.text(host, Attributes.CONSTANTS));
        names = record.names().stream().filter(constants::contains).toList();
        fields = names.stream().mapToInt(record.names()::indexOf).toArray();
        values = new Row[fields.length];
        Arrays.setAll(values, hole -> new Row());
    }

    /** The input of the original steps. */
    static int bypass(Host host) {
        return Config.text(host, Attributes.CONSTANTS).isEmpty() ? 1 : 2;
    }

    int count() {
        return fields.length;
    }

    /** The index of a hole's field. After the last hole, it is the number of fields. */
    int field(int hole) {
        return hole < fields.length ? fields[hole] : record.names().size();
    }

    /** Reads this run's values, and ends the inputs but the first. */
    void read() throws IOException, InterruptedException {
        Row row = new Row();
        if (count() > 0) {
            if (!host.read(1, row)) {
                throw new TaskException(Attributes.CONSTANTS, "input 1 has no row. Derive the graph again.");
            }
            Fields given = new Fields(Config.input(host, 1), names, Attributes.CONSTANTS);
            given.locate(row);
            Arrays.setAll(values, hole -> given.copy(hole, row, new Row()));
        }
        Ports.drain(host, 1, Integer.MAX_VALUE);
    }

    /** The row with this run's values. It may replace the content of {@code buffer}. */
    Row fill(Row row, Row buffer) {
        if (count() == 0) {
            return row;
        }
        buffer.clear();
        int copied = 0;
        for (int field = 0, hole = 0, start = 0; hole < count(); field++) {
            int end = record.end(field, row, start);
            if (field == fields[hole]) {
                buffer.add(row.data, copied, start).add(values[hole++]);
                copied = end;
            }
            start = end;
        }
        return buffer.add(row.data, copied, row.length);
    }

    /** A row that has only this run's values. */
    Row alone() {
        Row nulls = new Row();
        for (int field = 0; field < record.names().size(); field++) {
            record.encode(field, null, nulls);
        }
        return fill(nulls, new Row());
    }
}
